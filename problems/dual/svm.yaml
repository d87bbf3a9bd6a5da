# Five made-up points. In the dual they enter only through their inner products K, and gamma bounds each multiplier.
name: The soft-margin machine
variables: {w: vector(2), b: real, xi: vector(5)}
parameters:
  X: [[1, 3], [3, 1], [1, 1], [0, 0], [2, 3]]
  y: [1, 1, -1, -1, -1]
  gamma: 2
minimize: dot(w, w)/2 + gamma*sum(xi)
constraints:
  - alpha: y*(X @ w + b) >= 1 - xi
  - slack: xi >= 0
