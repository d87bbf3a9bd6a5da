# Problem 71 of W. Hock and K. Schittkowski, "Test Examples for Nonlinear Programming Codes", Springer, 1981.
# As typed, the digits miss the constraints slightly. kktcheck proves that they stand for a KKT point, and judges it.
# Try --tolerance 0 to judge the digits themselves.
name: Hock-Schittkowski 71
minimize: x1*x4*(x1 + x2 + x3) + x3
constraints:
  - product: x1*x2*x3*x4 >= 25
  - sphere: x1^2 + x2^2 + x3^2 + x4^2 = 40
  - box: 1 <= [x1, x2, x3, x4] <= 5
candidate: {x1: 1.00000000, x2: 4.74299963, x3: 3.82114998, x4: 1.37940829}
