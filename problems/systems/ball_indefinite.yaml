# Lemma 4.3: a form with a negative eigenvalue is least at the last eigenvector. The multiplier is -l3.
name: Indefinite form on the ball
variables: {x: vector(3)}
parameters: {l1: real, l2: real, l3: real}
assume:
  - l1 >= l2 > l3
  - l3 < 0
minimize: x' @ diag([l1, l2, l3]) @ x
constraints:
  - ball: dot(x, x) <= 1
candidate: {x: [0, 0, 1]}
