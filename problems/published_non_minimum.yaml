# Problem 47 of W. Hock and K. Schittkowski, "Test Examples for Nonlinear Programming Codes", Springer, 1981.
# The published solution passes the first- and second-order necessary conditions, but is no local minimum:
# on the feasible curve with x1 = x2 = 1 + t the objective is 8t^3 + ..., which is negative for small t < 0.
name: Hock-Schittkowski 47
minimize: (x1 - x2)^2 + (x2 - x3)^3 + (x3 - x4)^4 + (x4 - x5)^4
constraints:
  - x1 + x2^2 + x3^3 = 3
  - x2 - x3^2 + x4 = 1
  - x1*x5 = 1
candidate: {x1: 1, x2: 1, x3: 1, x4: 1, x5: 1}
