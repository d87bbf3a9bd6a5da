"""Checks whether analytic equations and inequalities have solutions arbitrarily near a point."""
