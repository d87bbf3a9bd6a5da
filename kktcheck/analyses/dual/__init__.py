"""The dual function, the dual problem, and the two optimal values."""
