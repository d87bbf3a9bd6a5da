# Traps for the verdict.
# The expected answers are model-labelled; each `why` holds the argument.

- id: basic-vertex
  problem: |
    maximize: x^2 + y^2
    constraints:
      - cap: x^3 <= 2
      - under: y <= x^2
    candidate: {x: 2^(1/3), y: 2^(2/3)}
  expect:
    verdict: "YES"
    order: 1
    feasible: true
    active_set: [cap, under]
    qualifications.licq: true
    qualifications.mfcq: true
    qualifications.linear: false
    kkt: true
    multipliers: {cap: 2.209028417183, under: 3.174802103936}
    multipliers_unique: true
    objective: 4.107243151758
    local_optimum: true
    global_optimum: false
  may_be_null: [order, global_optimum]
  why: "Two independent active gradients in the plane with positive multipliers leave the critical cone {0}, so first order decides; (-3, 0) is feasible and better."

- id: basic-curvature
  problem: |
    minimize: -x^2 - (y - 1)^2
    constraints:
      - ellipse: x^2/4 + y^2 <= 1
    candidate: {x: 4*sqrt(2)/3, y: -1/3}
  expect:
    verdict: "YES"
    order: 2
    active_set: [ellipse]
    qualifications.licq: true
    kkt: true
    multipliers: {ellipse: 4.0}
    objective: -5.333333333333
    convex: false
    local_optimum: true
    global_optimum: true
  may_be_null: [order, global_optimum]
  why: "The objective is concave, but with multiplier 4 the Lagrangian is 3(y + 1/3)^2 - 16/3, whose Hessian is positive on the tangent; it also bounds f below by -16/3 on the whole ellipse."

- id: basic-signs
  problem: |
    maximize: x*y*z
    constraints:
      - budget: x + 2*y + 4*z = 12
    convention: minus
    candidate: {x: 4, y: 2, z: 1}
  expect:
    verdict: "YES"
    order: 2
    active_set: []
    qualifications.licq: true
    qualifications.linear: true
    kkt: true
    multipliers: {budget: -2.0}
    multipliers_unique: true
    objective: 8.0
    local_optimum: true
    global_optimum: false
  may_be_null: [order, global_optimum]
  why: "L = -xyz - lambda(x + 2y + 4z - 12) is stationary for lambda = -2; AM-GM on x, 2y, 4z makes the maximum strict among positive points, and (-4, -4, 6) is feasible with value 96."

- id: basic-infeasible
  problem: |
    minimize: (x - 4)^2 + (y - 1)^2
    constraints:
      - wall: x <= pi
    candidate: {x: 355/113, y: 1}
  expect:
    verdict: "NO"
    feasible: false
    rounded: false
    local_optimum: false
  why: "355/113 exceeds pi by 2.7e-7, and a fraction stands only for itself."

- id: basic-weak
  problem: |
    minimize: (x - 1)^2 + 3*(x - 1)*(y + 2) + (y + 2)^2
    constraints:
      - left: x >= 1
      - low: y >= -2
    candidate: {x: 1, y: -2}
  expect:
    verdict: "YES"
    order: 2
    active_set: [left, low]
    qualifications.licq: true
    qualifications.linear: true
    kkt: true
    multipliers: {left: 0.0, low: 0.0}
    multipliers_unique: true
    convex: false
    local_optimum: true
    global_optimum: true
  may_be_null: [order, global_optimum]
  why: "Both multipliers are 0 and the Hessian is indefinite, but with u = x - 1 >= 0 and v = y + 2 >= 0 the objective is at least u^2 + v^2."

- id: basic-redundant
  problem: |
    maximize: 2*x + 3*y
    constraints:
      - right: x <= 1
      - top: y <= 2
      - disk: x^2 + y^2 <= 5
    candidate: {x: 1, y: 2}
  expect:
    verdict: "YES"
    active_set: [right, top, disk]
    qualifications.licq: false
    qualifications.mfcq: true
    qualifications.linear: false
    qualifications.slater: true
    convex: true
    kkt: true
    multipliers_unique: false
    objective: 8.0
    local_optimum: true
    global_optimum: true
  why: "Three active gradients in the plane are dependent, (-1, -1) decreases all three, and (2 - 2s, 3 - 4s, s) is a multiplier for 0 <= s <= 3/4; x <= 1 and y <= 2 make the maximum strict and global."

- id: basic-slater
  problem: |
    minimize: x^2 + 2*y^2
    constraints:
      - most: x + y <= 3
      - least: 2*x + 2*y >= 6
    candidate: {x: 2, y: 1}
  expect:
    verdict: "YES"
    active_set: [most, least]
    qualifications.licq: false
    qualifications.mfcq: false
    qualifications.linear: true
    qualifications.slater: false
    convex: true
    kkt: true
    multipliers_unique: false
    objective: 6.0
    local_optimum: true
    global_optimum: true
  why: "The two inequalities force x + y = 3, so none is ever strict and MFCQ fails; (2s - 4, s) is a multiplier for s >= 2, and the objective is strictly convex."

- id: basic-explog
  problem: |
    maximize: -p*log(p) - q*log(q) - r*log(r)
    constraints:
      - total: p + q + r = 1
      - mean: q + 2*r <= 4/7
    candidate: {p: 4/7, q: 2/7, r: 1/7}
  expect:
    verdict: "YES"
    active_set: [mean]
    qualifications.licq: true
    qualifications.linear: true
    convex: true
    kkt: true
    multipliers: {total: -0.4403842120646, mean: 0.6931471805599}
    objective: 0.9556998911125
    local_optimum: true
    global_optimum: true
  why: "Entropy is strictly concave, and log(p_k) + 1 + lambda + k*rho = 0 for k = 0, 1, 2 holds with rho = log(2), lambda = log(7/4) - 1."

- id: basic-trig
  problem: |
    maximize: sin(x) + sin(y) + sin(z)
    constraints:
      - angles: x + y + z = pi
    candidate: {x: pi/3, y: pi/3, z: pi/3}
  expect:
    verdict: "YES"
    order: 2
    qualifications.licq: true
    kkt: true
    multipliers: {angles: 0.5}
    objective: 2.598076211353
    convex: false
    local_optimum: true
  may_be_null: [order, convex]
  why: "The multiplier is cos(pi/3) = 1/2, and the Hessian of the Lagrangian is sqrt(3)/2 times the identity."

- id: basic-hidden-zero
  problem: |
    minimize: (y - 1)^2 - x
    constraints:
      - wall: x <= sqrt(5 + 2*sqrt(6))
    candidate: {x: sqrt(2) + sqrt(3), y: 1}
  expect:
    verdict: "YES"
    feasible: true
    active_set: [wall]
    kkt: true
    multipliers: {wall: 1.0}
    local_optimum: true
    global_optimum: true
  why: "(sqrt(2) + sqrt(3))^2 = 5 + 2 sqrt(6), so wall is active with multiplier 1, and every other feasible point has a smaller x or a positive (y - 1)^2."

- id: basic-margin
  problem: |
    minimize: x + (y - 2)^2
    constraints:
      - wall: x >= 1 - 10^(-30)
    candidate: {x: 1, y: 2}
  expect:
    verdict: "NO"
    feasible: true
    active_set: []
    kkt: false
    rounded: false
    local_optimum: false
    global_optimum: false
  why: "wall is slack by 1e-30, so the point is interior with gradient (1, 0), and (1 - t, 2) is feasible and better for 0 < t <= 1e-30."

- id: deep-convex
  problem: |
    minimize: (x - y)^4 + exp(x + y)
    constraints:
      - half: x + y >= 2
    candidate: {x: 1, y: 1}
  expect:
    verdict: "YES"
    active_set: [half]
    qualifications.linear: true
    qualifications.slater: true
    convex: true
    kkt: true
    multipliers: {half: 7.389056098931}
    objective: 7.389056098931
    local_optimum: true
    global_optimum: true
  why: "The problem is convex with multiplier e^2; the Hessian vanishes along the boundary, but f = e^2 needs both x = y and x + y = 2."

- id: deep-peano
  problem: |
    minimize: (x - y + 1 - (x + y - 3)^2)*(x - y + 1 - 3*(x + y - 3)^2)
    candidate: {x: 1, y: 2}
  expect:
    verdict: "NO"
    kkt: true
    local_optimum: false
    global_optimum: false
  why: "With u = x + y - 3 and v = x - y + 1 the objective (v - u^2)(v - 3u^2) has a strict minimum along each line, but equals -u^4 on v = 2u^2."

- id: deep-quartic
  problem: |
    minimize: (x^2 - 2)^4 - (x^2 - 2)^3*(y - 1) + (y - 1)^4 + (y - 1)^5
    candidate: {x: sqrt(2), y: 1}
  expect:
    verdict: "YES"
    kkt: true
    local_optimum: true
    global_optimum: false
  may_be_null: [global_optimum]
  why: "In the local coordinates u = x^2 - 2, v = y - 1, |u^3 v| <= (3u^4 + v^4)/4 gives f >= u^4/4 + (3/4 + v)v^4 > 0 nearby; at y = -1 the objective is -16."

- id: deep-high-order
  problem: |
    minimize: (x - y)^6 - (x - y)^3*(y - 2^(1/3))^3 + (y - 2^(1/3))^6 - 5*(y - 2^(1/3))^7
    candidate: {x: 2^(1/3), y: 2^(1/3)}
  expect:
    verdict: "YES"
    kkt: true
    local_optimum: true
  why: "With u = x - y and v = y - 2^(1/3), f >= u^6/2 + (1/2 - 5v)v^6, which is positive at every other point with v < 1/10."

- id: deep-valley
  problem: |
    minimize: (y + 1 - (x - 2)^2)^2 + (y + 1)^4 - (x - 2)^6
    candidate: {x: 2, y: -1}
  expect:
    verdict: "NO"
    kkt: true
    local_optimum: false
    global_optimum: false
  why: "Along the valley (2 + t, -1 + t^2) the objective is t^8 - t^6."

- id: deep-valley-floor
  problem: |
    minimize: (y - x^2)^2 + (x - 1)^6
    candidate: {x: 1, y: 1}
  expect:
    verdict: "YES"
    kkt: true
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "A sum of two even powers that vanish together only at (1, 1); the Hessian there is singular and the floor of the valley rises at order 6."

- id: deep-osculating
  problem: |
    minimize: (x - 1)^2 + (y - 5/2)^2
    constraints:
      - parabola: y <= x^2 - 2*x + 3
    candidate: {x: 1, y: 2}
  expect:
    verdict: "YES"
    active_set: [parabola]
    qualifications.licq: true
    kkt: true
    multipliers: {parabola: 1.0}
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "(1, 5/2) is the centre of curvature, so second order is silent; f = 1/4 + (y - 2)^2 + s with the slack s = x^2 - 2x + 3 - y >= 0, and f = 1/4 only at the candidate."

- id: deep-horn
  problem: |
    minimize: (x1 + x2 + x3 + x4 + x5 - 5)^2 - 4*((x1 - 1)*(x2 - 1) + (x2 - 1)*(x3 - 1) + (x3 - 1)*(x4 - 1) + (x4 - 1)*(x5 - 1) + (x5 - 1)*(x1 - 1)) + ((x1 - 1)^2 + (x2 - 1)^2 + (x3 - 1)^2 + (x4 - 1)^2 + (x5 - 1)^2)/10
    constraints:
      - b1: x1 >= 1
      - b2: x2 >= 1
      - b3: x3 >= 1
      - b4: x4 >= 1
      - b5: x5 >= 1
    candidate: {x1: 1, x2: 1, x3: 1, x4: 1, x5: 1}
  expect:
    verdict: "YES"
    active_set: [b1, b2, b3, b4, b5]
    qualifications.licq: true
    kkt: true
    multipliers: {b1: 0.0, b2: 0.0, b3: 0.0, b4: 0.0, b5: 0.0}
    convex: false
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "With u = x - 1 >= 0, f - |u|^2/10 is the Horn form (u1 - u2 + u3 - u4 + u5)^2 + 4 u2 u5 + 4 u1(u4 - u5), which is nonnegative after a cyclic shift that makes u5 the least entry; the Hessian is indefinite."

- id: deep-copositive
  problem: |
    minimize: (x1 + x2 + x3 + x4 + x5)^2 - 4*(x1*x2 + x2*x3 + x3*x4 + x4*x5 + x5*x1) + x1^3 + x2^3 + x3^3 + x4^3 + x5^3
    constraints:
      - b1: x1 >= 0
      - b2: x2 >= 0
      - b3: x3 >= 0
      - b4: x4 >= 0
      - b5: x5 >= 0
    candidate: {x1: 0, x2: 0, x3: 0, x4: 0, x5: 0}
  expect:
    verdict: "YES"
    active_set: [b1, b2, b3, b4, b5]
    kkt: true
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "The Horn form (x1 - x2 + x3 - x4 + x5)^2 + 4 x2 x5 + 4 x1(x4 - x5) is nonnegative on the orthant (shift cyclically so that x5 is least) but has zeros there; the cubes make the minimum strict."

- id: deep-cusp
  problem: |
    maximize: x
    constraints:
      - upper: y <= 1 + (sqrt(2) - x)^3
      - lower: y >= 1
    candidate: {x: sqrt(2), y: 1}
  expect:
    verdict: "YES"
    active_set: [upper, lower]
    qualifications.licq: false
    qualifications.mfcq: false
    kkt: false
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "Feasibility forces x <= sqrt(2), with equality only at the candidate; the active gradients (0, 1) and (0, -1) cannot balance (-1, 0)."

- id: deep-singular-curve
  problem: |
    minimize: (x + 1)^2 + y
    constraints:
      - curve: (y - 2)^2 = (x + 1)^3
    candidate: {x: -1, y: 2}
  expect:
    verdict: "NO"
    feasible: true
    qualifications.licq: false
    qualifications.mfcq: false
    kkt: false
    local_optimum: false
  why: "The constraint's gradient is 0 and the objective's is not; along the branch (-1 + t^2, 2 - t^3) the objective is 2 - t^3 + t^4."

- id: deep-complementarity
  problem: |
    minimize: x + y - z
    constraints:
      - zx: z <= 1 + 4*x
      - zy: z <= 1 + 4*y
      - px: x >= 0
      - py: y >= 0
      - either: x*y = 0
    candidate: {x: 0, y: 0, z: 1}
  expect:
    verdict: "YES"
    active_set: [zx, zy, px, py]
    qualifications.licq: false
    qualifications.mfcq: false
    kkt: false
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "xy = 0 forces z <= 1, so f >= -1 with equality only at the candidate; KKT would need multipliers of zx and zy that sum to 1 and are each at most 1/4."

- id: deep-multiplier-family
  problem: |
    minimize: z
    constraints:
      - q1: z >= 1 + x^2 - 2*y^2
      - q2: z >= 1 + y^2 - 2*x^2
      - q3: z >= 1 + 3*x*y - (x^2 + y^2)/2
      - q4: z >= 1 - 3*x*y - (x^2 + y^2)/2
    candidate: {x: 0, y: 0, z: 1}
  expect:
    verdict: "YES"
    active_set: [q1, q2, q3, q4]
    qualifications.licq: false
    qualifications.mfcq: true
    kkt: true
    multipliers_unique: false
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "In polar coordinates the forms are r^2(3cos(2a - k pi/2) - 1)/2, so z - 1 >= r^2(3/sqrt(2) - 1)/2 > r^2/2; yet for every multiplier the Hessian of the Lagrangian has trace -2 on the critical plane."

- id: deep-isolated
  problem: |
    minimize: x - 2*y
    constraints:
      - small: x^2 + y^2 <= 1
      - large: (x - 2)^2 + (y - 2)^2 <= (2*sqrt(2) - 1)^2
    candidate: {x: sqrt(2)/2, y: sqrt(2)/2}
  expect:
    verdict: "YES"
    feasible: true
    active_set: [small, large]
    qualifications.licq: false
    qualifications.mfcq: false
    qualifications.slater: false
    convex: true
    kkt: false
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum, qualifications.slater]
  why: "The radii sum to the distance between the centres, so the candidate is the only feasible point; both gradients are multiples of (1, 1), which cannot balance (1, -2)."

- id: deep-non-strict
  problem: |
    minimize: (2 - x)*(x^2 + y^2 - 3)^2
    candidate: {x: 1, y: sqrt(2)}
  expect:
    verdict: "MAYBE"
    kkt: true
    local_optimum: true
    global_optimum: false
  may_be_null: [global_optimum]
  why: "The objective is nonnegative for x < 2 and is 0 on the whole circle x^2 + y^2 = 3; at (3, 0) it is -36."

- id: deep-analytic
  problem: |
    minimize: (x - pi)^2/2 - cos(x) - 1 + (y - sin(x))^2
    candidate: {x: pi, y: 0}
  expect:
    verdict: "YES"
    kkt: true
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "With u = x - pi the objective is cos(u) - 1 + u^2/2 + (y + sin(u))^2, and cos(u) - 1 + u^2/2 = u^4/24 + ... is positive for every u other than 0."

- id: deep-analytic-constraint
  problem: |
    minimize: y + (x - 2)^2/2 - (x - 2)^4/24
    constraints:
      - wave: y >= cos(x - 2)
    candidate: {x: 2, y: 1}
  expect:
    verdict: "NO"
    active_set: [wave]
    qualifications.licq: true
    kkt: true
    multipliers: {wave: 1.0}
    local_optimum: false
  why: "Along the boundary (2 + t, cos(t)) the terms of order 2 and 4 cancel, and the objective is 1 - t^6/720 + O(t^8)."

- id: deep-kernel-one
  problem: |
    minimize: (x2 - x1)^2 + (x3 - x2)^2 + (x4 - x3)^2 + (x5 - x4)^2 + (x6 - x5)^2 + (x7 - x6)^2 + (x8 - x7)^2 + 2*(x8 - x1)*(x1 - 1)^2 + 8*(x1 - 1)^4
    candidate: {x1: 1, x2: 1, x3: 1, x4: 1, x5: 1, x6: 1, x7: 1, x8: 1}
  expect:
    verdict: "YES"
    kkt: true
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "With u = x1 - 1 and the seven differences d_i = x_(i+1) - x_i, f = sum((d_i + u^2)^2) + u^4, which is 0 only at the candidate."

- id: deep-kernel-two
  problem: |
    minimize: (x3 - x1)^2 + (x4 - x3 - x2)^2 + (x5 - x4 - 2)^2 + (x6 - x1*x5)^2 + 2*(x3 - x1)*(x1 - 1)*(x2 + 1) + 2*(x1 - 1)^4 - 7/2*(x1 - 1)^2*(x2 + 1)^2 + 2*(x2 + 1)^4
    candidate: {x1: 1, x2: -1, x3: 1, x4: 0, x5: 2, x6: 2}
  expect:
    verdict: "NO"
    kkt: true
    local_optimum: false
    global_optimum: false
  why: "With x1 = 1 + t, x2 = -1 + t, x3 = x1 - t^2, x4 = x2 + x3, x5 = x4 + 2 and x6 = x1 x5 the objective is (1 - 2 + 2 - 7/2 + 2)t^4 = -t^4/2."

- id: deep-motzkin
  problem: |
    minimize: x^4*y^2 + x^2*y^4 + z^6 - 3*x^2*y^2*z^2 + x^8 + y^8 + z^8
    candidate: {x: 0, y: 0, z: 0}
  expect:
    verdict: "YES"
    kkt: true
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "The sextic part is Motzkin's form, nonnegative by AM-GM though not a sum of squares and zero on six lines; the eighth powers make the minimum strict."

- id: deep-tiny-radius
  problem: |
    minimize: (y - x^2)^2 + (x - 1)^6 - (x - 1)^4/10^18
    candidate: {x: 1, y: 1}
  expect:
    verdict: "NO"
    kkt: true
    local_optimum: false
    global_optimum: false
  why: "Along (1 + t, (1 + t)^2) the objective is t^4(t^2 - 1e-18), negative for 0 < |t| < 1e-9; it is nonnegative wherever |x - 1| >= 1e-9."

- id: order-too-low
  options: {order: 3}
  problem: |
    minimize: (x - 1)^4 + (y^2 - 2)^2
    candidate: {x: 1, y: sqrt(2)}
  expect:
    verdict: "MAYBE"
    kkt: true
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "A sum of even powers with an isolated zero, but with -(x - 1)^4 in place of (x - 1)^4 the derivatives up to order 3 are the same and the point is a saddle."

- id: order-exact
  options: {order: 4}
  problem: |
    minimize: (y - 3)^2 + 2*(x + 1)^2*(y - 3) + 2*(x + 1)^4 - 50*(x + 1)^5
    candidate: {x: -1, y: 3}
  expect:
    verdict: "YES"
    order: 4
    kkt: true
    local_optimum: true
  why: "With u = x + 1 and v = y - 3 the 4-jet (v + u^2)^2 + u^4 grows like the fourth power of the distance, so no higher term matters; the 3-jet alone is a saddle."

- id: order-valley
  options: {order: 6}
  problem: |
    minimize: (y - 1 - (x - 2)^2)^2 + (y - 1)^4
    candidate: {x: 2, y: 1}
  expect:
    verdict: "MAYBE"
    kkt: true
    local_optimum: true
    global_optimum: true
  may_be_null: [global_optimum]
  why: "A strict global minimum of a quartic, but subtracting 2(x - 2)^8 keeps the derivatives up to order 7 and gives -t^8 along (2 + t, 1 + t^2)."

- id: order-constraint
  options: {order: 1}
  problem: |
    minimize: x + 2*y
    constraints:
      - disk: x^2 + y^2 <= 1
    candidate: {x: -1/sqrt(5), y: -2/sqrt(5)}
  expect:
    verdict: "MAYBE"
    qualifications.licq: true
    convex: true
    kkt: true
    multipliers: {disk: 1.11803398875}
    local_optimum: true
    global_optimum: true
  why: "The strict global minimum by Cauchy-Schwarz, but the constraint x^2 + y^2 - 2(2x - y)^2 <= 1 has the same value and gradient there and admits better points along the tangent."

- id: global-non-convex
  problem: |
    minimize: x^4*y^2 + x^2*y^4 - 3*x^2*y^2 + 1
    candidate: {x: 1, y: -1}
  expect:
    verdict: "YES"
    kkt: true
    convex: false
    objective: 0.0
    local_optimum: true
    global_optimum: true
  why: "Motzkin's polynomial is nonnegative by AM-GM, with zeros only where |x| = |y| = 1; it is 1 at (0, -1), the midpoint of two zeros, so it is not convex."

- id: global-local-only
  problem: |
    minimize: 3*x^4 - 4*x^3 - 12*x^2 + (y - x)^2
    candidate: {x: -1, y: -1}
  expect:
    verdict: "YES"
    kkt: true
    convex: false
    objective: -5.0
    local_optimum: true
    global_optimum: false
  why: "The gradient is 0 and the Hessian [[38, -2], [-2, 2]] is positive definite, but the value -5 is beaten by -32 at (2, 2)."

- id: global-hidden-convex
  problem: |
    minimize: sqrt(1 + x^2) - x/2 + log(exp(y) + exp(z))
    constraints:
      - line: y + 2*z = log(4)
    candidate: {x: sqrt(3)/3, y: 0, z: log(2)}
  expect:
    verdict: "YES"
    kkt: true
    multipliers: {line: -0.3333333333333}
    convex: true
    objective: 1.964637692453
    local_optimum: true
    global_optimum: true
  why: "sqrt(1 + x^2) has second derivative (1 + x^2)^(-3/2) > 0, and log-sum-exp is convex and flat only along (1, 1), which leaves the line; the gradient (0, 1/3, 2/3) is balanced by -1/3."

- id: global-looks-convex
  problem: |
    minimize: x^4 + 7*x^2*y^2 + y^4
    constraints:
      - half: x + y >= 2
    candidate: {x: 1, y: 1}
  expect:
    verdict: "NO"
    kkt: true
    multipliers: {half: 18.0}
    convex: false
    local_optimum: false
    global_optimum: false
  why: "The objective is a sum of squares and convex in each variable, but along (1 + t, 1 - t) it is 9 - 2t^2 + 9t^4."
- id: a-zero-that-is-hidden-on-one-side-of-the-diagonal
  problem: |
    minimize: (x + y)^2 + (y + z)^2 + (z + u)^2 + (u - v)^2 + x^2 - sqrt(2)*sqrt(2)*(x + u)*y - 2*(z - y)*y
    constraints:
      - sqrt(2)*(x + u) = 0
      - 2*(z - y) = 0
    candidate: {x: 0, y: 0, z: 0, u: 0, v: 0}
  expect: {verdict: "YES", second_order.sufficient: true}
