# What the derivatives up to an order can and cannot decide.
# The expected answers are model-labelled.

- id: quartic-at-3
  options: {order: 3}
  problem: |
    minimize: x^4
    candidate: {x: 0}
  expect:
    verdict: MAYBE
    maybe_reason: order_too_low
    local_optimum: true
    global_optimum: true
  why: "-x^4 has the same derivatives; the other facts are not limited."

- id: quartic-at-4
  options: {order: 4}
  problem: |
    minimize: x^4
    candidate: {x: 0}
  expect:
    verdict: "YES"
    order: 4
  why: "The fourth derivative is positive."

- id: quartic-at-9
  options: {order: 9}
  problem: |
    minimize: x^4
    candidate: {x: 0}
  expect:
    verdict: "YES"
    order: 4
  why: "The order reported is the one that decided."

- id: square-at-1
  options: {order: 1}
  problem: |
    minimize: x^2
    candidate: {x: 0}
  expect:
    verdict: MAYBE
    maybe_reason: order_too_low
    convex: true
  why: "Convexity may not be used."

- id: slope-at-1
  options: {order: 1}
  problem: |
    minimize: x + x^2
    candidate: {x: 0}
  expect:
    verdict: "NO"
    order: 1
  why: "The slope is 1."

- id: vertex-at-1
  options: {order: 1}
  problem: |
    minimize: x + 2*y - x^2
    constraints:
      - x >= 0
      - y >= 0
    candidate: {x: 0, y: 0}
  expect:
    verdict: "YES"
    order: 1
  why: "The critical cone is {0}."

- id: fifth-power-at-4
  options: {order: 4}
  problem: |
    minimize: x^5 + y^2
    candidate: {x: 0, y: 0}
  expect:
    verdict: MAYBE
    maybe_reason: order_too_low
    local_optimum: false
  why: "x^6 + y^2 has the same derivatives."

- id: fifth-power-at-5
  options: {order: 5}
  problem: |
    minimize: x^5 + y^2
    candidate: {x: 0, y: 0}
  expect:
    verdict: "NO"
    order: 5
  why: "It is -t^5 along (-t, 0)."

- id: peano-at-3
  options: {order: 3}
  problem: |
    minimize: (y - x^2)*(y - 2*x^2)
    candidate: {x: 0, y: 0}
  expect:
    verdict: MAYBE
    maybe_reason: order_too_low
    local_optimum: false
  why: "Adding x^4 makes a strict minimum."

- id: valley-at-7
  options: {order: 7}
  problem: |
    minimize: (y - x^2)^2 + y^4
    candidate: {x: 0, y: 0}
  expect:
    verdict: MAYBE
    maybe_reason: order_too_low
  why: "Subtracting 2x^8 makes a saddle."

- id: valley-at-8
  options: {order: 8}
  problem: |
    minimize: (y - x^2)^2 + y^4
    candidate: {x: 0, y: 0}
  expect:
    verdict: "YES"
    order: 8
  why: "On the floor of the valley it is x^8."

- id: constraint-at-3
  options: {order: 3}
  problem: |
    minimize: y
    constraints:
      - y >= x^4
    candidate: {x: 0, y: 0}
  expect:
    verdict: MAYBE
    maybe_reason: order_too_low
    local_optimum: true
  why: "y >= -x^4 has the same derivatives."

- id: constraint-at-4
  options: {order: 4}
  problem: |
    minimize: y
    constraints:
      - y >= x^4
    candidate: {x: 0, y: 0}
  expect:
    verdict: "YES"
    order: 4
  why: "The constraint supplies the fourth-order term."

- id: cosine-at-4
  options: {order: 4}
  problem: |
    minimize: cos(x) + x^2/2
    candidate: {x: 0}
  expect:
    verdict: "YES"
    order: 4
  why: "It is 1 + x^4/24 + ..."

- id: option-overrides-file
  options: {order: 4}
  problem: |
    minimize: x^4
    candidate: {x: 0}
    order: 2
  expect:
    verdict: "YES"
  why: "The option wins."

- id: infeasible-at-1
  options: {order: 1}
  problem: |
    minimize: x^2
    constraints:
      - x >= 1
    candidate: {x: 0}
  expect:
    verdict: "NO"
    feasible: false
  why: "No derivative is needed."
