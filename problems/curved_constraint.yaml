# The objective curves downward along the boundary's tangent, but the boundary curves up faster.
# This is why the second-order test uses the Lagrangian's Hessian, and not the objective's.
name: The constraint's curvature counts
minimize: y - x^2
constraints:
  - bowl: y >= 2x^2
candidate: {x: 0, y: 0}
