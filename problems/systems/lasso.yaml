# A lasso fit to made-up data, as a solver returns it. The tiny entries stand for exact zeros.
# There the 1-norm has kinks, and the KKT conditions hold with subgradients.
name: Lasso
variables: {x: vector(4)}
parameters:
  A: [[1, 2, 0, 1], [0, 1, 1, -1], [2, 0, 1, 0], [1, 1, -1, 2], [0, -1, 2, 1], [3, 1, 0, -1]]
  b: [5, 1, 4, 4, -1, 7]
minimize: sum((A @ x - b)^2)/2 + 4*norm(x, 1)
candidate: {x: [1.88095237, 0.96428571, 3.1e-10, -2.4e-10]}
