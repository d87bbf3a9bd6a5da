"""A problem as the user wrote it, in SymPy expressions."""
