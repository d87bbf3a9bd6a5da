# All right, in exact numbers.
answers:
  disk:
    solution: {x: -sqrt(2)/2, y: -sqrt(2)/2}
    optimal_value: -sqrt(2)
    multipliers: {disk: sqrt(2)/2, wall: 0}
    licq: true
  fence:
    active_set: []
    multipliers: {length: 2, sign: [0, 0]}
    verdict: YES
    convex: false
  ellipse:
    kkt_points: [[0, 1], [0, -1], [2, 0], [-2, 0]]
    solution: {x: 0, y: 1}
