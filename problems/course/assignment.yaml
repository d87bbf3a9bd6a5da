title: Homework 3
problems:
  disk:
    problem: disk.yaml
    points: {solution: 2, optimal_value: 1, multipliers: 2, licq: 1}
  fence:
    maximize: x*y
    constraints:
      - length: x + 2y = 8
      - sign: x, y >= 0
    candidate: {x: 4, y: 2}
    points: {active_set: 1, multipliers: 2, verdict: 1, convex: 1}
  ellipse:
    minimize: x^2 + y^2
    constraints:
      - curve: x^2 + 4y^2 = 4
    points: {kkt_points: 3, solution: 1}
