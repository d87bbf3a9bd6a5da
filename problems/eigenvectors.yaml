# The KKT points of a quadratic form on the sphere are its eigenvectors, here for 1, 3 and 5.
# Only the first is a minimum; the second is a saddle and the third a maximum.
name: Eigenvectors as KKT points
variables: {x: vector(3)}
parameters:
  A: [[2, 1, 0], [1, 2, 0], [0, 0, 5]]
minimize: x' @ A @ x
constraints:
  - sphere: dot(x, x) = 1
candidates:
  - {x: [1/sqrt(2), -1/sqrt(2), 0]}
  - {x: [1/sqrt(2), 1/sqrt(2), 0]}
  - {x: [0, 0, 1]}
