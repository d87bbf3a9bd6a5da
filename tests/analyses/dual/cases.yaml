- id: signs-kept-in-the-domain
  problem: |
    variables: {x: vector(3)}
    parameters: {A: [[1, 2, 1], [3, 1, 1]], b: [4, 6], c: [2, 3, 4]}
    minimize: dot(c, x)
    constraints: {rho: A @ x >= b, sign: x >= 0}
  options: {keep: [sign]}
  expect: {dual_function: "dot(b, rho)", finite_where: ["rho >= 0", "A' @ rho <= c"], dual_value: 34/5, kept: [sign]}
  written: ["A' @ rho <= c"]
- id: minus-convention
  problem: |
    variables: {x: vector(3)}
    parameters: {A: [[1, 2, 1], [3, 1, 1]], b: [4, 6], c: [2, 3, 4]}
    minimize: dot(c, x)
    convention: minus
    constraints: {lam: A @ x = b, sign: x >= 0}
  expect: {dual_value: 34/5, dual_solution: {"lam[1]": 7/5}}
  written: ["maximize: dot(b, lam)", "A' @ lam <= c"]
- id: maximum
  problem: |
    variables: {x: vector(3)}
    parameters: {A: [[1, 2, 1], [3, 1, 1]], b: [4, 6], c: [2, 3, 4]}
    maximize: dot(c, x)
    constraints: {price: A @ x <= b, sign: x >= 0}
  expect: {primal_value: 16, dual_value: 16}
  written: ["minimize: dot(b, price)", "A' @ price >= c"]
- id: box-kept
  problem: |
    variables: {x: vector(3)}
    parameters: {A: [[1, 2, 1], [3, 1, 1]], b: [4, 6], c: [2, 3, 4]}
    minimize: dot(c, x)
    constraints: {lam: A @ x = b, box: 0 <= x <= 2}
  options: {keep: [box]}
  expect: {dual_value: 34/5, finite_where: []}
  written: ["maximize: -dot(b, lam) + sum(min(0, 2*A' @ lam + 2*c))"]
- id: wolfe
  problem: |
    minimize: x^2 + y^2
    constraints: {line: x + y >= 2}
  options: {wolfe: true}
  expect: {kind: wolfe, dual_value: 2, strong_duality: true}
  written: ["line >= 0"]
- id: least-norm
  problem: |
    variables: {x: vector(3)}
    parameters: {A: [[1, 2, 1], [3, 1, 1]], b: [4, 6]}
    minimize: norm(x, 1)
    constraints: {nu: A @ x = b}
  expect: {dual_value: 14/5}
  written: ["-1 <= A' @ nu <= 1"]
- id: parameter-that-equals-two
  problem: |
    variables: {x: vector(3), r: vector(2)}
    parameters: {A: [[1, 2, 1], [3, 1, 1]], b: [4, 6], lam: 2}
    minimize: dot(r, r)/2 + lam*norm(x, 1)
    constraints: {nu: A @ x - b = r}
  expect: {dual_function: "-dot(b, nu) - sum(nu^2)/2", dual_value: 26/5}
  written: ["-lam <= A' @ nu <= lam"]
- id: partition
  problem: |
    variables: {x: vector(3)}
    parameters: {W: [[0, 1, 1], [1, 0, 1], [1, 1, 0]]}
    minimize: dot(x, W @ x)
    constraints: {nu: x^2 = 1}
  expect: {primal_value: -2, dual_value: -3, gap: 1, strong_duality: false}
  written: ["diag(nu) + W >> 0"]
- id: trust-region
  problem: |
    minimize: x*y + x
    constraints: {ball: x^2 + y^2 <= 1}
  expect: {dual_value: -3*sqrt(3)/4, strong_duality: true}
  written: ["ball >= 0"]
- id: dual-not-attained
  problem: |
    minimize: x
    constraints: x^2 <= 0
  expect: {dual_function: -1/(4*c1), dual_value: 0, dual_attained: false, strong_duality: true}
  written: ["c1 > 0"]
- id: both-infeasible
  problem: |
    minimize: -x - y
    constraints: [x - y >= 1, y - x >= 1, x >= 0, y >= 0]
  expect: {primal_value: inf, dual_value: "-inf", gap: inf, strong_duality: false}
- id: infeasible
  problem: |
    minimize: x
    constraints: [x >= 1, x <= 0]
  expect: {primal_value: inf, dual_value: inf, strong_duality: true}
  written: ["c1 >= 1"]
- id: unbounded
  problem: |
    minimize: x
    constraints: x <= 0
  expect: {primal_value: "-inf", dual_function: "-inf", strong_duality: true}
- id: knapsack
  problem: |
    minimize: -3x - 4y
    constraints: {w: 2x + 3y <= 4, bx: x*(1 - x) = 0, by: y*(1 - y) = 0}
  options: {keep: [bx, by]}
  expect: {primal_value: -4, dual_value: -17/3, gap: 5/3}
  written: ["w >= 0"]
- id: logarithms
  problem: |
    maximize: log(x) + 2log(y)
    constraints: {budget: x + y <= 3}
  expect: {dual_value: 2*log(2), dual_solution: {budget: 1}}
  written: ["budget > 0"]
- id: log-determinant
  problem: |
    variables: {X: symmetric(2)}
    parameters: {S: [[2, 1], [1, 2]]}
    minimize: -log(det(X))
    constraints: {t: trace(S @ X) <= 1}
    domain: X >> 0
  expect: {dual_function: "log(det([[2*t, t], [t, 2*t]])) - t + 2", dual_value: 2.48490665}
- id: no-closed-form
  problem: |
    minimize: x^4 - 2x^2
    constraints: x = 0
  options: {seconds: 20}
  expect: {dual_function: null, primal_value: 0, dual_value: -1, strong_duality: false}
- id: symbolic
  problem: |
    parameters: {a: positive}
    minimize: x^2
    constraints: {low: x >= a}
  expect: {dual_function: a*low - low^2/4, dual_value: a^2, strong_duality: true}
- id: bound-from-multipliers
  problem: |
    minimize: x + y
    constraints: {disk: x^2 + y^2 <= 1}
    candidate: {x: -1, y: 0}
    claims: {multipliers: {disk: 1}}
  expect: {bound: {value: -3/2, objective: -1, excess: 1/2}}
- id: negative-multiplier-proves-nothing
  problem: |
    minimize: x + y
    constraints: {disk: x^2 + y^2 <= 1}
    candidate: {x: -1, y: 0}
    claims: {multipliers: {disk: -1}}
  expect: {bound: {value: null, excess: null}}
- id: wolfe-bounds-nothing
  problem: |
    minimize: -x^2 + y*exp(-y)*sin(y)
    constraints: [0 <= x <= 1, y >= 0]
  options: {wolfe: true, seconds: 3}
  expect: {primal_value: null, strong_duality: null}
- id: pasted-minus
  problem: |
    minimize: x^2 + y^2
    constraints: [x − y ≥ 2]
  options: {wolfe: true}
  expect: {lagrangian: x^2 + y^2 + c1*(2 - (x − y)), dual_value: 2}
  written: ["c1 >= 0"]
- id: constraint-named-e
  problem: |
    minimize: x^2 - y^2/2
    constraints: {e: x - y = e}
  options: {wolfe: true}
  expect: {multiplier_names: {lambda_e: e}, dual_value: inf}
- id: data-named-pi
  problem: |
    variables: {x: vector(2)}
    parameters: {pi: [1/2, 1/3]}
    minimize: sum(x^2)
    constraints: ["x >= pi", "x[1] >= acos(-1)"]
  expect: {dual_value: 9.98071551}
  written: ["c2 >= 0"]
- id: nowhere-finite-with-a-logarithm
  problem: |
    minimize: x
    constraints: exp(x) <= 1
  expect: {dual_function: "-inf", dual_value: "-inf"}
- id: infeasible-with-an-infeasible-dual
  problem: |
    minimize: x
    constraints: exp(x) <= 0
  expect: {dual_value: "-inf"}
- id: nowhere-finite-at-a-fixed-slope
  problem: |
    minimize: -log(x)
    constraints: y >= 0
  expect: {dual_function: "-inf", dual_value: "-inf"}
  written: ["c1 >= 0"]
- id: a-constant-that-is-a-sum
  problem: |
    minimize: -x^2 - 1 - pi
    constraints: {a: x^2 <= 1, b: x = 0}
  expect: {dual_value: -5.141592654, strong_duality: false}
- id: a-constant-that-is-a-sum-in-a-maximum
  problem: |
    maximize: x^2 - 1 - pi
    constraints: {a: x^2 <= 1, b: x = 0}
  expect: {dual_value: -3.141592654}
- id: a-slope-that-is-a-sum
  problem: |
    minimize: abs(x) + (1 - sqrt(2))*x
    constraints: {a: x >= 1}
    claims: {dual_function: a}
  expect: {dual_value: 0.5857864376, claims.dual_function: true}
  written: ["a >= 0"]
- id: a-sum-of-symbolic-parameters
  problem: |
    parameters: {p: positive, q: positive}
    minimize: (x - p)^2 + (x - q)^2
    constraints: {a: x = 0}
    claims: {dual_function: p^2 + q^2 - (a - 2*p - 2*q)^2/8}
  expect: {claims.dual_function: true}
- id: a-concave-root-of-a-power
  problem: |
    minimize: -sqrt(x^4)
    constraints: {a: x = 1}
  expect: {dual_value: "-inf", primal_value: -1}
- id: a-convex-root-of-a-power
  problem: |
    minimize: (x^2)^(3/4)
    constraints: {a: x = 1}
  expect: {dual_value: 1}
  written: ["a: real"]
- id: an-inverse-stays-whole
  problem: |
    minimize: x*y + x
    constraints: {a: x^2 + y^2 <= 1}
  expect: {dual_function: "-a - [1, 0]' @ inv([[2*a, 1], [1, 2*a]]) @ [1, 0]/2"}
- id: a-dual-function-makes-up-no-names
  problem: |
    variables: {x: vector(5)}
    minimize: dot([1, 2, 3, 4, 5], x)
    constraints: {r: "x >= [9, 7, 1, 1, 2]"}
  expect: {dual_function: "dot([9, 7, 1, 1, 2], r)", finite_where: ["r >= 0", "r = [1, 2, 3, 4, 5]"]}
  written: ["maximize: dot(v, r)", "v: [9, 7, 1, 1, 2]"]
- id: wolfe-has-no-point-at-a-kink
  problem: |
    variables: {x: vector(2)}
    minimize: norm(x)
    constraints: {c: sum(x) <= 1}
  options: {wolfe: true}
  expect: {dual_value: -0.7071067812, strong_duality: false}
- id: finite-only-where-a-multiplier-is-zero
  problem: |
    minimize: norm([x, y]) - x
    constraints: {a: exp(w) + y <= 5}
  expect:
    dual_value: 0
    note: "Where a strict condition just fails, it may still be finite: it is then its limit from inside. The dual problem
      leaves such points out, which changes its value only if no other is left."
- id: cutting-planes-with-a-kept-matrix
  problem: |
    minimize: y
    constraints: {c: "[[0, y], [y, x]] >> 0", d: x <= 1}
  options: {keep: [c]}
  expect: {primal_value: 0, dual_value: 0, stopped: null}
- id: a-constant-with-an-inverse-and-named-data
  problem: |
    variables: {x: vector(2)}
    parameters: {b: [1, 2]}
    minimize: x[1]^2 + x[1]*x[2] + x[2]^2 - dot(b, x)
  expect: {dual_function: "-1", dual_value: -1}
