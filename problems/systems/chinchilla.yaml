# How to split a compute budget C between parameters N and tokens D, for any constants of the scaling law.
# `verify` checks the formula, and `enumerate` derives it. In log N and log D the problem is convex.
name: The Chinchilla allocation
variables: [N, D]
parameters:
  E: positive
  A: positive
  B: positive
  alpha: positive
  beta: positive
  C: positive
  G: (alpha*A/(beta*B))^(1/(alpha + beta))
minimize: E + A/N^alpha + B/D^beta
constraints:
  - budget: 6*N*D = C
domain: N, D > 0
candidate:
  N: G*(C/6)^(beta/(alpha + beta))
  D: (C/6)^(alpha/(alpha + beta))/G
