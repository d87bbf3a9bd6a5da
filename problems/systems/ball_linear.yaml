# Lemma 4.1: a linear function on an ellipsoid, for every positive definite A and every g that is not 0.
# The value is -C times the dual norm of g, and the multiplier is that norm over 2C.
name: Linear objective on a weighted ball
variables: {x: vector(2)}
parameters:
  a: real
  b: real
  c: real
  g1: real
  g2: real
  C: positive
  A: [[a, b], [b, c]]
  g: [g1, g2]
  s: sqrt(g' @ inv(A) @ g)
assume:
  - a > 0
  - det(A) > 0
  - dot(g, g) > 0
minimize: dot(g, x)
constraints:
  - ball: x' @ A @ x <= C^2
candidate: {x: -C*inv(A) @ g/s}
