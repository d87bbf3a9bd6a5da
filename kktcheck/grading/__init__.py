"""Grades homework: finds the submissions, shares the work out, and turns rulings into marks."""
