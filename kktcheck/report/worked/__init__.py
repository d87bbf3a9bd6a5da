"""Worked solutions, as one would hand them in."""
