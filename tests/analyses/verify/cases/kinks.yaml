- id: absolute-value-wins
  problem: |
    minimize: abs(x) + (x - 2)^2/8
    candidate: {x: 0}
  expect: {verdict: "YES", kkt: true, global_optimum: true, subgradients: [{constraint: null, vector: {x: 0}}]}
  why: The smooth part has the slope -1/2.
- id: absolute-value-loses
  problem: |
    minimize: abs(x) + (x - 2)^2
    candidate: {x: 0}
  expect: {verdict: "NO", kkt: false, kind: not_critical}
  why: The slope to the right is -3.
- id: subgradient-at-its-end
  problem: |
    minimize: abs(x) + (x - 1)^2/2
    candidate: {x: 0}
  expect: {verdict: "YES", kkt: true}
  why: To the right the objective is 1/2 + x^2/2.
- id: concave-kink
  problem: |
    minimize: x^2 - abs(x)
    candidate: {x: 0}
  expect: {verdict: "NO", kkt: null, kind: maximum, convex: false}
  why: The objective falls on both sides.
- id: convex-and-concave-kinks
  problem: |
    minimize: abs(x) - abs(y)
    candidate: {x: 0, y: 0}
  expect: {verdict: "NO", kkt: null, kind: null}
  why: It falls along y.
- id: kkt-point-that-curves-down
  problem: |
    minimize: abs(x) - y^2
    candidate: {x: 0, y: 0}
  expect: {verdict: "NO", kkt: true}
  why: It falls along y.
- id: valley
  problem: |
    minimize: abs(x - y)
    candidate: {x: 1, y: 1}
  expect: {verdict: MAYBE, maybe_reason: not_strict, global_optimum: true}
  why: It is 0 on a line.
- id: minimum-of-two-bowls
  problem: |
    minimize: min(x^2, 2x^2 + x^3)
    candidate: {x: 0}
  expect: {verdict: "YES", kkt: null, global_optimum: false}
  why: Both branches have a strict minimum, and the second is unbounded.
- id: cusp
  problem: |
    minimize: sqrt(abs(x))
    candidate: {x: 0}
  expect: {verdict: "YES", kkt: null, global_optimum: true}
  why: It is positive elsewhere.
- id: root-rises-from-the-edge
  problem: |
    minimize: sqrt(x) - x
    candidate: {x: 0}
  expect: {verdict: "YES", kkt: null, global_optimum: false}
  why: The root outweighs x below 1.
- id: root-falls-from-the-edge
  problem: |
    minimize: x - sqrt(x)
    candidate: {x: 0}
  expect: {verdict: "NO", kind: maximum}
  why: The root outweighs x below 1.
- id: entropy-at-its-edge
  problem: |
    minimize: x*log(x)
    candidate: {x: 0}
  expect: {verdict: "NO"}
  why: It is negative below 1.
- id: entropy-outweighs-any-slope
  problem: |
    maximize: x*log(x) + 50sin(x)
    candidate: {x: 0}
  expect: {verdict: "YES"}
  why: The logarithm is below -50 near 0.
- id: irrational-power-at-its-edge
  problem: |
    minimize: x^pi - x
    candidate: {x: 0}
  expect: {verdict: "NO"}
  why: The slope is -1.
- id: arcsine-at-its-edge
  problem: |
    minimize: asin(x) + 3cos(x)
    candidate: {x: -1}
  expect: {verdict: "YES"}
  why: The arcsine rises with an infinite slope.
- id: concave-cone
  problem: |
    minimize: -norm([x, y])
    candidate: {x: 0, y: 0}
  expect: {verdict: "NO", kkt: null, kind: maximum}
  why: It falls in every direction.
- id: norm-on-the-dual-boundary
  problem: |
    minimize: norm([x, y]) - x + x^2
    candidate: {x: 0, y: 0}
  expect: {verdict: "YES", kkt: true}
  why: The first two terms vanish only on the positive x axis, where x^2 rises.
- id: norm-level-on-a-ray
  problem: |
    minimize: norm([x, y]) - x
    candidate: {x: 0, y: 0}
  expect: {verdict: MAYBE, maybe_reason: not_strict, kkt: true}
  why: It is 0 on the positive x axis.
- id: norm-outside-the-dual
  problem: |
    minimize: norm([x, y]) - x - y
    candidate: {x: 0, y: 0}
  expect: {verdict: "NO", kkt: false}
  why: The length of (1, 1) exceeds 1.
- id: three-norm
  problem: |
    minimize: norm([x, y], 3) - 0.62x - 0.62y
    candidate: {x: 0, y: 0}
  expect: {verdict: "YES", kkt: true}
  why: The dual norm of (0.62, 0.62) is 0.62 * 2^(2/3) = 0.984.
- id: three-norm-loses
  problem: |
    minimize: norm([x, y], 3) - 0.64x - 0.64y
    candidate: {x: 0, y: 0}
  expect: {verdict: "NO", kkt: false}
  why: The dual norm of (0.64, 0.64) is 1.016.
- id: weighted-norm
  problem: |
    minimize: sqrt(x^2 + x*y + y^2) - x/2 + exp(y) - y
    candidate: {x: 0, y: 0}
  expect: {verdict: "YES", kkt: true, convex: true}
  why: The root is at least sqrt(3)/2 * abs(x).
- id: power-of-a-kink
  problem: |
    minimize: abs(x)^1.5 + (y - 1)^2
    candidate: {x: 0, y: 1}
  expect: {verdict: "YES", kkt: true}
  why: The gradient exists, and is 0.
- id: kink-in-an-equality
  problem: |
    minimize: x + 2y
    constraints: abs(x) + abs(y) = 1
    candidate: {x: 0, y: -1}
  expect: {verdict: "YES", kkt: null, qualifications: {licq: null, mfcq: null}, linearized_cone: null}
  why: The lowest corner of the diamond.
- id: wrong-corner-of-an-equality
  problem: |
    minimize: x + 2y
    constraints: abs(x) + abs(y) = 1
    candidate: {x: -1, y: 0}
  expect: {verdict: "NO"}
  why: The edge to (0, -1) falls.
- id: rounded-corner-of-an-equality
  problem: |
    minimize: x + 2y
    constraints: abs(x) + abs(y) = 1
    candidate: {x: 1e-9, y: -0.99999999}
  expect: {verdict: "YES", rounded: true, point: {x: 0, y: -1}}
  why: The lowest corner of the diamond.
- id: rounded-corner-of-a-cube
  problem: |
    minimize: x + 2y
    constraints: norm([x, y], inf) <= 1
    candidate: {x: -0.99999999, y: -1.00000001}
  expect: {verdict: "YES", rounded: true, multipliers: {c1: 3}, multipliers_unique: true, subgradients: [{constraint: c1, vector: {x: "-1/3", y: "-2/3"}}]}
  why: The multiplier is the dual norm of the gradient.
- id: huber-at-its-joints
  problem: |
    minimize: huber(x - 1, 1) + huber(x + 1, 1)
    candidate: {x: 0}
  expect: {verdict: "YES", kkt: true, convex: true}
  why: On each side one term is linear and the other curves up.
- id: rounded-tie-with-no-closed-form
  problem: |
    minimize: max(exp(x), 2 - x) + (y - x)^2
    candidate: {x: 0.442854, y: 0.442854}
  expect: {verdict: "YES", rounded: true, kkt: true}
  why: The branches cross at 0.4428544.
- id: near-a-tie
  problem: |
    minimize: max(exp(x), 2 - x) + (y - x)^2
    candidate: {x: 0.450, y: 0.442854}
  expect: {verdict: "NO", rounded: false}
  why: The only optimum is at 0.4428544.
- id: directions-at-a-kink
  problem: |
    minimize: abs(x) - y
    constraints: y <= abs(x)
    candidate: {x: 0, y: 0}
    directions: [[1, 1], [0, 1]]
  expect: {verdict: MAYBE, maybe_reason: not_strict, directions: [{ray_feasible: true, descent: false}, {ray_feasible: false, descent: true}]}
  why: The constraint says that the objective is nonnegative.
- id: many-multipliers-at-a-kink
  problem: |
    minimize: abs(x)
    constraints: x >= 0
    candidate: {x: 0}
    claims: {multipliers: {c1: 3/4}}
  expect: {verdict: "YES", multipliers_unique: false, claims: {multipliers: true}}
  why: Any multiplier from 0 to 1 has its subgradient.
- id: multiplier-past-the-subgradients
  problem: |
    minimize: abs(x)
    constraints: x >= 0
    candidate: {x: 0}
    claims: {multipliers: {c1: 5/4}}
  expect: {claims: {multipliers: false}}
  why: No subgradient exceeds 1.
- id: interior-is-not-slater
  problem: |
    minimize: -x
    constraints: max(x, 0)^2 <= 0
    candidate: {x: 0}
  expect: {verdict: "YES", convex: true, kkt: false, qualifications.slater: false}
  why: The constraint has the derivative 0, and is never negative.
- id: kink-of-a-kink
  problem: |
    minimize: abs(abs(x))
    candidate: {x: 0}
  expect: {verdict: "YES", kkt: true}
  why: It is abs(x).
- id: norm-of-a-hinge
  problem: |
    minimize: norm([max(x, 0), y]) + x^2
    candidate: {x: 0, y: 0}
  expect: {verdict: "YES", kkt: true}
  why: It is convex, and 0 only at the origin.
- id: norm-of-hinges-with-descent
  problem: |
    minimize: norm([max(x, 0), max(y, 0)]) - x - y
    candidate: {x: 0, y: 0}
  expect: {verdict: "NO", kkt: false}
  why: The slope along (1, 1) is sqrt(2) - 2.
