# The tip of the cusp is the maximum, yet it has no multipliers: both constraints' gradients are vertical there,
# and the objective's is horizontal. The KKT conditions are necessary only under a constraint qualification.
name: An optimum that is not a KKT point
maximize: x
constraints:
  - roof: y <= (1 - x)^3
  - ground: y >= 0
candidate: {x: 1, y: 0}
