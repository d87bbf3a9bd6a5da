"""Every KKT point and irregular point of a problem, and its global optimum."""
