"""Python's, NumPy's, pandas' and SymPy's objects are read as problems and points."""
