# Five made-up points that no line separates. The support vectors are those whose margins have a multiplier.
# A multiplier of gamma marks a point inside the margin, or on the wrong side.
name: Soft-margin support vector machine
variables: {w: vector(2), b: real, xi: vector(5)}
parameters:
  X: [[1, 3], [3, 1], [1, 1], [0, 0], [2, 3]]
  y: [1, 1, -1, -1, -1]
  gamma: 2
minimize: dot(w, w)/2 + gamma*sum(xi)
constraints:
  - margin: y*(X @ w + b) >= 1 - xi
  - slack: xi >= 0
candidate: {w: [1, 0], b: -2, xi: [2, 0, 0, 0, 1]}
