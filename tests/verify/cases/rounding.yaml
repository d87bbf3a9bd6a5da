# Which points a decimal stands for.
# The expected answers are model-labelled.

- id: three-digits
  problem: |
    maximize: x + y
    constraints:
      - disk: x^2 + y^2 <= 1
    candidate: {x: 0.707, y: 0.707}
  expect:
    rounded: true
    verdict: "YES"
    point: {x: sqrt(2)/2, y: sqrt(2)/2}
    multipliers: {disk: sqrt(2)/2}
    active_set: [disk]
  why: "Less than one unit in the last place."

- id: rounded-outward
  problem: |
    maximize: x + y
    constraints:
      - disk: x^2 + y^2 <= 1
    candidate: {x: 0.708, y: 0.708}
  expect:
    rounded: true
    verdict: "YES"
    feasible: true
  why: "As typed it is infeasible, but 0.708 is 0.0009 from sqrt(2)/2."

- id: two-digits
  problem: |
    maximize: x + y
    constraints:
      - disk: x^2 + y^2 <= 1
    candidate: {x: 0.71, y: 0.71}
  expect:
    rounded: false
    verdict: "NO"
    feasible: false
  why: "With two significant digits only the tolerance applies."

- id: one-digit
  problem: |
    minimize: (x - 0.54)^2
    candidate: {x: 0.5}
  expect:
    rounded: false
    verdict: "NO"
    nearest_kkt_point: {x: 27/50}
    nearest_kkt_distance: 0.04
  why: "0.5 does not stand for 0.54."

- id: just-under-one-unit
  problem: |
    minimize: (x - 1.2399)^2
    candidate: {x: 1.23}
  expect:
    rounded: true
    verdict: "YES"
    point: {x: 1.2399}
  why: "0.0099 is less than one unit in the last place."

- id: just-over-one-unit
  problem: |
    minimize: (x - 1.2401)^2
    candidate: {x: 1.23}
  expect:
    rounded: false
    verdict: "NO"
  why: "0.0101 is more than one unit."

- id: trailing-zeros-count
  problem: |
    minimize: (x - 0.7005)^2
    candidate: {x: 0.700}
  expect:
    rounded: true
    verdict: "YES"
  why: "0.700 has three significant digits."

- id: no-trailing-zeros
  problem: |
    minimize: (x - 0.7005)^2
    candidate: {x: 0.7}
  expect:
    rounded: false
    verdict: "NO"
  why: "0.7 has one, and 0.0005 is beyond the tolerance."

- id: half-a-unit
  problem: |
    minimize: (x - 0.0124)^2
    candidate: {x: 0.012}
  expect:
    rounded: true
    verdict: "YES"
  why: "Three digits after the point allow half a unit."

- id: over-half-a-unit
  problem: |
    minimize: (x - 0.0126)^2
    candidate: {x: 0.012}
  expect:
    rounded: false
    verdict: "NO"
  why: "Two significant digits do not allow a whole unit."

- id: relative-tolerance
  problem: |
    minimize: (x - 1000)^2
    candidate: {x: 1000.09000}
  expect:
    rounded: true
    verdict: "YES"
    point: {x: "1000"}
  why: "0.09 is 9e-5 of the value."

- id: beyond-relative-tolerance
  problem: |
    minimize: (x - 1000)^2
    candidate: {x: 1000.11000}
  expect:
    rounded: false
    verdict: "NO"
  why: "0.11 is 1.1e-4 of the value."

- id: noise-for-zero
  problem: |
    minimize: x + (y - 1)^2
    constraints:
      - wall: x >= 0
    candidate: {x: 1.2e-9, y: 1}
  expect:
    rounded: true
    verdict: "YES"
    point: {x: "0", y: "1"}
    active_set: [wall]
    multipliers: {wall: 1}
  why: "At the value 0 the tolerance is absolute."

- id: small-is-not-zero
  problem: |
    minimize: (x - 1e-8)^2
    candidate: {x: 5.0e-8}
  expect:
    rounded: false
    verdict: "NO"
  why: "At the value 1e-8 the tolerance is relative."

- id: integer-beside-a-decimal
  problem: |
    minimize: (x - 1/3)^2 + (y - 2.0001)^2
    candidate: {x: 0.333, y: 2}
  expect:
    rounded: true
    verdict: "YES"
    point: {x: 1/3, y: 2.0001}
  why: "Beside a decimal the other coordinates may be off by the tolerance."

- id: fraction-stands-for-itself
  problem: |
    minimize: (x - pi)^2
    candidate: {x: 355/113}
  expect:
    rounded: false
    verdict: "NO"
    accepting_tolerance: null
    nearest_kkt_point: {x: pi}
  why: "There is no decimal."

- id: tolerance-zero
  options: {tolerance: "0"}
  problem: |
    maximize: x + y
    constraints:
      - disk: x^2 + y^2 <= 1
    candidate: {x: 0.70710678, y: 0.70710678}
  expect:
    rounded: false
    verdict: "NO"
    active_set: []
  why: "As typed the point is inside the disk."

- id: option-overrides-file
  options: {tolerance: "0.1"}
  problem: |
    minimize: (x - 0.54)^2
    candidate: {x: 0.5}
    tolerance: 0
  expect:
    rounded: true
    verdict: "YES"
  why: "0.04 is under a tenth of 0.54."

- id: exact-decimal
  problem: |
    minimize: (x - 0.1)^2
    candidate: {x: 0.1}
  expect:
    rounded: false
    verdict: "YES"
    point: {x: 1/10}
  why: "0.1 is exactly 1/10."

- id: typed-kkt-point-is-kept
  problem: |
    minimize: x^3/3 - 1.000005*x^2 + 1.00001*x
    candidate: {x: 1.0}
  expect:
    rounded: false
    verdict: "NO"
    kkt: true
    kind: maximum
  why: "The slope is (x - 1)(x - 1.00001), so the typed point is a maximum, with a minimum within its rounding."

- id: rounds-to-a-maximum
  problem: |
    minimize: x^3 - 6*x
    candidate: {x: -1.414}
  expect:
    rounded: true
    verdict: "NO"
    kkt: true
    kind: maximum
    point: {x: -sqrt(2)}
  why: "Rounding looks for KKT points, whatever they turn out to be."

- id: rounds-to-a-degenerate-point
  problem: |
    minimize: (x^2 - 2)^4
    candidate: {x: 1.4142}
  expect:
    rounded: true
    verdict: "YES"
    point: {x: sqrt(2)}
  why: "The KKT system is singular there, so the point must be recognised."

- id: rounds-to-no-closed-form
  problem: |
    minimize: x^2/2 - sin(x)
    candidate: {x: 0.739}
  expect:
    rounded: true
    verdict: "YES"
    point: {x: 0.7390851332151607}
    global_optimum: true
  why: "The root of x = cos(x); the second derivative 1 + sin(x) is nonnegative."

- id: rounds-to-a-cusp
  problem: |
    maximize: x
    constraints:
      - y <= (1 - x)^3
      - y >= 0
    candidate: {x: 0.99999, y: 0.0}
  expect:
    rounded: true
    verdict: "YES"
    kkt: false
    point: {x: "1", y: "0"}
  why: "A local optimum counts even where it is no KKT point."

- id: flat-is-not-stationary
  problem: |
    minimize: exp(-x)
    candidate: {x: 50.000}
  expect:
    rounded: false
    verdict: "NO"
    kkt: false
  why: "The slope is below 1e-21, but never 0."
