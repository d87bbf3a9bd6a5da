# Split three items in two groups. The problem is not convex, and its dual is a semidefinite program that bounds it.
name: Two-way partitioning
variables: {x: vector(3)}
parameters:
  W: [[0, 1, 1], [1, 0, 1], [1, 1, 0]]
minimize: dot(x, W @ x)
constraints:
  - nu: x^2 = 1
