# The least eigenvalue of C, as a semidefinite program. The dual is a matrix inequality in one number.
name: The least eigenvalue
variables: {X: symmetric(2)}
parameters:
  C: [[2, 1], [1, 2]]
convention: minus
minimize: trace(C @ X)
constraints:
  - unit: trace(X) = 1
  - psd: X >> 0
