"""Draws a picture with matplotlib. Every mark reads without colour."""
