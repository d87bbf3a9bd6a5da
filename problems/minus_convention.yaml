# Many books write L = f - lambda*c. Then the multiplier of `line` is 2; under the default, `plus`, it is -2.
# An inequality's multiplier is the same in both.
name: The other sign convention
convention: minus
minimize: x^2 + y^2
constraints:
  - line: x + y = 4
  - wall: x >= 3
candidate: {x: 3, y: 1}
