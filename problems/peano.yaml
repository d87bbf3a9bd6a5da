# The origin is a strict minimum along every straight line, so the straight-line test says YES.
# It is still no local minimum: between the parabolas y = x^2 and y = 2x^2 the objective is negative.
name: Peano's surface
minimize: (y - x^2)*(y - 2x^2)
candidate: {x: 0, y: 0}
