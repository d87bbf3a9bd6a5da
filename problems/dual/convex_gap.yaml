# Convexity alone does not close the gap. Every feasible point has x = 0, so Slater's condition fails.
# This is exercise 5.21 of Boyd and Vandenberghe, "Convex Optimization".
name: A convex problem with a gap
minimize: exp(-x)
constraints:
  - rho: x^2/y <= 0
domain: y > 0
