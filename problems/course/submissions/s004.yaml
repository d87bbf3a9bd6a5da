# Mistakes in the typing. Each costs only its own answer.
answers:
  disk:
    solution: {x: -1/sqrt(2), y: -1/sqrt(2)}
    optimal_value: -1,414
    multipliers: {disk: sqrt(2/2}
    licq: true
  fence:
    active_set:
    multiplers: {length: 2}
    verdict: YES
    convex: false
  elipse:
    solution: {x: 0, y: 1}
