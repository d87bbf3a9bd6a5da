# Lemma 4.2: a semidefinite form is least at each of its null vectors in the ball, so no minimum is strict.
name: Semidefinite form on the ball
variables: [x1, x2]
parameters: {a: positive}
minimize: a*(x1 - x2)^2
constraints:
  - ball: x1^2 + x2^2 <= 1
candidate: {x1: 1/2, x2: 1/2}
