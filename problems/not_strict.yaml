# Every point of the hyperbola x*y = 1 is a minimum, so none is strict.
# YES is kept for strict optima; this is MAYBE, with the local optimum proved.
name: A minimum that is not strict
minimize: (x*y - 1)^2
candidate: {x: 2, y: 1/2}
