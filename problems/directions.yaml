# Which cones hold a direction, at the right end of the disk?
name: Directions at the edge of a disk
minimize: x + y
constraints:
  - disk: x^2 + y^2 <= 1
candidate: {x: 1, y: 0}
directions:
  - {x: -1, y: 0} # Inward: short steps stay feasible.
  - {x: 0, y: -1} # Tangent: a feasible curve starts this way, but every straight step leaves the disk.
  - {x: 1, y: 0} # Outward: in none of the cones.
