- id: end-of-an-interval
  problem: |
    minimize: x
    constraints: [[1, x], [x, 1]] >> 0
    candidate: {x: -1}
  expect: {verdict: "YES", order: 1, multipliers: {c1: [["1/2", "1/2"], ["1/2", "1/2"]]}, qualifications: {licq: true, slater: true}}
  why: The matrix is semidefinite for x from -1 to 1.
- id: wrong-end
  problem: |
    minimize: x
    constraints: [[1, x], [x, 1]] >> 0
    candidate: {x: 1}
  expect: {verdict: "NO", kkt: false, kind: maximum}
  why: The multiplier would be negative.
- id: outside
  problem: |
    minimize: x
    constraints: [[1, x], [x, 1]] >> 0
    candidate: {x: 2}
  expect: {feasible: false, constraints.c1.value: 1}
  why: The eigenvalues are 3 and -1.
- id: inside
  problem: |
    minimize: x
    constraints: [[1, x], [x, 1]] >> 0
    candidate: {x: 0}
  expect: {verdict: "NO", active_set: []}
  why: The matrix is definite.
- id: curvature-of-the-cone-wins
  problem: |
    minimize: y - x^2/2
    constraints: [[1, x], [x, y]] >> 0
    candidate: {x: 0, y: 0}
  expect: {verdict: "YES", order: 2, second_order.sufficient: true}
  why: The constraint is y >= x^2.
- id: curvature-of-the-cone-loses
  problem: |
    minimize: y - 2x^2
    constraints: [[1, x], [x, y]] >> 0
    candidate: {x: 0, y: 0}
  expect: {verdict: "NO", kkt: true, order: 2, second_order.necessary: false}
  why: On y = x^2 the objective is -x^2.
- id: curvature-of-the-cone-ties
  problem: |
    minimize: y - x^2
    constraints: [[1, x], [x, y]] >> 0
    candidate: {x: 0, y: 0}
  expect: {verdict: MAYBE, maybe_reason: not_strict, second_order: {necessary: true, sufficient: false}}
  why: On y = x^2 the objective is 0.
- id: apex
  problem: |
    variables: {X: symmetric(2)}
    minimize: trace(X)
    constraints: X >> 0
    candidate: {X: [[0, 0], [0, 0]]}
  expect: {verdict: "YES", order: 1, multipliers: {c1: [[1, 0], [0, 1]]}, qualifications.slater: true, second_order.strict_complementarity: true}
  why: The multiplier is the cost.
- id: cost-outside-the-cone
  problem: |
    variables: {X: symmetric(2)}
    minimize: trace(X) + 3X[1, 2]
    constraints: X >> 0
    candidate: {X: [[0, 0], [0, 0]]}
  expect: {verdict: "NO", kkt: false}
  why: The cost has the eigenvalue -1/2.
- id: cost-on-the-boundary
  problem: |
    variables: {X: symmetric(2)}
    minimize: trace(X) + 2X[1, 2]
    constraints: X >> 0
    candidate: {X: [[0, 0], [0, 0]]}
  expect: {verdict: MAYBE, maybe_reason: not_strict, kkt: true, second_order.strict_complementarity: false}
  why: It is 0 on the multiples of [[1, -1], [-1, 1]].
- id: singular-multiplier-with-growth
  problem: |
    variables: {X: symmetric(2)}
    minimize: X[1, 1] + X[2, 2]^2
    constraints: X >> 0
    candidate: {X: [[0, 0], [0, 0]]}
  expect: {verdict: "YES"}
  why: A semidefinite matrix with a zero diagonal is 0.
- id: singular-multiplier-with-descent
  problem: |
    variables: {X: symmetric(2)}
    minimize: X[1, 1] - X[2, 2]^2
    constraints: X >> 0
    candidate: {X: [[0, 0], [0, 0]]}
  expect: {verdict: "NO", kkt: true}
  why: It falls along diag(0, 1).
- id: singular-is-not-enough
  problem: |
    variables: {X: symmetric(2)}
    minimize: trace(X)
    constraints: X >> 0
    candidate: {X: [[1, 0], [0, 0]]}
  expect: {verdict: "NO", kkt: false}
  why: The identity is semidefinite, but its product with the point is not 0.
- id: double-eigenvalue
  problem: |
    minimize: t
    constraints: t*eye(3) >> diag([1, 1, 0])
    candidate: {t: 1}
  expect: {verdict: "YES", multipliers_unique: false, qualifications: {licq: false, mfcq: true}}
  why: Any semidefinite matrix of trace 1 on the eigenspace will do.
- id: double-eigenvalue-maximised
  problem: |
    maximize: t
    constraints: t*eye(3) >> diag([1, 1, 0])
    candidate: {t: 1}
  expect: {verdict: "NO", kkt: false}
  why: Every larger t is feasible.
- id: no-slater-point-and-a-descent
  problem: |
    minimize: x
    constraints: [[0, x, 0], [x, y, 0], [0, 0, 1 + x]] >> 0
    candidate: {x: 0, y: 1}
  expect: {verdict: MAYBE, maybe_reason: not_strict, kkt: false, qualifications: {slater: false, mfcq: false}}
  why: The zero corner forces x = 0.
- id: no-multipliers-and-no-descent
  problem: |
    minimize: x
    constraints: [[0, x, 0], [x, y, 0], [0, 0, 1 + x]] >> 0
    candidate: {x: 0, y: 0}
  expect: {verdict: MAYBE, maybe_reason: not_strict, kkt: false}
  why: Stationarity asks for an entry off the diagonal beside a zero on it.
- id: standard-form
  problem: |
    variables: {X: symmetric(2)}
    minimize: trace([[2, 1], [1, 2]] @ X)
    constraints: {unit: trace(X) = 1, psd: X >> 0}
    candidate: {X: [[1/2, -1/2], [-1/2, 1/2]]}
    claims: {multipliers: {unit: -1, psd: [[1, 1], [1, 1]]}}
  expect: {verdict: "YES", global_optimum: true, multipliers: {unit: -1, psd: [[1, 1], [1, 1]]}, claims: {multipliers: true}}
  why: The least eigenvalue of the cost is 1.
- id: wrong-matrix-claimed
  problem: |
    variables: {X: symmetric(2)}
    minimize: trace([[2, 1], [1, 2]] @ X)
    constraints: {unit: trace(X) = 1, psd: X >> 0}
    candidate: {X: [[1/2, -1/2], [-1/2, 1/2]]}
    claims: {multipliers: {unit: 0, psd: [[2, 1], [1, 2]]}}
  expect: {claims: {multipliers: false}}
  why: It is stationary and semidefinite, but not complementary.
- id: one-of-many-matrices-claimed
  problem: |
    minimize: t
    constraints: t*eye(2) >> 0
    candidate: {t: 0}
    claims: {multipliers: {c1: [[1/5, 2/5], [2/5, 4/5]]}}
  expect: {claims: {multipliers: true}}
  why: It is semidefinite with trace 1.
- id: indefinite-matrix-claimed
  problem: |
    minimize: t
    constraints: t*eye(2) >> 0
    candidate: {t: 0}
    claims: {multipliers: {c1: [[1/2, 1], [1, 1/2]]}}
  expect: {claims: {multipliers: false}}
  why: It has trace 1 and the eigenvalue -1/2.
- id: chain
  problem: |
    variables: {X: symmetric(2)}
    maximize: X[1, 2]
    constraints: {box: 0 << X << eye(2)}
    candidate: {X: [[0.5, 0.49999999], [0.49999999, 0.5]]}
  expect: {verdict: "YES", rounded: true, active_set: [box.lower, box.upper], objective: "1/2"}
  why: The projector on (1, 1).
- id: covariance
  problem: |
    variables: {X: symmetric(2)}
    parameters: {S: [[2, 1], [1, 3]]}
    minimize: trace(S @ X) - log(det(X))
    domain: X >> 0
    candidate: {X: inv(S)}
  expect: {verdict: "YES", convex: true, global_optimum: true}
  why: The gradient is S - inv(X).
- id: covariance-with-a-constraint
  problem: |
    variables: {X: symmetric(2)}
    parameters: {S: [[2, 1], [1, 3]]}
    minimize: trace(S @ X) - log(det(X))
    constraints: X >> 0
    candidate: {X: inv(S)}
  expect: {verdict: "YES", convex: false, global_optimum: true, multipliers: {c1: [[0, 0], [0, 0]]}}
  why: The domain holds the negative definite matrices too, but the feasible set is convex.
- id: large-covariance
  problem: |
    variables: {X: symmetric(8)}
    parameters: {S: "eye(8) + ones(8, 8)"}
    minimize: trace(S @ X) - log(det(X))
    domain: X >> 0
    candidate: {X: inv(S)}
  expect: {verdict: "YES", convex: true, objective: 10.19722457733622}
  why: The value is 8 + log(9).
- id: adagrad
  problem: |
    variables: {X: symmetric(2)}
    parameters: {P: [[5, 4], [4, 5]]}
    minimize: trace(inv(X) @ P)
    constraints: trace(X) <= 2
    domain: X >> 0
    candidate: {X: 2sqrtm(P)/trace(sqrtm(P))}
  expect: {verdict: "YES", objective: 8, convex: true, multipliers: {c1: 4}}
  why: The root of P has the trace 4.
- id: indefinite-weight-is-not-convex
  problem: |
    variables: {X: symmetric(2)}
    minimize: trace(inv(X) @ [[1, 2], [2, 1]])
    domain: X >> 0
    candidate: {X: eye(2)}
  expect: {verdict: "NO", convex: false}
  why: In the eigenvectors it is 3/a - 1/b.
- id: apex-of-a-second-order-cone
  problem: |
    minimize: t + (x + y)/2
    constraints: norm([x, y]) <= t
    candidate: {x: 0, y: 0, t: 0}
  expect: {verdict: "YES", multipliers: {c1: 1}, qualifications: {licq: null, slater: true}, subgradients: [{vector: {t: -1, x: -0.5, y: -0.5}}]}
  why: The gradient is inside the dual cone.
- id: matrix-typed-twice
  problem: |
    minimize: x
    constraints: ["[[x]] >> 0", "[[x]] >> 0"]
    candidate: {x: 0}
  expect: {verdict: "YES", multipliers_unique: false, multipliers: {c1: [[0.5]], c2: [[0.5]]}}
  why: The two multipliers add up to 1.
