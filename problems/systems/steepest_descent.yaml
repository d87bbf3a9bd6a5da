# The best step of length 1 in the norm of A is -inv(A) @ g, scaled. Newton's method takes the Hessian for A.
# The linear model falls by the dual norm of g, here sqrt(10), and not by its square.
name: Steepest descent in a weighted norm
variables: {step: vector(2)}
parameters:
  A: diag([2, 8])
  g: [2, 8]
minimize: dot(g, step)
constraints:
  - length: sqrt(step' @ A @ step) <= 1
candidate: {step: -inv(A) @ g/sqrt(g' @ inv(A) @ g)}
