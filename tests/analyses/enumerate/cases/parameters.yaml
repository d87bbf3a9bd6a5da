- id: cobb-douglas
  problem: |
    parameters: {a: positive, b: positive, p: positive, q: positive, m: positive}
    maximize: x^a*y^b
    constraints: [p*x + q*y <= m, x >= 0, y >= 0]
  expect: {complete: true, points: [{x: "a*m/(p*(a + b))", y: "b*m/(q*(a + b))"}], optimum.status: attained}
  why: Each good gets its share of the budget.
- id: chinchilla
  problem: |
    parameters: {E: positive, A: positive, B: positive, alpha: positive, beta: positive, C: positive}
    minimize: E + A/N^alpha + B/D^beta
    constraints: 6*N*D = C
    domain: N, D > 0
  expect: {complete: true, points: [{N: "(A*alpha/(B*beta))^(1/(alpha + beta))*(C/6)^(beta/(alpha + beta))"}], optimum.status: attained}
  why: In the logarithms the problem is convex.
- id: constant-elasticity
  problem: |
    parameters: {r: positive, p: positive, q: positive, m: positive}
    assume: r < 1
    maximize: (x^r + y^r)^(1/r)
    constraints: p*x + q*y <= m
  expect: {complete: true, point_count: 1, optimum.status: attained}
  why: The utility is concave.
- id: exponential
  problem: |
    parameters: {a: positive}
    minimize: exp(x) - a*x
  expect: {complete: true, points: [{x: "log(a)"}]}
  why: The slope is exp(x) - a.
- id: projection
  problem: |
    parameters: {a: real}
    minimize: (x - a)^2
    constraints: x <= 1
  expect: {complete: null, point_count: 0, optimum.status: attained, parameter_cases: [{condition: a > 1, complete: true, optimum: {points: [{x: 1}]}}, {condition: a < 1, optimum: {points: [{x: a}]}}, {condition: a = 1}]}
  why: The optimum is min(a, 1).
- id: status-that-depends
  problem: |
    parameters: {a: real}
    minimize: a*x^2 + x
  expect: {optimum: {status: unknown, reason: "An optimum is attained if a > 0. The problem is unbounded if a <= 0."}}
  why: A parabola, or a line.
- id: cubic
  problem: |
    parameters: {a: positive}
    minimize: x^3 - 3a*x
  expect: {complete: true, points: [{x: "sqrt(a)"}, {x: "-sqrt(a)"}], optimum.status: unbounded}
  why: The slope is 3(x^2 - a).
- id: entropy
  problem: |
    parameters: {a: positive}
    minimize: x*log(x) + y*log(y) + a*x
    constraints: x + y = 1
  expect: {complete: true, points: [{x: "1/(exp(a) + 1)"}], optimum.value: "a - log(exp(a) + 1)", parameter_cases: null}
  why: This is the Gibbs distribution.
- id: best-of-two-points
  problem: |
    parameters: {a: positive}
    maximize: x
    constraints: x^2 = a
  expect: {complete: true, optimum.points: [{x: "sqrt(a)"}]}
  why: The feasible set has two points.
- id: best-end-depends
  problem: |
    parameters: {a: nonnegative}
    assume: a < 1
    minimize: a*x - x^2
    constraints: 0 <= x <= 1
  expect: {optimum: {status: attained, value: "a - 1"}}
  why: A concave function is least at an end, and a - 1 < 0.
