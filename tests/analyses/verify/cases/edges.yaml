# Kinks and edges of the domain, where an answer may be missing but never false.
# The expected answers are model-labelled.

- id: abs-minimum
  problem: |
    minimize: abs(x) + y^2
    candidate: {x: 0, y: 0}
  expect:
    feasible: true
    local_optimum: true
    global_optimum: true
    convex: true
    kkt: true
  may_be_null: [kkt]
  why: "0 is a subgradient."

- id: abs-outweighed
  problem: |
    minimize: abs(x) + 2*x
    candidate: {x: 0}
  expect:
    kkt: false
    local_optimum: false
    global_optimum: false
    convex: true
  may_be_null: [kkt, local_optimum, global_optimum]
  why: "It is x for x < 0."

- id: concave-kink
  problem: |
    minimize: -abs(x)
    candidate: {x: 0}
  expect:
    kkt: null
    local_optimum: false
    convex: false
  may_be_null: [local_optimum, convex]
  why: "KKT has no meaning at a kink that is not convex."

- id: away-from-the-kink
  problem: |
    minimize: abs(x) + (x - 2)^2
    candidate: {x: 3/2}
  expect:
    verdict: "YES"
    kkt: true
    global_optimum: true
  why: "Nearby it is x + (x - 2)^2."

- id: kink-in-an-active-constraint
  problem: |
    minimize: y
    constraints:
      - y >= abs(x)
    candidate: {x: 0, y: 0}
  expect:
    active_set: [c1]
    qualifications: {licq: null, mfcq: null}
    linearized_cone: null
    local_optimum: true
  may_be_null: [local_optimum]
  why: "The constraint has no gradient."

- id: kink-in-an-inactive-constraint
  problem: |
    minimize: x^2 + y^2
    constraints:
      - abs(x) + abs(y) <= 1
    candidate: {x: 0, y: 0}
  expect:
    verdict: "YES"
    kkt: true
    qualifications.licq: true
  why: "The kink plays no part."

- id: edge-with-a-slope
  problem: |
    minimize: x + x^(3/2)
    candidate: {x: 0}
  expect:
    feasible: true
    local_optimum: true
    global_optimum: true
  may_be_null: [local_optimum, global_optimum]
  why: "The slope is 1, but the domain ends at 0."

- id: edge-of-entropy
  problem: |
    minimize: x*log(x)
    candidate: {x: 0}
  expect:
    feasible: true
    objective: 0
    local_optimum: false
  may_be_null: [local_optimum]
  why: "x log x is 0 at 0 and negative just beside it."

- id: edge-of-a-root
  problem: |
    minimize: -sqrt(x)
    candidate: {x: 0}
  expect:
    feasible: true
    local_optimum: false
  may_be_null: [local_optimum]
  why: "It falls at once."

- id: log-at-zero
  problem: |
    minimize: x - log(x)
    candidate: {x: 0}
  expect:
    feasible: false
    verdict: "NO"
    objective: null
  why: "The domain is open."

- id: cancelled-quotient
  problem: |
    minimize: x/x + x^2
    candidate: {x: 0}
  expect:
    feasible: false
    verdict: "NO"
  why: "The domain comes from the expression as typed."

- id: strict-inequality
  problem: |
    minimize: x
    constraints:
      - x > 0
    candidate: {x: 0}
  expect:
    feasible: false
    verdict: "NO"
  why: "It bounds the domain."

- id: pole-between-branches
  problem: |
    minimize: x^2 + 1/x^2
    candidate: {x: 1}
  expect:
    verdict: "YES"
    convex: false
  why: "The domain is not convex."

- id: better-on-the-other-branch
  problem: |
    minimize: x + 1/x
    candidate: {x: 1}
  expect:
    verdict: "YES"
    global_optimum: false
  may_be_null: [global_optimum]
  why: "It is -2 at x = -1."
- id: entropy-of-a-logarithm
  problem: |
    minimize: x
    constraints: log(x)*log(log(x)) <= 1
    candidate: {x: 1}
  expect: {feasible: true, verdict: "YES"}
  why: With u = log(x) the product is u*log(u), which is defined at u = 0.
- id: hidden-zero-as-a-weight
  problem: |
    minimize: x^4 - x^5 + y^2
    constraints: x + (sqrt(2)*sqrt(3) - sqrt(6))*y^2 <= 2
    candidate: {x: 0, y: 0}
  expect: {verdict: "YES", global_optimum: false}
  why: The weight is 0, and bounds are not carried through it. At x = 2 the objective is -16.
- id: violated-equality-qualifies-nothing
  problem: |
    minimize: x
    constraints: x^2 = 1
    candidate: {x: 0}
  expect: {feasible: false, qualifications.licq: null, qualifications.linear: null}
  why: The equality is not affine and its gradient is 0, although it is not active.
