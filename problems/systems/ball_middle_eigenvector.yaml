# Lemma 4.4: a middle eigenvector is never a local minimum.
# On the ball it is a KKT point only if l2 <= 0, which the report's cases show.
name: A middle eigenvector
variables: {x: vector(3)}
parameters: {l1: real, l2: real, l3: real}
assume: l1 > l2 > l3
minimize: x' @ diag([l1, l2, l3]) @ x
constraints:
  - ball: dot(x, x) <= 1
candidate: {x: [0, 1, 0]}
