# A semidefinite program in standard form. Its value is the least eigenvalue of C, and X projects on the eigenvector.
# The multiplier of `psd` is the matrix C - I, whose product with X is 0.
name: The least eigenvalue as a semidefinite program
variables: {X: symmetric(2)}
parameters: {C: [[2, 1], [1, 2]]}
convention: minus
minimize: trace(C @ X)
constraints:
  - unit: trace(X) = 1
  - psd: X >> 0
candidate: {X: [[1/2, -1/2], [-1/2, 1/2]]}
