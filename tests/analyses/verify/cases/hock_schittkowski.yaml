# From W. Hock and K. Schittkowski, "Test Examples for Nonlinear Programming Codes", Lecture Notes in Economics
# and Mathematical Systems 187, Springer, 1981. Problem data, starting points and the published values f* follow
# two public transcriptions: the AMPL models in ampl/global-optimization and the CUTEst problems in
# GrattonToint/S2MPJ.
#
# hsNN is the solution, exact or to 10 significant digits, and hsNN-start the published starting point. The other
# expected answers are model-labelled, and describe the point that the candidate stands for.

- id: hs01
  problem: |
    name: Hock-Schittkowski 1
    minimize: 100*(x2 - x1^2)^2 + (1 - x1)^2
    constraints:
      - x2 >= -1.5
    candidate: {x1: 1, x2: 1}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: 0.0
    multipliers: {c1: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 1: f* = 0. LICQ holds and the reduced Hessian (dimension 2) is positive definite."

- id: hs01-start
  problem: |
    name: Hock-Schittkowski 1, starting point
    minimize: 100*(x2 - x1^2)^2 + (1 - x1)^2
    constraints:
      - x2 >= -1.5
    candidate: {x1: -2, x2: 1}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: false
    objective: 909.0
    verdict: "NO"
  why: "Hock and Schittkowski (1981), problem 1: the published starting point is feasible and LICQ holds, but no constraint is active and grad f is not zero (least-squares residual 2.4e+3 in the largest entry)."

- id: hs07
  problem: |
    name: Hock-Schittkowski 7
    minimize: log(1 + x1^2) - x2
    constraints:
      - (1 + x1^2)^2 + x2^2 - 4 = 0
    candidate: {x1: 0.000000000, x2: 1.732050808}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: -1.7320508075689
    multipliers: {c1: 0.28867513459481}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 7: f* = -sqrt(3). LICQ holds and the reduced Hessian (dimension 1) is positive definite."

- id: hs13
  problem: |
    name: Hock-Schittkowski 13
    minimize: (x1 - 2)^2 + x2^2
    constraints:
      - (1 - x1)^3 - x2 >= 0
      - x1 >= 0
      - x2 >= 0
    candidate: {x1: 1, x2: 0}
  expect:
    feasible: true
    active_set: [c1, c3]
    qualifications.licq: false
    kkt: false
    objective: 1.0
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 13: f* = 1. The feasible set ends in a cusp: the active gradients are (0, 1) and (0, -1) while grad f = (-2, 0), so no multipliers exist. Yet 0 <= x2 <= (1 - x1)^3 forces x1 <= 1, so f >= 1 with equality only at (1, 0)."

- id: hs13-start
  problem: |
    name: Hock-Schittkowski 13, starting point
    minimize: (x1 - 2)^2 + x2^2
    constraints:
      - (1 - x1)^3 - x2 >= 0
      - x1 >= 0
      - x2 >= 0
    candidate: {x1: -2, x2: -2}
  expect:
    feasible: false
    kkt: false
    verdict: "NO"
  may_be_null: [kkt]
  why: "Hock and Schittkowski (1981), problem 13: the published starting point violates c2 by 2 and c3 by 2."

- id: hs19
  problem: |
    name: Hock-Schittkowski 19
    minimize: (x1 - 10)^3 + (x2 - 20)^3
    constraints:
      - (x1 - 5)^2 + (x2 - 5)^2 >= 100
      - (x2 - 5)^2 + (x1 - 6)^2 <= 82.81
      - 13 <= x1 <= 100
      - 0 <= x2 <= 100
    candidate: {x1: 14.09500000, x2: 0.8429607892}
  expect:
    feasible: true
    active_set: [c1, c2]
    qualifications.licq: true
    kkt: true
    objective: -6961.8138755801
    multipliers: {c1: 1097.1189367884, c2: 1229.5420867931, c3.lower: 0.0, c3.upper: 0.0, c4.lower: 0.0, c4.upper: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 19: f* = -6961.81381; the refined value is -6961.81387558. LICQ holds and the critical cone is {0}."

- id: hs27
  problem: |
    name: Hock-Schittkowski 27
    minimize: 0.01*(x1 - 1)^2 + (x2 - x1^2)^2
    constraints:
      - eq1: x1 + x3^2 + 1 = 0
    candidate: {x1: -1, x2: 1, x3: 0}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: 0.04
    multipliers: {eq1: 0.04}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 27: f* = 0.04. LICQ holds and the reduced Hessian (dimension 2) is positive definite."

- id: hs33
  problem: |
    name: Hock-Schittkowski 33
    minimize: (x1 - 1)*(x1 - 2)*(x1 - 3) + x3
    constraints:
      - g1: x3^2 - x2^2 - x1^2 >= 0
      - g2: x1^2 + x2^2 + x3^2 >= 4
      - b1: x1 >= 0
      - b2: x2 >= 0
      - b3: 0 <= x3 <= 5
    candidate: {x1: 0.000000000, x2: 1.414213562, x3: 1.414213562}
  expect:
    feasible: true
    active_set: [g1, g2, b1]
    qualifications.licq: true
    kkt: true
    objective: -4.5857864376269
    multipliers: {g1: 0.17677669529664, g2: 0.17677669529664, b1: 11.0, b2: 0.0, b3.lower: 0.0, b3.upper: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 33: f* = sqrt(2) - 6. LICQ holds and the critical cone is {0}."

- id: hs33-saddle
  problem: |
    name: Hock-Schittkowski 33, another KKT point
    minimize: (x1 - 1)*(x1 - 2)*(x1 - 3) + x3
    constraints:
      - g1: x3^2 - x2^2 - x1^2 >= 0
      - g2: x1^2 + x2^2 + x3^2 >= 4
      - b1: x1 >= 0
      - b2: x2 >= 0
      - b3: 0 <= x3 <= 5
    candidate: {x1: 0, x2: 0, x3: 2}
  expect:
    feasible: true
    active_set: [g2, b1, b2]
    qualifications.licq: true
    kkt: true
    objective: -4.0
    multipliers: {g1: 0.0, g2: 0.25, b1: 11.0, b2: 0.0, b3.lower: 0.0, b3.upper: 0.0}
    verdict: "NO"
  why: "Hock and Schittkowski (1981), problem 33: f* = sqrt(2) - 6, but the CUTEst copy lists -4, the value at this KKT point. It is not a local minimum: on the feasible curve (0, t, sqrt(4 - t^2)), t >= 0 small, f = sqrt(4 - t^2) - 6 < -4 for t > 0."

- id: hs39
  problem: |
    name: Hock-Schittkowski 39
    minimize: -x1
    constraints:
      - eq1: x2 - x1^3 - x3^2 = 0
      - eq2: x1^2 - x2 - x4^2 = 0
    candidate: {x1: 1, x2: 1, x3: 0, x4: 0}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: -1.0
    multipliers: {eq1: -1.0, eq2: -1.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 39: f* = -1. LICQ holds and the reduced Hessian (dimension 2) is positive definite."

- id: hs45-origin
  problem: |
    name: Hock-Schittkowski 45, another KKT point
    minimize: 2 - x1*x2*x3*x4*x5/120
    constraints:
      - b1: 0 <= x1 <= 1
      - b2: 0 <= x2 <= 2
      - b3: 0 <= x3 <= 3
      - b4: 0 <= x4 <= 4
      - b5: 0 <= x5 <= 5
    candidate: {x1: 0, x2: 0, x3: 0, x4: 0, x5: 0}
  expect:
    feasible: true
    active_set: [b1.lower, b2.lower, b3.lower, b4.lower, b5.lower]
    qualifications.licq: true
    kkt: true
    objective: 2.0
    multipliers: {b1.lower: 0.0, b1.upper: 0.0, b2.lower: 0.0, b2.upper: 0.0, b3.lower: 0.0, b3.upper: 0.0, b4.lower: 0.0, b4.upper: 0.0, b5.lower: 0.0, b5.upper: 0.0}
    verdict: "NO"
  why: "Hock and Schittkowski (1981), problem 45: f* = 1. The AMPL copy starts at the origin, a KKT point where all derivatives of orders 1 to 4 vanish; on the feasible ray x = (t, t, t, t, t), f = 2 - t^5/120."

- id: hs49
  problem: |
    name: Hock-Schittkowski 49
    minimize: (x1 - x2)^2 + (x3 - 1)^2 + (x4 - 1)^4 + (x5 - 1)^6
    constraints:
      - x1 + x2 + x3 + 4*x4 = 7
      - x3 + 5*x5 = 6
    candidate: {x1: 1, x2: 1, x3: 1, x4: 1, x5: 1}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: 0.0
    multipliers: {c1: 0.0, c2: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 49: f* = 0. The reduced Hessian is singular. f >= 0, and f = 0 needs x3 = x4 = x5 = 1 and x1 = x2; the first constraint then gives x1 = x2 = 1."

- id: hs55
  problem: |
    name: Hock-Schittkowski 55
    minimize: x1 + 2*x2 + 4*x5 + exp(x1*x4)
    constraints:
      - x1 + 2*x2 + 5*x5 = 6
      - x1 + x2 + x3 = 3
      - x4 + x5 + x6 = 2
      - x1 + x4 = 1
      - x2 + x5 = 2
      - x3 + x6 = 2
      - 0 <= x1 <= 1
      - x2 >= 0
      - x3 >= 0
      - 0 <= x4 <= 1
      - x5 >= 0
      - x6 >= 0
    candidate: {x1: 0, x2: 4/3, x3: 5/3, x4: 1, x5: 2/3, x6: 1/3}
  expect:
    feasible: true
    active_set: [c7.lower, c10.upper]
    qualifications.licq: false
    kkt: true
    objective: 6.3333333333333
    multipliers_unique: false
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 55: f* = 19/3. The six equalities have rank 5, so the multipliers are not unique. The feasible set is a segment, x1 = t in [0, 1], on which f = 16/3 + t/3 + exp(t - t^2), with slope 4/3 at t = 0."

- id: hs63
  problem: |
    name: Hock-Schittkowski 63
    minimize: 1000 - x1^2 - 2*x2^2 - x3^2 - x1*x2 - x1*x3
    constraints:
      - eq1: 8*x1 + 14*x2 + 7*x3 = 56
      - eq2: x1^2 + x2^2 + x3^2 = 25
      - b1: x1 >= 0
      - b2: x2 >= 0
      - b3: x3 >= 0
    candidate: {x1: 3.512121342, x2: 0.2169879415, x3: 3.552171155}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: 961.71517213005
    multipliers: {eq1: 0.27493710206563, eq2: 1.2234635604844, b1: 0.0, b2: 0.0, b3: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 63: f* = 961.7151721. LICQ holds and the reduced Hessian (dimension 1) is positive definite."

- id: hs71-start
  problem: |
    name: Hock-Schittkowski 71, starting point
    minimize: x1*x4*(x1 + x2 + x3) + x3
    constraints:
      - x1*x2*x3*x4 >= 25
      - x1^2 + x2^2 + x3^2 + x4^2 = 40
      - 1 <= x1 <= 5
      - 1 <= x2 <= 5
      - 1 <= x3 <= 5
      - 1 <= x4 <= 5
    candidate: {x1: 1, x2: 5, x3: 5, x4: 1}
  expect:
    feasible: false
    kkt: false
    verdict: "NO"
  may_be_null: [kkt]
  why: "Hock and Schittkowski (1981), problem 71: the published starting point violates c2 by 12."

- id: hs73
  problem: |
    name: Hock-Schittkowski 73
    minimize: 24.55*x1 + 26.75*x2 + 39*x3 + 40.50*x4
    constraints:
      - 2.3*x1 + 5.6*x2 + 11.1*x3 + 1.3*x4 >= 5
      - 12*x1 + 11.9*x2 + 41.8*x3 + 52.1*x4 - 1.645*sqrt(0.28*x1^2 + 0.19*x2^2 + 20.5*x3^2 + 0.62*x4^2) >= 21
      - x1 + x2 + x3 + x4 = 1
      - x1 >= 0
      - x2 >= 0
      - x3 >= 0
      - x4 >= 0
    candidate: {x1: 0.6355215686, x2: 0.000000000, x3: 0.3127018808, x4: 0.05177655061}
  expect:
    feasible: true
    active_set: [c1, c2, c5]
    qualifications.licq: true
    kkt: true
    objective: 29.894378159143
    multipliers: {c1: 0.58035508345139, c2: 0.41054108085875, c3: -18.371240043853, c4: 0.0, c5: 0.2433326266004, c6: 0.0, c7: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 73: f* = 29.894378. LICQ holds and the critical cone is {0}."

- id: hs77
  problem: |
    name: Hock-Schittkowski 77
    minimize: (x1 - 1)^2 + (x1 - x2)^2 + (x3 - 1)^2 + (x4 - 1)^4 + (x5 - 1)^6
    constraints:
      - x1^2*x4 + sin(x4 - x5) = 2*sqrt(2)
      - x2 + x3^4*x4^2 = 8 + sqrt(2)
    candidate: {x1: 1.166172190, x2: 1.182111389, x3: 1.380257043, x4: 1.506036274, x5: 0.6109201960}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: 0.24150512879018
    multipliers: {c1: -0.08553959704282, c2: -0.031878398186812}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 77: f* = 0.24150513. LICQ holds and the reduced Hessian (dimension 3) is positive definite."

- id: hs81
  problem: |
    name: Hock-Schittkowski 81
    minimize: exp(x1*x2*x3*x4*x5) - 0.5*(x1^3 + x2^3 + 1)^2
    constraints:
      - eq1: x1^2 + x2^2 + x3^2 + x4^2 + x5^2 = 10
      - eq2: x2*x3 - 5*x4*x5 = 0
      - eq3: x1^3 + x2^3 + 1 = 0
      - b1: -2.3 <= x1 <= 2.3
      - b2: -2.3 <= x2 <= 2.3
      - b3: -3.2 <= x3 <= 3.2
      - b4: -3.2 <= x4 <= 3.2
      - b5: -3.2 <= x5 <= 3.2
    candidate: {x1: -1.717143570, x2: 1.595709690, x3: 1.827245753, x4: -0.7636430782, x5: -0.7636430782}
  expect:
    feasible: true
    active_set: []
    qualifications.licq: true
    kkt: true
    objective: 0.053949847770272
    multipliers: {eq1: 0.040162744649309, eq2: -0.037957774396374, eq3: 0.0052226433314101, b1.lower: 0.0, b1.upper: 0.0, b2.lower: 0.0, b2.upper: 0.0, b3.lower: 0.0, b3.upper: 0.0, b4.lower: 0.0, b4.upper: 0.0, b5.lower: 0.0, b5.upper: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 81: f* = 0.0539498478. LICQ holds and the reduced Hessian (dimension 2) is positive definite."

- id: hs83
  problem: |
    name: Hock-Schittkowski 83
    minimize: 5.3578547*x3^2 + 0.8356891*x1*x5 + 37.293239*x1 - 40792.141
    constraints:
      - 0 <= 85.334407 + 0.0056858*x2*x5 + 0.0006262*x1*x4 - 0.0022053*x3*x5 <= 92
      - 90 <= 80.51249 + 0.0071317*x2*x5 + 0.0029955*x1*x2 + 0.0021813*x3^2 <= 110
      - 20 <= 9.300961 + 0.0047026*x3*x5 + 0.0012547*x1*x3 + 0.0019085*x3*x4 <= 25
      - 78 <= x1 <= 102
      - 33 <= x2 <= 45
      - 27 <= x3 <= 45
      - 27 <= x4 <= 45
      - 27 <= x5 <= 45
    candidate: {x1: 78, x2: 33, x3: 29.99525603, x4: 45, x5: 36.77581291}
  expect:
    feasible: true
    active_set: [c1.upper, c3.lower, c4.lower, c5.lower, c7.upper]
    qualifications.licq: true
    kkt: true
    objective: -30665.538671783
    multipliers: {c1.lower: 0.0, c1.upper: 403.26887953632, c2.lower: 0.0, c2.upper: 0.0, c3.lower: 809.42503345642, c3.upper: 0.0, c4.lower: 48.927348973082, c4.upper: 0.0, c5.lower: 84.323489247685, c5.upper: 0.0, c6.lower: 0.0, c6.upper: 0.0, c7.lower: 0.0, c7.upper: 26.639198012963, c8.lower: 0.0, c8.upper: 0.0}
    verdict: "YES"
  why: "Hock and Schittkowski (1981), problem 83: f* = -30665.53867. LICQ holds and the critical cone is {0}."
