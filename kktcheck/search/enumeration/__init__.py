"""This package finds every KKT point and irregular point of a problem, and its global optimum."""
