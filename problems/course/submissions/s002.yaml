# All right too: decimals, other spellings, and the other optimum.
answers:
  disk:
    solution: x=-0.707, y=-0.707
    optimal_value: -1.414
    multipliers: disk = 1/√2
    licq: Yes
  fence:
    active_set: {length}
    multipliers: [2, 0, 0]
    verdict: yes
    convex: NO
  ellipse:
    kkt_points: (2, 0), (-2, 0), (0, 1), (0, -1)
    solution: (0, -1)
