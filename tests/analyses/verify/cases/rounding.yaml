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
    rounded: false
    verdict: "NO"
    feasible: false
  why: "0.7071 is neither rounded nor cut off to 0.708."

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
    rounded: false
    verdict: "NO"
    nearest_kkt_point: {x: 1/3, y: 2.0001}
    accepting_tolerance: null
  why: "A whole number is exact, whatever stands beside it, and no tolerance moves it."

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

- id: tiny-maximum-is-not-noise
  problem: |
    parameters: {a0: 5.29177211e-11}
    maximize: r^2*exp(-2*r/a0)
    constraints: [r >= 0]
    candidate: {r: 5.29177e-11}
  expect: {verdict: "YES", point.r: 5.29177211e-11}
  why: "The maximum is nearer than the minimum at 0."

- id: scientific-notation
  problem: |
    minimize: (x - sqrt(2)/2000)^2
    candidate: {x: 7.07107*10^-4}
  expect: {rounded: true, verdict: "YES"}
  why: "A decimal times a power of ten is a decimal."

- id: maximum-beside-a-bound
  problem: |
    minimize: -(x - 1000)^2
    constraints: [x <= 1000.05]
    candidate: {x: 1000.0000001}
  expect: {verdict: "NO", point.x: "1000", kind: maximum}
  why: "The minimum on the bound is within the tolerance, but further."

- id: exactly-the-worst-end
  problem: |
    minimize: x
    constraints: [0 <= x <= 0.0001]
    candidate: {x: 0.0001}
  expect: {rounded: false, verdict: "NO", kind: maximum}
  why: "A KKT point of -f stands for itself."

- id: rounds-to-the-worst-end
  problem: |
    minimize: x + y
    constraints: [x^2 + y^2 <= 1]
    candidate: [0.707, 0.707]
  expect: {rounded: true, verdict: "NO", kkt: false, kind: maximum, point.x: sqrt(2)/2}
  why: "Digits stand for a KKT point of -f too."

- id: nearer-to-the-worst-end-than-to-zero
  problem: |
    minimize: x
    constraints: [0 <= x <= 0.0001]
    candidate: {x: 0.00009}
  expect: {rounded: false, verdict: "NO", accepting_tolerance: null}
  why: "It is no noise where the whole interval is that small."

- id: worst-end-with-a-parameter
  problem: |
    parameters: {a: positive}
    minimize: a*x
    constraints: [0 <= x <= 1/30000]
    candidate: {x: 0.0000333}
  expect: {verdict: "NO"}
  why: "It stands for the maximum, not for 0."

- id: two-points-in-one-digit
  problem: |
    minimize: (x - 1.2301)^3/3 - (x - 1.2301)^2/2000
    candidate: {x: 1.23}
  expect: {rounded: null, verdict: "MAYBE", maybe_reason: undecided}
  why: "The maximum 1.2301 and the minimum 1.2311 both round to 1.23."

- id: kink-beside-a-smooth-minimum
  problem: |
    minimize: abs(x - 1.231) + (y - 1/3)^2*(y - 2)^2
    candidate: {x: 1.23, y: 0.333}
  expect: {rounded: true, verdict: "YES", point: {x: 1231/1000, y: 1/3}}
  why: "Each coordinate is rounded in its own way."

- id: whole-number-beyond-a-bound
  problem: |
    maximize: n - (y - 1/2)^2
    constraints: {top: n <= 100000}
    candidate: {n: 100010, y: 0.5}
  expect: {verdict: "NO", feasible: false, violation: {constraint: top, amount: "10"}}
  why: "A whole number is never moved."

- id: whole-number-picks-from-a-family
  problem: |
    minimize: (x + 3y - 2)^2
    candidate: {x: 1, y: 0.333}
  expect: {rounded: true, point: {x: "1", y: 1/3}, local_optimum: true}
  why: "Only y may move."

- id: whole-number-beside-a-transcendental
  problem: |
    minimize: (x - 1)^2*(1 + y^2) + y^2/2 - sin(y)
    candidate: {x: 1, y: 0.739}
  expect: {rounded: true, verdict: "YES", point: {x: "1", y: 0.7390851332151607}}
  why: "The equation for x holds exactly, whatever y is."

- id: trailing-zero
  problem: |
    maximize: x
    constraints: [x <= 9.91]
    candidate: {x: 10.0}
  expect: {rounded: false, verdict: "NO"}
  why: "9.91 is neither rounded nor cut off to 10.0."

- id: float-has-no-last-place
  problem: |
    maximize: x
    constraints: [x <= 9.96]
    candidate: {x: float(10.0)}
  expect: {rounded: false, verdict: "NO", accepting_tolerance: "0.0041"}
  why: "9.96 rounds to 10.0, but a float has the tolerance alone."

- id: matrix-entries-have-their-own-tolerance
  problem: |
    variables: {X: matrix(1, 2)}
    minimize: (X[1, 1] - 1000)^2 + X[1, 2]^2
    candidate: {X: [[1000.0, 0.05]]}
  expect: {rounded: false, verdict: "NO"}
  why: "0.05 does not stand for 0, however large its neighbour is."

- id: nearest-kkt-point
  problem: |
    minimize: x*y
    constraints: [x^2 + y^2 <= 2]
    candidate: {x: 0.998, y: -0.998}
  expect: {nearest_kkt_point: {x: "1", y: "-1"}, accepting_tolerance: "0.0021"}
  why: "Newton's method alone finds the saddle at the origin, which is 500 times as far."

- id: largest-violation
  problem: |
    minimize: x + y
    constraints: {a: x = 0, b: y >= 1}
    candidate: [3e-10, 0.5]
  expect: {violation: {constraint: b, amount: 1/2}, reason: "The point violates b by 1/2, and a too."}
  why: "The other violation would pass for round-off."

- id: no-saddle-on-a-bowl
  problem: |
    minimize: x^2 + y^2
    candidate: {x: 1, y: 1}
  expect: {kind: not_critical, violation: null}
  why: "The gradient is (2, 2)."

- id: ellipse-within-the-last-digit
  problem: |
    maximize: (x - 6.66206064e-9)/1.39e-16 - (y - 2.00186203e-9)/4.57e-14
    constraints: [((x - 6.66206064e-9)/1.39e-16)^2 + ((y - 2.00186203e-9)/4.57e-14)^2 = 1]
    candidate: [6.66206e-9, 2.00183e-9]
  expect: {rounded: null, verdict: "MAYBE"}
  why: "The ellipse is a hundred times as thin as the last digit of x."
