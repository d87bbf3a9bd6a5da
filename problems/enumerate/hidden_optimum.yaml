# Both KKT points lose to the cusp at the origin, where no multiplier exists.
name: An optimum at an irregular point
minimize: 3x^2 + 36x - 20y
constraints:
  - cusp: y^2 = x^3
