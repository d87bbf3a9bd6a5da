# Mistakes in the mathematics: a maximum, a sign, points left out, an infeasible point.
answers:
  disk:
    solution: {x: sqrt(2)/2, y: sqrt(2)/2}
    optimal_value: sqrt(2)
    multipliers: {disk: -sqrt(2)/2}
    licq: true
  fence:
    active_set: [sign[1]]
    multipliers: {length: -2}
    verdict: YES
    convex: true
  ellipse:
    kkt_points: [[0, 1], [0, -1]]
    solution: {x: 0, y: 1/2}
