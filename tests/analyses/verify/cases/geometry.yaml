# Kinds of point, cones of directions, and Abadie's condition.
# The expected answers are model-labelled.

- id: kind-minimum
  problem: |
    minimize: x^2 + y^4
    candidate: {x: 0, y: 0}
  expect:
    kind: minimum
    verdict: "YES"
  why: "Even powers."

- id: kind-saddle
  problem: |
    minimize: x^2 - y^4
    candidate: {x: 0, y: 0}
  expect:
    kind: saddle
    verdict: "NO"
  why: "It rises along x and falls along y."

- id: kind-is-for-f-as-typed
  problem: |
    maximize: x^2 + y^4
    candidate: {x: 0, y: 0}
  expect:
    kind: minimum
    verdict: "NO"
  why: "A minimum, where a maximum was asked for."

- id: kind-maximum-wanted
  problem: |
    maximize: -x^2 - y^4
    candidate: {x: 0, y: 0}
  expect:
    kind: maximum
    verdict: "YES"
  why: "Even powers."

- id: kind-among-feasible-points
  problem: |
    minimize: x^2 - y^2
    constraints:
      - y = 0
    candidate: {x: 0, y: 0}
  expect:
    kind: minimum
  why: "On the line it is x^2."

- id: kind-flat
  problem: |
    minimize: x^2 + y^2
    constraints:
      - x^2 + y^2 = 1
    candidate: {x: 3/5, y: 4/5}
  expect:
    kind: flat
    verdict: MAYBE
    maybe_reason: not_strict
    local_optimum: true
  why: "It is 1 on the whole circle."

- id: kind-isolated-point
  problem: |
    minimize: x
    constraints:
      - x^2 + y^2 <= 0
    candidate: {x: 0, y: 0}
  expect:
    kind: flat
    verdict: "YES"
    kkt: false
    qualifications.abadie: false
  why: "There is one feasible point, and the linearized cone is the plane."

- id: kind-infeasible
  problem: |
    minimize: x
    constraints:
      - x >= 1
    candidate: {x: 0}
  expect:
    kind: null
    kkt: false
    local_optimum: false
    global_optimum: false
    multipliers: null
  why: "It is not feasible."

- id: directions-on-a-circle
  problem: |
    minimize: x
    constraints:
      - x^2 + y^2 = 1
    candidate: {x: 1, y: 0}
    directions: [[0, 1], [-1, 0], [1, 0]]
  expect:
    directions.0: {linearized: true, tangent: true, ray_feasible: false, secant: false, descent: false}
    directions.1: {linearized: false, tangent: false, ray_feasible: false, secant: true, descent: true}
    directions.2: {linearized: false, tangent: false, ray_feasible: false, secant: false, descent: false}
  why: "The tangent line leaves the circle; the step to (-1, 0) lands on it."

- id: directions-outside-a-disk
  problem: |
    minimize: y
    constraints:
      - x^2 + y^2 >= 1
    candidate: {x: 1, y: 0}
    directions: [[0, -1], [-1, 0]]
  expect:
    directions.0: {linearized: true, tangent: true, ray_feasible: true, secant: true, descent: true}
    directions.1: {linearized: false, tangent: false, ray_feasible: false, secant: true, descent: false}
  why: "A long step crosses the hole."

- id: directions-at-a-cusp
  problem: |
    minimize: x
    constraints:
      - y >= 0
      - y <= x^3
    candidate: {x: 0, y: 0}
    directions: [[1, 0], [-1, 0], [1, 1]]
  expect:
    directions.0: {linearized: true, tangent: true, ray_feasible: true, secant: true, descent: false}
    directions.1: {linearized: true, tangent: false, ray_feasible: false, secant: false, descent: true}
    directions.2: {linearized: false, tangent: false, ray_feasible: false, secant: true, descent: false}
    qualifications.abadie: false
  why: "The linearized cone is the x axis, and only its right half is tangent. (1, 1) is feasible."

- id: descent-at-third-order
  problem: |
    minimize: x^3 + y^2
    candidate: {x: 0, y: 0}
    directions: [[-1, 0], [1, 0], [-1, 1]]
  expect:
    directions.0: {linearized: true, tangent: true, ray_feasible: true, secant: true, descent: true}
    directions.1: {linearized: true, tangent: true, ray_feasible: true, secant: true, descent: false}
    directions.2: {linearized: true, tangent: true, ray_feasible: true, secant: true, descent: false}
  why: "The slope is 0 in every direction."

- id: abadie-affine-repeats
  problem: |
    minimize: x^2 + y^2
    constraints:
      - x + y >= 0
      - x + y <= 0
    candidate: {x: 0, y: 0}
  expect:
    qualifications: {licq: false, mfcq: false, linear: true, abadie: true, slater: false, slater_refined: true}
  why: "Affine constraints are their own linearization."

- id: abadie-two-axes
  problem: |
    minimize: x^2 + y^2
    constraints:
      - x*y = 0
    candidate: {x: 0, y: 0}
  expect:
    qualifications.abadie: false
    linearized_cone.lineality_dimension: 2
    verdict: "YES"
  why: "The tangent cone is the two axes."

- id: abadie-squared-equality
  problem: |
    minimize: x^2 + y^2
    constraints:
      - x^2 = 0
    candidate: {x: 0, y: 0}
  expect:
    qualifications.abadie: false
  why: "The tangent cone is a line, and the linearized cone the plane."

- id: abadie-between-parabolas
  problem: |
    minimize: x^2 + y^2
    constraints:
      - y <= x^2
      - y >= -x^2
    candidate: {x: 0, y: 0}
  expect:
    qualifications: {mfcq: false, abadie: true}
  why: "Both cones are the x axis."

- id: abadie-curved-repeat
  problem: |
    minimize: x^2 + y^2
    constraints:
      - y = x^2
      - 2*y = 2*x^2
    candidate: {x: 0, y: 0}
  expect:
    qualifications: {licq: false, linear: false, abadie: true}
  why: "Both cones are the x axis."

- id: cone-of-a-wedge
  problem: |
    minimize: x
    constraints:
      - y >= 0
      - y <= 2*x
    candidate: {x: 0, y: 0}
  expect:
    linearized_cone: {lineality: [], lineality_dimension: 0}
    second_order: {sufficient: true, strict_complementarity: true}
    multipliers: {c1: 1/2, c2: 1/2}
  why: "(1, 0) = ((0, 1) + (2, -1))/2."

- id: lines-mislead-yes
  problem: |
    minimize: y + x^2
    constraints:
      - y >= -2*x^2
    candidate: {x: 0, y: 0}
  expect:
    ray_test: "YES"
    verdict: "NO"
    second_order.necessary: false
  why: "Along the boundary it is -x^2."

- id: lines-mislead-no
  problem: |
    minimize: y - x^2
    constraints:
      - y >= 2*x^2
    candidate: {x: 0, y: 0}
  expect:
    ray_test: "NO"
    verdict: "YES"
  why: "It is at least x^2 + (y - 2x^2)."
