# The dual of a support vector machine with the kernel (1 + x'z)^2, on the four points of XOR and a fifth further out.
# The variables are the primal multipliers: the support vectors are the points where they are positive.
name: Kernel support vector machine
variables: {a: vector(5)}
parameters:
  X: [[1, 1], [-1, -1], [1, -1], [-1, 1], [2, 2]]
  y: [1, 1, -1, -1, 1]
  K: (1 + X @ X').^2
maximize: sum(a) - (y*a)' @ K @ (y*a)/2
constraints:
  - balance: dot(y, a) = 0
  - box: 0 <= a <= 1
candidate: {a: [1/8, 1/8, 1/8, 1/8, 0]}
