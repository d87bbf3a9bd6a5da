# Examples from lecture notes on constrained optimisation, and problems from public bug reports on other tools.
# The expected answers are model-labelled; each `why` holds the argument.

- id: scalar-cubic-constraint
  problem: |
    minimize: -x
    constraints:
      - cubic: x^3 <= 0
    candidate: {x: 0}
  expect:
    active_set: [cubic]
    qualifications.licq: false
    qualifications.mfcq: false
    linearized_cone.rays: []
    kkt: false
    verdict: "YES"
    global_optimum: true
    ray_test: "NO"
  why: Note 1.1 and 3.2. The feasible set is x <= 0, but the constraint's gradient vanishes, so the linearized cone is the whole line.

- id: scalar-cusp
  problem: |
    minimize: -x1
    constraints:
      - h1: x1 >= 0
      - h2: x2 >= 0
      - h3: x2 <= (1 - x1)^3
    candidate: {x1: 1, x2: 0}
  expect:
    active_set: [h2, h3]
    qualifications.licq: false
    qualifications.mfcq: false
    linearized_cone.rays: []
    kkt: false
    verdict: "YES"
    global_optimum: true
    ray_test: "NO"
  why: Note 1.1 and 3.2. h2 and h3 force x1 <= 1, and (-1, 0) is not in the span of (0, -1) and (0, 1).

- id: scalar-ball-cone
  problem: |
    minimize: x1 + x2
    constraints:
      - ball: x1^2 + x2^2 <= 1
    candidate: {x1: 1, x2: 0}
  expect:
    feasible: true
    active_set: [ball]
    qualifications.licq: true
    qualifications.slater: true
    kkt: false
    verdict: "NO"
    ray_test: "NO"
  why: Note A.1. The linearized cone is the half-plane t1 <= 0, and (-1, 0) descends.

- id: scalar-ball-centre
  problem: |
    minimize: x1 + x2
    constraints:
      - ball: x1^2 + x2^2 <= 1
    candidate: {x1: 0, x2: 0}
  expect:
    active_set: []
    linearized_cone.rays: []
    kkt: false
    verdict: "NO"
  why: Note A.1. Nothing is active, the cone is the plane, and the gradient is not zero.

- id: scalar-circle-cone
  problem: |
    minimize: x1 + x2
    constraints:
      - circle: x1^2 + x2^2 = 1
    candidate: {x1: 1, x2: 0}
  expect:
    feasible: true
    qualifications.licq: true
    linearized_cone.rays: []
    kkt: false
    verdict: "NO"
    ray_test: "NO"
  why: Note A.1. The cone is the vertical line. No straight ray is feasible, yet moving clockwise lowers the objective.

- id: scalar-line
  problem: |
    minimize: x1 + x2
    constraints:
      - line: x1 + x2 = 0
    candidate: {x1: 2, x2: -2}
  expect:
    qualifications.linear: true
    linearized_cone.rays: []
    kkt: true
    multipliers: {line: -1}
    verdict: "MAYBE"
    local_optimum: true
    global_optimum: true
  why: Note A.1. The objective is constant on the line, so every point is a minimum and none is strict.

- id: scalar-concave-constraints
  problem: |
    minimize: x1^2 + x2
    constraints:
      - floor: x2 >= 0
      - bowl: x2 + x1^2 >= 0
    candidate: {x1: 0, x2: 0}
  expect:
    active_set: [floor, bowl]
    qualifications.licq: false
    qualifications.mfcq: true
    kkt: true
    multipliers_unique: false
    verdict: "YES"
    global_optimum: true
  why: Lemma 1.2 and Corollary 3.4. Both h are concave with the same gradient; any two nonnegative multipliers with sum 1 work.

- id: scalar-cubic-order-2
  options: {order: 2}
  problem: |
    minimize: x^3
    candidate: {x: 0}
  expect:
    kkt: true
    verdict: "MAYBE"
    ray_test: "MAYBE"
    local_optimum: false
  why: Example 2.1. The first two derivatives vanish, though the point is no minimum.

- id: scalar-cubic-order-3
  options: {order: 3}
  problem: |
    minimize: x^3
    candidate: {x: 0}
  expect:
    verdict: "NO"
    order: 3
    ray_test: "NO"
  why: Example 2.1. The third derivative is 6, so t = -1 descends.

- id: scalar-figure-4-first-order-maximum
  options: {order: 1}
  problem: |
    maximize: 3x^5 - 5x^3
    constraints:
      - box: -2 <= x <= 2
    candidate: {x: 2}
  expect:
    objective: 56
    active_set: [box.upper]
    multipliers: {box.lower: 0, box.upper: 180}
    verdict: "YES"
    order: 1
    global_optimum: true
  why: Figure 4 and Note 2.3. The slope is 180 at the right end, so the first order decides.

- id: scalar-figure-4-second-order-minimum
  options: {order: 2}
  problem: |
    minimize: 3x^5 - 5x^3
    constraints:
      - box: -2 <= x <= 2
    candidate: {x: 1}
  expect:
    active_set: []
    verdict: "YES"
    order: 2
    ray_test: "YES"
    global_optimum: false
  why: Figure 4. The second derivative is 30; the value -2 is beaten by -56 at the left end.

- id: scalar-figure-2-peano
  options: {order: 4}
  problem: |
    minimize: (y - x^2)*(y - 2x^2)
    candidate: {x: 0, y: 0}
  expect:
    kkt: true
    ray_test: "YES"
    verdict: "NO"
  why: Against Figure 2. The objective rises along every straight line, and is -x^4/4 along y = 3x^2/2.

- id: scalar-figure-2-curved-false-yes
  options: {order: 2}
  problem: |
    minimize: y + x^2
    constraints:
      - curve: y >= -2x^2
    candidate: {x: 0, y: 0}
  expect:
    multipliers: {curve: 1}
    ray_test: "YES"
    verdict: "NO"
  why: Against (14). Along the tangent the Hessian of f is 2 but the Lagrangian's is -2; on the boundary f = -x^2.

- id: scalar-strictly-convex-loss-on-circle
  problem: |
    minimize: (x - 2)^2 + y^2
    constraints:
      - circle: x^2 + y^2 = 1
    candidate: {x: -1, y: 0}
  expect:
    convex: false
    multipliers: {circle: -3}
    ray_test: "YES"
    verdict: "NO"
  why: Against Note 2.2.1. On the circle f = 5 - 4x, so this point, which passes the first-order test, is the maximum.

- id: scalar-circle-maximum
  problem: |
    minimize: x1 + x2
    constraints:
      - circle: x1^2 + x2^2 = 1
    candidate: {x1: sqrt(2)/2, x2: sqrt(2)/2}
  expect:
    kkt: true
    multipliers: {circle: -0.7071067811865}
    verdict: "NO"
    ray_test: "MAYBE"
  why: Figure 3, left. The objective is constant along the tangent line, but the Lagrangian's Hessian is negative definite.

- id: scalar-handout-signs
  problem: |
    convention: minus
    minimize: z1 + z2
    constraints:
      - disk: 1 - z1^2 - z2^2 >= 0
      - diagonal: z1 - 2z2 = 0
      - slack: z1 + 3 >= 0
    candidate: {z1: -2/sqrt(5), z2: -1/sqrt(5)}
  expect:
    active_set: [disk]
    multipliers: {disk: 0.6708203932499, diagonal: -0.2, slack: 0}
    verdict: "YES"
    global_optimum: true
  why: The handout's (2) and (3), with L = f - sum(lambda c), one active and one inactive inequality, and an equality added.

- id: scalar-handout-convex-without-kkt
  problem: |
    convention: minus
    minimize: z
    constraints:
      - c: -z^2 >= 0
    candidate: {z: 0}
  expect:
    convex: true
    qualifications.slater: false
    kkt: false
    verdict: "YES"
    global_optimum: true
  why: Against the handout's "sufficient and necessary". The only feasible point is 0, where stationarity reads 1 = 0.

- id: array-lemma-4-1
  problem: |
    variables:
      x: vector(2)
    parameters:
      A: [[2, 1], [1, 2]]
      g: [3, -1]
      C: 2
    minimize: dot(g, x)
    constraints:
      - ball: dot(x, A @ x) <= C^2
    candidate:
      x: [-14/sqrt(78), 10/sqrt(78)]
  expect:
    objective: -5.887840577552
    convex: true
    qualifications.slater: true
    multipliers: {ball: 0.735980072194}
    verdict: "YES"
    global_optimum: true
  why: Lemma 4.1. With s^2 = g' inv(A) g = 26/3, the point is -C inv(A) g / s, the value -C s and the multiplier s/(2C).

- id: array-lemma-4-1-norm-form
  problem: |
    variables:
      x: vector(2)
    parameters:
      A: [[2, 1], [1, 2]]
      g: [3, -1]
      C: 2
    minimize: dot(g, x)
    constraints:
      - ball: sqrt(x' @ A @ x) <= C
    candidate:
      x: -C * (inv(A) @ g) / sqrt(g' @ inv(A) @ g)
  expect:
    objective: -5.887840577552
    multipliers: {ball: 2.943920288776}
    verdict: "YES"
    global_optimum: true
  may_be_null: [global_optimum]
  why: Lemma 4.1 with the constraint as (20) writes it and the candidate as the lemma's formula. The multiplier is s, not s/(2C).

- id: array-lemma-4-4
  problem: |
    variables:
      x: vector(3)
    parameters:
      H: [[-11, 8, 2], [8, -5, 10], [2, 10, -2]]
    minimize: dot(x, H @ x)
    constraints:
      - ball: dot(x, x) <= 1
    candidate:
      x: [2/3, 1/3, -2/3]
  expect:
    objective: -9
    kkt: true
    multipliers: {ball: 9}
    verdict: "NO"
  why: Lemma 4.4. The middle eigenvector, of eigenvalue -9, is a KKT point; turning it towards the last one lowers f.

- id: array-lemma-4-4-positive-eigenvalue
  problem: |
    variables:
      x: vector(3)
    parameters:
      H: [[3, 0, 0], [0, 2, 0], [0, 0, -1]]
    minimize: dot(x, H @ x)
    constraints:
      - ball: dot(x, x) <= 1
    candidate:
      x: [0, 1, 0]
  expect:
    kkt: false
    verdict: "NO"
  why: Against Lemma 4.4. A middle eigenvector of eigenvalue 2 would need the multiplier -2.

- id: array-lemma-4-5-hard
  problem: |
    variables:
      x: vector(2)
    parameters:
      a: [3, 4]
    minimize: dot(x - a, x - a)/2
    constraints:
      - ball: norm(x) <= 2
    candidate:
      x: [6/5, 8/5]
  expect:
    objective: 4.5
    multipliers: {ball: 3}
    verdict: "YES"
    global_optimum: true
  why: Lemma 4.5. The projection of a on the ball of radius C = 2; its multiplier is the penalty D of the next case.

- id: array-lemma-4-6-soft
  problem: |
    variables:
      x: vector(2)
    parameters:
      a: [3, 4]
    minimize: dot(x - a, x - a)/2 + 3*norm(x)
    candidate:
      x: [6/5, 8/5]
  expect:
    objective: 10.5
    kkt: true
    verdict: "YES"
    global_optimum: true
  why: Lemma 4.6. The same point, and the value is the hard one plus D C = 6.

- id: array-l3-ball
  problem: |
    variables:
      x: vector(2)
    parameters:
      g: [1, 4]
    minimize: dot(g, x)
    constraints:
      - ball: norm(x, 3) <= 1
    candidate:
      x: [-1/9^(1/3), -2/9^(1/3)]
  expect:
    objective: -4.326748710922
    multipliers: {ball: 4.326748710922}
    verdict: "YES"
    global_optimum: true
  why: The ball (22) with p = 3. By Hoelder's inequality the value is minus the 3/2-norm of g.

- id: scalar-chinchilla-rule-of-thumb
  problem: |
    variables: [N, D]
    parameters: {E: 1.69, A: 406.4, B: 410.7, alpha: 0.34, beta: 0.28, C: 5.76e23}
    minimize: E + A/N^alpha + B/D^beta
    constraints:
      - budget: 6*N*D = C
    candidate:
      N: sqrt(C/120)
      D: 20*sqrt(C/120)
  expect:
    feasible: true
    objective: 1.937410299502
    kkt: false
    verdict: "NO"
  why: D = 20N spends the budget but is not stationary, although both partial derivatives are below 1e-12 in size.

- id: scalar-data-constrained
  problem: |
    variables: [RD, RN]
    parameters:
      E: 1.87
      A: 521
      B: 1488
      alpha: 0.353
      U: 25e9
      NU: 0.051*U
      C: 1e22
    minimize: E + A/(NU*(1 + 5.3*(1 - exp(-RN/5.3))))^alpha + B/(U*(1 + 15.4*(1 - exp(-RD/15.4))))^alpha
    constraints:
      - budget: (1 + RN)*(1 + RD) = C/(6*NU*U)
      - data: RD >= 0
      - model: RN >= 0
    candidate: {RD: 8.485610, RN: 4.512306}
  expect:
    rounded: true
    point: {RD: 8.485610254603, RN: 4.512305512866}
    objective: 2.220230499069
    active_set: []
    kkt: true
    multipliers: {budget: 0.0007646032026087, data: 0, model: 0}
    verdict: "YES"
  why: Note (59) with its 15.4, 5.3 and 0.051. It gives no E, A, B, alpha, U or budget, so these are chosen, with (A/B)^(1/alpha) near 0.051. The values come from a 30-digit root of the derivative along the budget curve.

- id: scalar-example-6-2
  problem: |
    minimize: exp(-x)
    constraints:
      - h: x^2/y <= 0
    domain:
      - y > 0
    candidate: {x: 0, y: 1}
  expect:
    convex: true
    qualifications.slater: false
    kkt: false
    verdict: "MAYBE"
    local_optimum: true
    global_optimum: true
  why: Example 6.2. Every feasible point (0, y) is a minimum, and the gradient of h vanishes at each.

- id: array-lp-primal
  problem: |
    variables:
      x: vector(3)
    parameters:
      A: [[1, 2, 1], [3, 1, 1]]
      b: [4, 6]
      c: [2, 3, 4]
    minimize: dot(c, x)
    constraints:
      - demand: A @ x >= b
      - sign: x >= 0
    candidate:
      x: [8/5, 6/5, 0]
  expect:
    objective: 6.8
    active_set: ["demand[1]", "demand[2]", "sign[3]"]
    qualifications.linear: true
    multipliers: {"demand[1]": 1.4, "demand[2]": 0.2, "sign[1]": 0, "sign[2]": 0, "sign[3]": 2.4}
    verdict: "YES"
    global_optimum: true
  why: Note (37). With rho = (7/5, 1/5), c - A' rho = (0, 0, 12/5).

- id: array-svm-hard
  problem: |
    variables:
      beta: vector(2)
      beta0: real
    parameters:
      X: [[1, 3], [3, 1], [1, 1], [0, 0]]
      y: [1, 1, -1, -1]
    convention: minus
    minimize: dot(beta, beta)/2
    constraints:
      - margin: y[i]*(dot(X[i], beta) + beta0) - 1 >= 0 for i in 1..4
    candidate:
      beta: [1, 1]
      beta0: -3
  expect:
    objective: 1
    active_set: ["margin[1]", "margin[2]", "margin[3]"]
    qualifications.licq: true
    multipliers: {"margin[1]": 0.5, "margin[2]": 0.5, "margin[3]": 1, "margin[4]": 0}
    verdict: "YES"
    global_optimum: true
  why: The handout's separable primal. The multipliers satisfy its (5) and (6).

- id: array-svm-hard-dual
  problem: |
    variables:
      lambda: vector(4)
    parameters:
      X: [[1, 3], [3, 1], [1, 1], [0, 0]]
      y: [1, 1, -1, -1]
    maximize: sum(lambda) - dot(lambda * y, X @ X' @ (lambda * y))/2
    constraints:
      - balance: dot(lambda, y) = 0
      - sign: lambda >= 0
    candidate:
      lambda: [1/2, 1/2, 1, 0]
  expect:
    objective: 1
    multipliers: {balance: -3, "sign[1]": 0, "sign[2]": 0, "sign[3]": 0, "sign[4]": 2}
    verdict: "YES"
    global_optimum: true
  why: The handout's separable dual. The multiplier of the equality is the intercept.

- id: array-svm-hard-no-intercept
  problem: |
    variables:
      w: vector(2)
    parameters:
      X: [[2, 1], [-1, 1], [4, 1]]
      y: [1, -1, 1]
    minimize: dot(w, w)/2
    constraints:
      - margin: y * (X @ w) >= 1
    candidate:
      w: [2/3, -1/3]
  expect:
    objective: 0.2777777777778
    active_set: ["margin[1]", "margin[2]"]
    multipliers: {"margin[1]": 0.1111111111111, "margin[2]": 0.4444444444444, "margin[3]": 0}
    verdict: "YES"
    global_optimum: true
  why: Note 6.2 without slacks. w = (2, 1)/9 + 4 (1, -1)/9.

- id: array-svm-soft
  problem: |
    variables:
      beta: vector(2)
      beta0: real
      xi: vector(5)
    parameters:
      X: [[1, 3], [3, 1], [1, 1], [0, 0], [2, 3]]
      y: [1, 1, -1, -1, -1]
      gamma: 2
    minimize: dot(beta, beta)/2 + gamma*sum(xi)
    constraints:
      - margin: y * (X @ beta + beta0) - 1 + xi >= 0
      - slack: xi >= 0
    candidate:
      beta: [1, 0]
      beta0: -2
      xi: [2, 0, 0, 0, 1]
  expect:
    objective: 6.5
    multipliers:
      {"margin[1]": 2, "margin[2]": 1.5, "margin[3]": 1.5, "margin[4]": 0, "margin[5]": 2,
       "slack[1]": 0, "slack[2]": 0.5, "slack[3]": 0.5, "slack[4]": 2, "slack[5]": 0}
    verdict: "YES"
    global_optimum: true
  why: The handout's non-separable primal. Each point's two multipliers add up to gamma.

- id: array-svm-kernel-dual
  problem: |
    variables:
      lambda: vector(4)
    parameters:
      X: [[1, 1], [-1, -1], [1, -1], [-1, 1]]
      y: [1, 1, -1, -1]
    maximize: sum(lambda) - sum(sum(lambda[i]*lambda[j]*y[i]*y[j]*(1 + dot(X[i], X[j]))^2 for j in 1..4) for i in 1..4)/2
    constraints:
      - balance: dot(lambda, y) = 0
      - sign: lambda >= 0
    candidate:
      lambda: [1/8, 1/8, 1/8, 1/8]
  expect:
    objective: 0.25
    convex: true
    active_set: []
    kkt: true
    verdict: "YES"
    global_optimum: true
  why: The handout's kernel trick on the exclusive-or points. The quadratic kernel's Gram matrix is 8I plus all ones.

- id: scalar-directions-on-the-disk
  problem: |
    minimize: x + y
    constraints:
      - disk: x^2 + y^2 <= 1
    candidate: {x: 1, y: 0}
    directions: [{x: -1, y: 0}, {x: 0, y: -1}, {x: 1, y: 0}]
  expect:
    directions:
      - {linearized: true, tangent: true, ray_feasible: true, secant: true, descent: true}
      - {linearized: true, tangent: true, ray_feasible: false, secant: false, descent: true}
      - {linearized: false, tangent: false, ray_feasible: false, secant: false, descent: false}
    qualifications.abadie: true
    kind: not_critical
  why: Note 1.1 and 1.2. The tangent line meets the disk only at the point, and along the rim the objective rises one way and falls the other.

- id: scalar-tangent-cone-is-smaller
  problem: |
    minimize: -x
    constraints:
      - x^3 <= 0
    candidate: {x: 0}
  expect:
    qualifications.abadie: false
    kind: minimum
  why: Note 1.1. The tangent cone is a half-line, and the linearized cone the whole line.

- id: scalar-kind-maximum
  problem: |
    minimize: x + y
    constraints:
      - circle: x^2 + y^2 = 2
    candidate: {x: 1, y: 1}
  expect:
    kind: maximum
    second_order: {necessary: false, sufficient: false}
  why: Note 2.3. The multiplier is -1/2, so the Lagrangian's Hessian is minus the identity.

- id: scalar-refined-slater
  problem: |
    minimize: x + y^2
    constraints:
      - x >= 0
      - x <= 0
      - x^2 + y^2 <= 1
    candidate: {x: 0, y: 0}
  expect:
    qualifications: {slater: false, slater_refined: true, licq: false, mfcq: false, linear: true}
    verdict: "YES"
  why: No point satisfies both affine constraints strictly, but the origin is strictly inside the disk.

- id: scalar-quartic-order-2
  options: {order: 2}
  problem: |
    minimize: x^4
    candidate: {x: 0}
  expect:
    verdict: "MAYBE"
    maybe_reason: order_too_low
    local_optimum: true
  why: x^4 and -x^4 have the same derivatives up to order 2.

- id: report-names-belong-to-the-user
  problem: |
    minimize: (E - 1)^2 + (I - 2)^2 + (S - 3)^2 + (N - 4)^2 + (beta - 5)^2 + (gamma - 6)^2 + (lambda - 7)^2
    constraints:
      - total: E + I + S + N + beta + gamma + lambda <= 21
    candidate: {E: 0, I: 1, S: 2, N: 3, beta: 4, gamma: 5, lambda: 6}
  expect:
    feasible: true
    active_set: [total]
    kkt: true
    multipliers: {total: 2}
    objective: 7
    convex: true
    verdict: "YES"
    global_optimum: true
  why: Every partial derivative is -2 and the constraint is tight, so the multiplier is 2; the objective is strictly convex and the constraint affine.

- id: report-sine-crest-rounded
  problem: |
    minimize: sin(x)
    candidate: {x: 20.42}
  expect:
    rounded: true
    point: {x: 20.420352248334}
    objective: 1
    kkt: true
    verdict: "NO"
    local_optimum: false
  why: The decimal 20.42 stands for 13 pi/2 = 20.42035..., where the first derivative is 0 and the second is -1.

- id: report-stalled-on-a-bound
  problem: |
    minimize: x^2 + y^2
    constraints:
      - xbox: 0 <= x <= 1
      - ybox: 0 <= y <= 1
    candidate: {x: 0.0, y: 0.0436869161337674}
  expect:
    rounded: false
    feasible: true
    active_set: [xbox.lower]
    kkt: false
    convex: true
    verdict: "NO"
    local_optimum: false
    global_optimum: false
  why: The only KKT point is (0, 0), too far for these decimals to stand for it, and lowering y stays feasible and lowers the objective.

- id: report-equality-multiplier-sign
  problem: |
    minimize: x + 2y
    constraints:
      - total: x + y = 1
      - xlow: x >= 0
      - ylow: y >= 0
    candidate: {x: 1, y: 0}
  expect:
    active_set: [ylow]
    kkt: true
    multipliers: {total: -1, xlow: 0, ylow: 1}
    multipliers_unique: true
    verdict: "YES"
    global_optimum: true
  why: (1, 2) - (1, 1) + (0, -1) = 0, and on the feasible segment the objective is 1 + y; the optimal value rises by 1 per unit of the right-hand side although the multiplier is -1.

- id: report-convex-matrix-product
  problem: |
    variables:
      U: matrix(2, 3)
    minimize: sum(U @ U')
    candidate:
      U: [[1, 2, 3], [-1, -2, -3]]
  expect:
    objective: 0
    convex: true
    kkt: true
    verdict: "MAYBE"
    local_optimum: true
    global_optimum: true
  why: The objective is the sum over k of (U[1, k] + U[2, k])^2, convex and zero on a three-dimensional subspace through the candidate, so the minimum is global and not strict.
