# Lemma 4.5: the target lies at the distance D outside the ball, and D is the multiplier.
# So the same point solves ball_soft.yaml, where D weighs a penalty.
name: A hard ball constraint
variables: {x: vector(2)}
parameters:
  C: positive
  D: positive
  u: [3/5, 4/5]
minimize: sum((x - (C + D)*u)^2)/2
constraints:
  - ball: norm(x) <= C
candidate: {x: C*u}
