# The only KKT point is a saddle. The objective comes arbitrarily near 0, and never reaches it.
name: An infimum that is not attained
minimize: (x*y - 1)^2 + x^2
