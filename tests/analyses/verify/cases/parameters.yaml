- id: three-verdicts
  problem: |
    parameters: {a: real}
    minimize: (a - 1)*x^2
    candidate: {x: 0}
  expect: {verdict: MAYBE, kkt: true, local_optimum: null, convex: null, reason: "YES if a > 1. NO if a < 1. MAYBE (a local optimum, not strict) if a = 1."}
  why: The second derivative is 2(a - 1).
- id: boundary-joins-a-side
  problem: |
    parameters: {a: real}
    minimize: (a - 1)*x^2 + x^4
    candidate: {x: 0}
  expect: {reason: "YES if a >= 1. NO if a < 1.", parameter_cases: [{condition: a > 1, order: 2}, {condition: a < 1, kind: maximum}, {condition: a = 1, order: 4}]}
  why: At a = 1 the fourth power decides.
- id: assumption-decides
  problem: |
    parameters: {a: real}
    assume: a > 1
    minimize: (a - 1)*x^2
    candidate: {x: 0}
  expect: {verdict: "YES", global_optimum: true, parameter_cases: null}
  why: The second derivative is positive.
- id: assumptions-decide-together
  problem: |
    parameters: {a: real, b: real}
    assume: [a > b^2, b > 1]
    minimize: (a - b)*x^2
    candidate: {x: 0}
  expect: {verdict: "YES", parameter_cases: null}
  why: a > b^2 > b.
- id: candidate-with-a-pole
  problem: |
    parameters: {a: real}
    minimize: a*x^2 - x
    candidate: {x: 1/(2a)}
  expect: {kkt: null, reason: "YES if a > 0. NO if a < 0. The candidate is not defined if a = 0."}
  why: A candidate adds no assumption.
- id: function-adds-an-assumption
  problem: |
    parameters: {a: real}
    minimize: sqrt(a)*x^2 + x^4
    candidate: {x: 0}
  expect: {verdict: "YES"}
  why: The problem is defined for a >= 0 only.
- id: multiplier-that-may-be-zero
  problem: |
    parameters: {a: nonnegative}
    minimize: a*x + x^2
    constraints: x >= 0
    candidate: {x: 0}
  expect: {verdict: "YES", multipliers: {c1: a}, second_order.strict_complementarity: null}
  why: The formula holds at a = 0 too.
- id: implied-conditions-are-dropped
  problem: |
    parameters: {a: real}
    minimize: x^2 + y^2 + a*x*y
    candidate: {x: 0, y: 0}
  expect: {reason: "NO if a > 2, or if a < -2. YES if a < 2 and a > -2. MAYBE (a local optimum, not strict) if a = -2, or if a = 2."}
  why: The determinant is 4 - a^2.
- id: soft-threshold
  problem: |
    parameters: {l: positive}
    minimize: (x - 3)^2/2 + l*abs(x)
    candidate: {x: "max(3 - l, 0)"}
  expect: {verdict: "YES", kkt: true, global_optimum: true}
  why: The formula of the lasso.
- id: either-pivot
  problem: |
    parameters: {g: real, h: real}
    assume: g^2 + h^2 > 0
    minimize: g*x + h*y
    constraints: norm([x, y]) <= 1
    candidate: {x: "-g/norm([g, h])", y: "-h/norm([g, h])"}
  expect: {verdict: "YES", multipliers: {c1: "sqrt(g^2 + h^2)"}, global_optimum: true}
  why: The dual norm of the gradient.
- id: definite-by-assumption
  problem: |
    parameters: {a: real, b: real, c: real, A: "[[a, b], [b, c]]"}
    assume: A >> 0
    variables: {x: vector(2)}
    minimize: dot(x, inv(A) @ x) + dot(x, A @ x)
    candidate: {x: [0, 0]}
  expect: {verdict: "YES", convex: true}
  why: The inverse excludes a singular matrix, so it is definite.
- id: adagrad
  problem: |
    parameters: {p: positive, q: positive, c: positive}
    variables: {X: symmetric(2)}
    minimize: trace(inv(X) @ diag([p, q]))
    constraints: trace(X) <= c
    domain: X >> 0
    candidate: {X: "c*sqrtm(diag([p, q]))/trace(sqrtm(diag([p, q])))"}
  expect: {verdict: "YES", objective: "(sqrt(p) + sqrt(q))^2/c", global_optimum: true}
  why: The squared trace of the root, over c.
- id: curvature-of-a-cone
  problem: |
    parameters: {a: real}
    minimize: y - a*x^2
    constraints: [[1, x], [x, y]] >> 0
    candidate: {x: 0, y: 0}
  expect: {multipliers: {c1: [[0, 0], [0, 1]]}, reason: "NO if a > 1. YES if a < 1. MAYBE (a local optimum, not strict) if a = 1."}
  why: The constraint is y >= x^2.
- id: angle
  problem: |
    parameters: {t: real}
    minimize: -cos(t)*x - sin(t)*y
    constraints: x^2 + y^2 = 1
    candidate: {x: cos(t), y: sin(t)}
  expect: {verdict: "YES", objective: -1, multipliers: {c1: 0.5}}
  why: The point of the circle in that direction.
- id: peano
  problem: |
    parameters: {a: real}
    minimize: (y - x^2)*(y - a*x^2)
    candidate: {x: 0, y: 0}
  expect: {reason: "NO if a != 1. MAYBE (a local optimum, not strict) if a = 1."}
  why: It is negative between the parabolas.
- id: rounded
  problem: |
    parameters: {a: positive}
    minimize: a*(x^2 - 2)^2
    candidate: {x: 1.41421}
  expect: {verdict: "YES", rounded: true, point: {x: "sqrt(2)"}}
  why: The KKT points do not depend on a.
- id: decimal-far-from-all
  problem: |
    parameters: {a: positive}
    minimize: a*x
    candidate: {x: 0.5}
  expect: {verdict: "NO", rounded: false}
  why: There is no KKT point.
- id: claims
  problem: |
    parameters: {a: positive}
    minimize: (x - a)^2
    claims: {solution: {x: a}, optimal_value: 0, convex: true}
  expect: {claims: {solution: true, optimal_value: true, convex: true}}
  why: A parabola.
- id: formula-that-is-right-only-once
  problem: |
    parameters: {a: positive}
    minimize: (x - a)^2
    claims: {solution: {x: a^2}}
  expect: {claims: {solution: false}}
  why: It is right at a = 1 alone.
- id: claim-that-depends
  problem: |
    parameters: {a: real}
    minimize: a*x^2
    candidate: {x: 0}
    claims: {local_optimum: true, kkt: true}
  expect: {claims: {local_optimum: null, kkt: true}}
  why: It is a maximum for a < 0.
- id: exponent-above-one-by-assumption
  problem: |
    parameters: {a: real}
    assume: a > 1
    minimize: x^a
    candidate: {x: 0}
  expect: {verdict: "YES", feasible: true}
  why: A positive power is defined at 0, and least there.
- id: exponent-of-either-sign
  problem: |
    parameters: {a: real}
    minimize: x^a
    candidate: {x: 0}
  expect: {verdict: MAYBE, reason: "YES if a > 0. NO if a <= 0."}
  why: Only a positive power is defined at 0.
- id: assumption-with-a-logarithm
  problem: |
    parameters: {a: real}
    assume: log(a) > 0
    minimize: a*x^2
    candidate: {x: 0}
  expect: {verdict: "YES"}
  why: The logarithm needs a > 0.
- id: assumption-with-a-quotient
  problem: |
    parameters: {a: real}
    assume: 1/a > 1
    minimize: a*x^2
    candidate: {x: 0}
  expect: {verdict: "YES"}
  why: It means 0 < a < 1.
- id: candidate-whose-root-cancels
  problem: |
    parameters: {a: real}
    minimize: (x - a)^2
    candidate: {x: sqrt(a)^2}
  expect: {verdict: MAYBE, reason: "YES if a >= 0. The candidate is not defined if a < 0."}
  why: The root needs a >= 0, although the square undoes it.
