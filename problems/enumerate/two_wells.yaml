# Three KKT points. Run it with --cases to see the case analysis.
name: Two wells and a wall
minimize: 3x^4 - 4x^3 - 12x^2 + (y - x)^2
constraints:
  - wall: x <= 3/2
