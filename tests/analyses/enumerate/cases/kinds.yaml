# Model-labelled: each `why` holds the argument for the expected values.
- id: can
  problem: |
    minimize: 2*pi*r^2 + 2*pi*r*h
    constraints: [pi*r^2*h = 16*pi, r > 0, h > 0]
  expect: {complete: true, points: [{r: 2, h: 4}], optimum.status: attained, optimum.value: 24*pi}
  why: With h = 16/r^2 the area is 2 pi (r^2 + 16/r), least at r = 2.
- id: sine-on-the-line
  problem: |
    minimize: sin(x)
  expect: {complete: null, optimum.status: attained, optimum.value: -1}
  why: There are infinitely many KKT points, and the sine is at least -1.
- id: bounded-by-the-slope
  problem: |
    minimize: x^2 + sin(3x)
  expect: {complete: true, point_count: 3, verdict_counts: {"YES": 2, "NO": 1}, optimum.status: attained}
  why: 2x + 3 cos(3x) = 0 needs |x| <= 3/2, where it changes sign three times.
- id: fading-product
  problem: |
    maximize: x*exp(-x)
    constraints: [x >= 0]
  expect: {complete: true, points: [{x: 1}], optimum.value: exp(-1)}
  why: The derivative is (1 - x) exp(-x), and at 0 the multiplier would be -1.
- id: roots-with-edges
  problem: |
    maximize: sqrt(x) + sqrt(y)
    constraints: [x + 2y <= 6]
  expect: {complete: true, points: [{x: 4, y: 1}], irregular_dimensions: [1, 1], optimum.value: 3}
  why: Stationarity gives x = 4y. On both axes a derivative is missing.
- id: optimal-edge
  problem: |
    minimize: x + y
    constraints: [x + y >= 1, x >= 0, y >= 0]
  expect: {complete: true, point_count: 0, family_dimensions: [1], optimum.value: 1}
  why: The whole segment is optimal, ends included.
- id: crossing
  problem: |
    minimize: x
    constraints: [x*y = 0, x >= -1, -1 <= y <= 1]
  expect:
    complete: true
    points: [{x: -1, y: 0}]
    family_dimensions: [1]
    irregular_points: [{x: 0, y: 0}]
  why: On the y axis the multiplier is -1/y. At the origin the constraint's gradient is 0 and the objective's is not.
- id: one-real-point-of-a-complex-curve
  problem: |
    minimize: (x^2 + y^2)^2
  expect: {complete: true, points: [{x: 0, y: 0}], family_dimensions: []}
  why: The gradient vanishes on two complex lines, whose only real point is the origin.
- id: squared-equality
  problem: |
    minimize: y
    constraints: ["(x^2 + y^2 - 1)^2 = 0"]
  expect: {complete: true, point_count: 0, irregular_dimensions: [1], optimum.status: attained, optimum.value: -1}
  why: The constraint's gradient is 0 on the whole circle, so the optimum (0, -1) has no multiplier.
- id: hyperbola
  problem: |
    minimize: y
    constraints: [x*y = 1, x > 0]
  expect: {complete: true, point_count: 0, optimum.status: not_attained, optimum.value: 0}
  why: y = 1/x is positive and tends to 0.
- id: unbounded-on-a-cubic
  problem: |
    maximize: y - x
    constraints: [y^2 = x^3 + x]
  expect: {complete: true, optimum.status: unbounded, optimum.value: inf}
  why: y grows like x^(3/2).
- id: unbounded-at-an-edge
  problem: |
    minimize: log(x)
    constraints: [x <= 1]
  expect: {complete: true, point_count: 0, optimum.status: unbounded}
  why: The logarithm falls without end as x tends to 0.
- id: degenerate-corner-beside-exponentials
  problem: |
    maximize: x*y
    constraints: [exp(x) + exp(y) <= 10, x >= 0, y >= 0]
  expect: {complete: true, points: [{x: log(5), y: log(5)}, {x: 0, y: 0}]}
  why: On the curve x exp(x) = y exp(y), so x = y. On an axis the multiplier is negative, except at the origin.
- id: water-filling
  problem: |
    variables: {x: vector(12)}
    maximize: sum(log(i/3 + x[i]) for i in 1..12)
    constraints: [sum(x) = 5, x >= 0]
  expect: {complete: true, points: [{x: [5/3, 4/3, 1, 2/3, 1/3, 0, 0, 0, 0, 0, 0, 0]}]}
  why: The water level 2 uses 5/3 + 4/3 + 1 + 2/3 + 1/3 = 5.
- id: kink
  problem: |
    minimize: abs(x - 1) + x^2/4
  expect: {complete: true, points: [{x: 1}], irregular_points: []}
  why: The optimum is at the kink, where 0 is a subgradient.
- id: optimum-on-the-edge-of-an-irregular-family
  problem: |
    minimize: sqrt(x) + 2*sqrt(y)
    constraints: [x + y <= 1, x + y >= 1]
  expect: {complete: true, optimum: {status: attained, value: 1, points: [{x: 1, y: 0}]}}
  why: The objective is at least x + y = 1, which it equals at (1, 0). The only KKT point is the maximum.
- id: smooth-in-disguise
  problem: |
    minimize: norm([x, y])^3
  expect: {complete: true, point_count: 1, irregular_points: [], optimum: {status: attained, value: 0}}
  why: The origin is a KKT point, although the root inside has no derivative there. So it is not irregular.
- id: arccosine-that-touches-its-edge
  problem: |
    minimize: acos(1/(1 + x^2))
    constraints: [-1 <= x <= 2]
  expect: {optimum: {status: attained, value: 0, points: [{x: 0}]}}
  why: The arccosine is nonnegative, and 0 at x = 0, where it has a kink.
- id: arctangent-levels-off
  problem: |
    minimize: atan(x)
  expect: {complete: true, point_count: 0, optimum: {status: not_attained, value: -pi/2}}
  why: It rises throughout, from -pi/2.
- id: hyperbolic-tangent-levels-off
  problem: |
    maximize: tanh(x) - y^2
  expect: {optimum: {status: not_attained, value: 1}}
  why: It is below 1, and tends to 1 along the x axis.
- id: arctangent-with-a-wall
  problem: |
    minimize: atan(x)
    constraints: [x >= 1]
  expect: {complete: true, optimum: {status: attained, value: pi/4}}
  why: It rises throughout.
