minimize: x + y
constraints:
  - disk: x^2 + y^2 <= 1
  - wall: x >= -2
