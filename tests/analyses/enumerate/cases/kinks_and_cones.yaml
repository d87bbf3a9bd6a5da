- id: kink-beside-the-optimum
  problem: |
    minimize: abs(x) + (x - 2)^2
  expect: {complete: true, points: [{x: 1.5}], irregular_points: [{x: 0}]}
  why: To the right the slope is 2x - 3.
- id: segment-between-kinks
  problem: |
    minimize: abs(x) + abs(x - 1)
  expect: {complete: true, point_count: 0, family_dimensions: [1], irregular_points: [], optimum.value: 1}
  why: It is 1 from 0 to 1.
- id: kink-of-optima
  problem: |
    minimize: abs(x + y - 1)
  expect: {complete: true, family_dimensions: [1], irregular_dimensions: []}
  why: It is 0 on a line.
- id: concave-kink-between-minima
  problem: |
    minimize: x^2 - abs(x)
  expect: {complete: true, points: [{x: -0.5}, {x: 0.5}], irregular_points: [{x: 0}], optimum.value: -0.25}
  why: Each side is a parabola.
- id: kkt-point-on-an-idle-kink
  problem: |
    maximize: x*(y - 1/2)
    constraints: abs(x) + abs(y) <= 1
  expect: {complete: true, points: [{x: -0.75, y: -0.25}, {x: 0.25, y: 0.75}, {x: 0, y: 0.5}], optimum.value: 0.5625}
  why: The objective is constant on x = 0, and its gradient vanishes at one point of it.
- id: optimum-at-an-irregular-corner
  problem: |
    minimize: x + 2y
    constraints: abs(x) + abs(y) = 1
  expect: {complete: true, point_count: 0, optimum: {status: attained, value: -2}}
  why: The corners of an equality are no KKT points.
- id: either-or
  problem: |
    minimize: x^2 + y^2
    constraints: max(x, y) >= 1
  expect: {complete: true, points: [{x: 0, y: 1}, {x: 1, y: 0}], irregular_points: [{x: 1, y: 1}]}
  why: The nearest point of each half-plane.
- id: fermat-point-at-a-corner
  problem: |
    minimize: 3norm([x, y]) + norm([x - 1, y]) + norm([x, y - 1])
  expect: {complete: true, points: [{x: 0, y: 0}], irregular_points: [{x: 0, y: 1}, {x: 1, y: 0}]}
  why: The other two pull with the force sqrt(2) < 3.
- id: cone-that-is-too-wide
  problem: |
    minimize: t + x + y
    constraints: norm([x, y]) <= t
  expect: {complete: true, point_count: 0, optimum.status: unbounded}
  why: The gradient is outside the dual cone.
- id: huber-has-no-kink
  problem: |
    minimize: huber(x, 1) + huber(x - 5, 1) + huber(x - 1, 1)
  expect: {complete: true, points: [{x: 1}], irregular_points: []}
  why: The clipped residuals are 1, -1 and 0.
- id: kink-and-sine
  problem: |
    minimize: abs(x) + sin(3x)
    constraints: -2 <= x <= 2
  expect: {complete: true, point_count: 5, irregular_points: [{x: 0}]}
  why: cos(3x) is -1/3 twice on the right and 1/3 twice on the left, and the objective rises from -2.
- id: smallest-circle
  problem: |
    minimize: max(x^2 + y^2, (x - 2)^2 + y^2, x^2 + (y - 2)^2)
  expect: {complete: true, points: [{x: 1, y: 1}], irregular_dimensions: [1, 1, 1]}
  why: The middle of the hypotenuse.
- id: soft-thresholding
  problem: |
    variables: {x: vector(12)}
    minimize: sum((x[i] - i/4)^2 for i in 1..12) + 2norm(x, 1)
  expect: {complete: true, point_count: 1, optimum.value: 27.875}
  why: Each coordinate is max(i/4 - 1, 0).
- id: too-many-kinks-to-list
  problem: |
    variables: {x: vector(12)}
    minimize: sum((x[i] - i)^2 for i in 1..12)
    constraints: norm(x, 1) <= 1
  expect: {complete: null, point_count: 1, optimum.value: 627}
  why: All weight goes to the last coordinate.
- id: least-eigenvalue
  problem: |
    variables: {X: symmetric(3)}
    minimize: trace([[2, 1, 0], [1, 3, 1], [0, 1, 5]] @ X)
    constraints: [trace(X) = 1, X >> 0]
  expect: {complete: true, point_count: 1, optimum.value: 1.300371851724682}
  why: The least root of t^3 - 10t^2 + 29t - 23.
- id: face-of-optima
  problem: |
    variables: {X: symmetric(2)}
    minimize: X[1, 1]
    constraints: X >> 0
  expect: {complete: true, point_count: 0, family_dimensions: [1]}
  why: The matrices diag(0, t).
- id: semidefinite-and-unbounded
  problem: |
    variables: {X: symmetric(2)}
    minimize: X[1, 2]
    constraints: X >> 0
  expect: {complete: true, optimum.status: unbounded}
  why: Along the multiples of [[1, -1], [-1, 1]].
- id: semidefinite-and-infeasible
  problem: |
    variables: {X: symmetric(2)}
    minimize: X[1, 2]
    constraints: [X >> 0, trace(X) <= -1]
  expect: {optimum.status: infeasible}
  why: The trace of a semidefinite matrix is not negative.
- id: semidefinite-and-not-attained
  problem: |
    variables: {X: symmetric(2)}
    minimize: X[1, 1]
    constraints: ["X[1, 2] = 1", X >> 0]
  expect: {complete: true, point_count: 0, optimum: {status: not_attained, value: 0}}
  why: The product of the diagonal is at least 1.
- id: disk-as-a-matrix
  problem: |
    maximize: x^2 + 2y^2
    constraints: [[1 + x, y], [y, 1 - x]] >> 0
  expect: {complete: true, point_count: 5, verdict_counts: {"YES": 2, "NO": 3}, optimum.value: 2}
  why: The constraint is the unit disk.
- id: adagrad-with-a-singular-weight
  problem: |
    variables: {X: symmetric(3)}
    minimize: trace(inv(X) @ diag([4, 1, 0]))
    constraints: trace(X) <= 1
    domain: X >> 0
  expect: {point_count: 0, optimum: {status: not_attained, value: 9}}
  why: The infimum is the squared trace of the root, approached at diag(2/3, 1/3, 0).
- id: kink-of-a-kink
  problem: |
    minimize: abs(abs(x))
  expect: {complete: true, points: [{x: 0}], irregular_points: []}
  why: It is abs(x).
- id: root-that-hides-a-derivative
  problem: |
    minimize: sqrt(x^4 + y^6)
  expect: {irregular_points: [], optimum: {status: attained, value: 0}}
  why: The gradient at the origin exists and is 0, so the origin is not irregular.
- id: curved-kink
  problem: |
    minimize: abs(y - x^2) + abs(1 - x)
  expect: {complete: true, points: [{x: 1, y: 1}]}
  why: Both terms vanish there.
