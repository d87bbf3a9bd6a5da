"""The analysis of a candidate finds the point that it means, and describes that point."""
