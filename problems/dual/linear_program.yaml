# The cheapest diet. Its dual asks for the highest prices of the nutrients at which no food is worth more than it costs.
name: The diet problem
variables: {x: vector(3)}
parameters:
  A: [[1, 2, 1], [3, 1, 1]]
  b: [4, 6]
  c: [2, 3, 4]
minimize: dot(c, x)
constraints:
  - rho: A @ x >= b
  - sign: x >= 0
