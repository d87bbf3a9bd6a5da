"""Linear algebra is written once, for exact numbers and for balls."""
