# Model-labelled: each `why` holds the argument for the expected values.
- id: dense-quartic-plane
  problem: |
    minimize: 3*x^4 + x^3*y - 2*x^2*y^2 - 2*x*y^3 + 3*y^4 - x^3 + 3*x^2*y - x*y^2 + y^3 - 5*x^2 + x*y - 3*y^2 + x - y
  expect:
    complete: true
    point_count: 9
    verdict_counts: {'YES': 4, 'NO': 5}
    optimum.status: attained
    optimum.value: -15.157969559723
  why: Coercive by AM-GM; all 9 complex stationary points (the Bezout number) were found, and the real ones polished to
    45 digits and classified by the Hessian.
- id: dense-cubic-sphere3
  problem: |
    minimize: -5*x^3 + 5*x^2*y - 5*x^2*z - 4*x*y^2 + 4*x*y*z - 5*x*z^2 - 4*y^3 + 2*y^2*z + 2*y*z^2 + 4*z^3 - 4*x^2 - 2*x*y - 2*x*z + 3*y^2 - 2*y*z + 3*z^2 + 2*x - 2*y + 5*z
    constraints:
      - x^2 + y^2 + z^2 = 1
  expect:
    complete: true
    point_count: 8
    verdict_counts: {'YES': 3, 'NO': 5}
    optimum.status: attained
    optimum.value: -7.1373112929993
  why: All 14 complex solutions of the Lagrange equations (the generic count) were found, and the real ones polished to
    45 digits and classified by the reduced Hessian.
- id: dense-quartic-ball-cut
  problem: |
    minimize: -4*x^4 - 4*x^3*y + 2*x^3*z + x^2*y^2 - 5*x^2*y*z - 5*x^2*z^2 + x*y^3 - 4*x*y^2*z + 4*x*y*z^2 + 4*x*z^3 - y^4 - 4*y^3*z - 2*y^2*z^2 - 5*y*z^3 + 5*z^4 + 2*x^3 - 4*x^2*y + 5*x^2*z - 4*x*y^2 - 2*x*y*z - 2*x*z^2 - 3*y^3 + y^2*z - 5*y*z^2 - z^3 - x^2 - 3*x*y - 4*x*z - 2*y^2 + 2*y*z + 2*z^2 + 3*x + 5*y - z
    constraints:
      - x^2 + y^2 + z^2 <= 4
      - x + 2*y - z <= 1
  expect:
    complete: true
    point_count: 13
    verdict_counts: {'YES': 5, 'NO': 8}
    optimum.status: attained
    optimum.value: -95.225948943418
  why: All 27, 26, 9 and 8 complex solutions for the four active sets (the generic counts) were found; the real ones were
    polished to 45 digits and classified by multiplier sign and reduced Hessian.
- id: dense-quadratic-box
  problem: |
    minimize: x1^2 - 3*x1*x2 - 2*x1*x3 - 3*x1*x4 - x1*x5 - 2*x1*x6 + 2*x2^2 - x2*x3 + 2*x2*x4 - 5*x2*x5 - 4*x2*x6 - 4*x3^2 - 5*x3*x4 - 2*x3*x5 - 4*x3*x6 + 5*x4^2 - 5*x4*x5 + 3*x4*x6 - 2*x5^2 + 3*x5*x6 - 5*x6^2 - 2*x1 + 5*x2 + x3 - 3*x4 + x5 - 2*x6
    constraints:
      - -1 <= x1 <= 1
      - -1 <= x2 <= 1
      - -1 <= x3 <= 1
      - -1 <= x4 <= 1
      - -1 <= x5 <= 1
      - -1 <= x6 <= 1
  expect:
    complete: true
    point_count: 25
    verdict_counts: {'YES': 7, 'NO': 18}
    optimum.status: attained
    optimum.value: -33.25
  why: All 729 faces were solved in exact fractions; every principal minor is nonzero and complementarity is strict, so
    the Hessian on the free variables decides each point.
- id: course-box-volume
  problem: |
    maximize: x*y*z
    constraints:
      - x*y + 2*x*z + 2*y*z = 48
      - x > 0
      - y > 0
      - z > 0
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 4.0, y: 4.0, z: 2.0}
    verdict_counts: {'YES': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 32.0
  why: The Lagrange equations force x*y = 2*x*z = 2*y*z = 16, and AM-GM on these three terms bounds the volume by 32.
- id: course-cobb-douglas
  problem: |
    maximize: x^(1/3)*y^(2/3)
    constraints:
      - 2*x + 5*y <= 30
      - x > 0
      - y > 0
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 5.0, y: 4.0}
    verdict_counts: {'YES': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 4.3088693800638
  why: The logarithm of the utility is strictly concave and has the same KKT points; the goods take 1/3 and 2/3 of the budget,
    for a utility of 80^(1/3).
- id: course-log-allocation
  problem: |
    maximize: log(1 + x) + log(2 + y) + log(5 + z)
    constraints:
      - x + y + z = 4
      - x >= 0
      - y >= 0
      - z >= 0
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 2.5, y: 1.5, z: 0.0}
    verdict_counts: {'YES': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 4.1149638494248
  why: Water-filling with a strictly concave objective; the level 7/2 lies below the third floor 5, so z = 0 and the value
    is log(245/4).
- id: course-entropy
  problem: |
    maximize: -p1*log(p1) - p2*log(p2) - p3*log(p3)
    constraints:
      - p1 + p2 + p3 = 1
      - p1 + 2*p2 + 3*p3 = 3/2
  expect:
    complete: true
    point_count: 1
    points:
    - {p1: 0.616204060378, p2: 0.267591879244, p3: 0.116204060378}
    verdict_counts: {'YES': 1}
    family_dimensions: []
    irregular_points:
    - {p1: 0.5, p2: 0.5, p3: 0}
    - {p1: 0.75, p2: 0, p3: 0.25}
    optimum.status: attained
    optimum.value: 0.90123470063416
  why: Entropy is strictly concave; the KKT point is proportional to (1, r, r^2), where r is the positive root of 3*r^2
    + r - 1.
- id: course-nearest-point
  problem: |
    minimize: (x - 1)^2 + (y - 3)^2
    constraints:
      - y = x^2
  expect:
    complete: true
    point_count: 3
    points:
    - {x: -1.469617434058, y: 2.1597754024873}
    - {x: -0.20336421379691, y: 0.041357003453233}
    - {x: 1.6729816478549, y: 2.7988675940594}
    verdict_counts: {'YES': 2, 'NO': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 0.49335854306899
  why: On the parabola the objective is a coercive quartic in x with derivative 2*(2*x^3 - 5*x - 1), which has three simple
    real roots.
- id: course-two-constraints
  problem: |
    minimize: x^2 + y^2 + z^2
    constraints:
      - x^2 + y^2 = 4
      - x + 2*y + z = 1
  expect:
    complete: true
    point_count: 4
    points:
    - {x: 1.9435595774163, y: -0.47177978870813, z: 0.0}
    - {x: -1.5435595774163, y: 1.2717797887081, z: 0.0}
    - {x: 0.89442719099992, y: 1.7888543819998, z: -3.4721359549996}
    - {x: -0.89442719099992, y: -1.7888543819998, z: 5.4721359549996}
    verdict_counts: {'YES': 2, 'NO': 2}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 4.0
  why: On the ellipse the objective is 4 + z^2, stationary at the two points with z = 0 (minima) and at the highest and
    lowest points (maxima).
- id: course-linear-program
  problem: |
    maximize: 4*x + 3*y
    constraints:
      - 2*x + y <= 10
      - x + 3*y <= 15
      - x - y <= 2
      - x >= 0
      - y >= 0
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 3.0, y: 4.0}
    verdict_counts: {'YES': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 24.0
  why: The first two constraints meet at (3, 4) with positive multipliers 9/5 and 2/5, so that vertex is the only optimum
    and the only KKT point.
- id: course-exp-trig
  problem: |
    minimize: exp(x)*cos(y)
    constraints:
      - -1 <= x <= 1
      - -1 <= y <= 4
  expect:
    complete: true
    point_count: 3
    points:
    - {x: -1.0, y: -1.0}
    - {x: -1.0, y: 0.0}
    - {x: 1.0, y: 3.1415926535898}
    verdict_counts: {'YES': 2, 'NO': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: -2.718281828459
  why: The condition in y holds only at -1, 0 and pi, and the sign of cos(y) then puts x on a bound; the least value is
    -e.
- id: trap-family
  problem: |
    minimize: x^2 + y^2 + (z - 3)^2
    constraints:
      - x^2 + y^2 = 4
  expect:
    complete: true
    point_count: 0
    family_dimensions: [1]
    irregular_points: []
    optimum.status: attained
    optimum.value: 4.0
  why: On the cylinder the objective is 4 + (z - 3)^2, so the KKT points are exactly the circle at height 3.
- id: trap-family-and-points
  problem: |
    maximize: (x - y)^2
    constraints:
      - 0 <= x <= 1
      - 0 <= y <= 2
  expect:
    complete: true
    point_count: 2
    points:
    - {x: 1.0, y: 0.0}
    - {x: 0.0, y: 2.0}
    verdict_counts: {'YES': 2}
    family_dimensions: [1]
    irregular_points: []
    optimum.status: attained
    optimum.value: 4.0
  why: The gradient vanishes on the segment x = y; elsewhere both of its entries are nonzero, which leaves the corners (1,
    0) and (0, 2).
- id: trap-cusp
  problem: |
    minimize: 3*x^2 + 36*x - 20*y
    constraints:
      - y^2 = x^3
  expect:
    complete: true
    point_count: 2
    points:
    - {x: 4.0, y: 8.0}
    - {x: 9.0, y: 27.0}
    verdict_counts: {'YES': 1, 'NO': 1}
    family_dimensions: []
    irregular_points:
    - {x: 0.0, y: 0.0}
    optimum.status: attained
    optimum.value: 0.0
  why: At (t^2, t^3) the objective is t^2*(3*t^2 - 20*t + 36) >= 0, with derivative 12*t*(t - 2)*(t - 3); at the cusp only
    the gradient of the constraint vanishes.
- id: trap-redundant
  problem: |
    minimize: x*y
    constraints:
      - x^2 + y^2 <= 2
      - 3*x^2 + 3*y^2 <= 6
      - x <= 5
  expect:
    complete: true
    point_count: 3
    points:
    - {x: 0.0, y: 0.0}
    - {x: 1.0, y: -1.0}
    - {x: -1.0, y: 1.0}
    verdict_counts: {'YES': 2, 'NO': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: -1.0
  why: The disk is stated twice, so LICQ fails on its rim but MFCQ holds; (1, 1) and (-1, -1) would need a negative multiplier.
- id: trap-degenerate-vertex
  problem: |
    maximize: x^2 + 2*y^2
    constraints:
      - -1 <= x <= 2
      - 0 <= y <= 1
      - x + y <= 3
  expect:
    complete: true
    point_count: 6
    points:
    - {x: 2.0, y: 1.0}
    - {x: 2.0, y: 0.0}
    - {x: -1.0, y: 1.0}
    - {x: -1.0, y: 0.0}
    - {x: 0.0, y: 1.0}
    - {x: 0.0, y: 0.0}
    verdict_counts: {'YES': 2, 'NO': 4}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 6.0
  why: The cut touches the box only at (2, 1), where three constraints are active; the conditions separate into x in {-1,
    0, 2} and y in {0, 1}.
- id: trap-unbounded
  problem: |
    minimize: x^3 - 3*x + y^2
    constraints:
      - y >= 1
  expect:
    complete: true
    point_count: 2
    points:
    - {x: 1.0, y: 1.0}
    - {x: -1.0, y: 1.0}
    verdict_counts: {'YES': 1, 'NO': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: unbounded
  why: The conditions separate into x^2 = 1 and y = 1, and x^3 - 3*x has no lower bound.
- id: trap-lone-minimum
  problem: |
    minimize: x^2 + y^2*(1 + x)^3
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 0.0, y: 0.0}
    verdict_counts: {'YES': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: unbounded
  why: The derivative in y needs y = 0 or x = -1, and that in x then needs x = 0; the Hessian there is 2*I, yet the objective
    is 4 - y^2 on x = -2.
- id: trap-infimum-exp
  problem: |
    minimize: exp(x) + (y - 1)^2 + 2
    constraints:
      - x + y <= 3
  expect:
    complete: true
    point_count: 0
    family_dimensions: []
    irregular_points: []
    optimum.status: not_attained
    optimum.value: 2.0
  why: The objective exceeds 2 and tends to 2 along y = 1 as x falls; exp(x) + rho = 0 has no solution with rho >= 0.
- id: trap-infimum-polynomial
  problem: |
    minimize: (x*y - 1)^2 + x^2
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 0.0, y: 0.0}
    verdict_counts: {'NO': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: not_attained
    optimum.value: 0.0
  why: The two squares never vanish together, but their sum is t^2 at (t, 1/t); the only stationary point is the saddle
    at the origin.
- id: trap-infeasible
  problem: |
    minimize: x - 2*y
    constraints:
      - x^2 + y^2 <= 1
      - x*y >= 3/5
  expect:
    complete: true
    point_count: 0
    family_dimensions: []
    irregular_points: []
    optimum.status: infeasible
  why: On the disk x*y <= (x^2 + y^2)/2 <= 1/2.
- id: trap-quintic
  problem: |
    minimize: x^6 - 12*x^2 + 12*x + (y - x)^2
  expect:
    complete: true
    point_count: 3
    points:
    - {x: -1.5185121527849, y: -1.5185121527849}
    - {x: 0.50849948465733, y: 0.50849948465733}
    - {x: 1.2435963905735, y: 1.2435963905735}
    verdict_counts: {'YES': 2, 'NO': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: -33.632154793093
  why: Coercive, and stationary where y = x and x^5 - 4*x + 2 = 0, an irreducible quintic with three real roots and so with
    Galois group S5.
- id: trap-close-points
  problem: |
    minimize: 2*x^3 - 6.0000000003*x^2 + 6.0000000006*x + (y - x)^2
  expect: {complete: true, point_count: 2}
  why: Stationary where y = x and 6*(x - 1)*(x - 1.0000000001) = 0.
- id: trap-multiple-root
  problem: |
    minimize: x^4 - 6*x^2 + 8*x + (y - x)^4
  expect:
    complete: true
    point_count: 2
    points:
    - {x: 1.0, y: 1.0}
    - {x: -2.0, y: -2.0}
    verdict_counts: {'YES': 1, 'NO': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: -24.0
  why: Stationary where (y - x)^3 = 0 and 4*(x - 1)^2*(x + 2) = 0; the double root is an inflection and the simple root
    is the only global minimum.
- id: trap-complex-pair
  problem: |
    minimize: x^4 - 8*x^3 + 18*x^2 + 2*x^2/10^24 + (y - 1)^2 + 5
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 0.0, y: 1.0}
    verdict_counts: {'YES': 1}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 5.0
  why: Coercive; the derivative in x is 4*x*((x - 3)^2 + 1/10^24), whose roots near 3 have imaginary part 1/10^12.
- id: trap-irrational
  problem: |
    minimize: sqrt(2)*x^2 + 2*x*y + sqrt(3)*y^2
    constraints:
      - x^2 + y^2 = pi
  expect:
    complete: true
    point_count: 4
    points:
    - {x: 1.348084340608, y: -1.1507655122558}
    - {x: -1.348084340608, y: 1.1507655122558}
    - {x: 1.1507655122558, y: 1.348084340608}
    - {x: -1.1507655122558, y: -1.348084340608}
    verdict_counts: {'YES': 2, 'NO': 2}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: 1.7611245567228
  why: The KKT points are the eigenvectors of length sqrt(pi); the least value is pi*(sqrt(2) + sqrt(3) - sqrt(9 - 2*sqrt(6)))/2.
- id: trap-pole
  problem: |
    minimize: x + 4/(x - 1)^2 + y^2
    constraints:
      - x >= -2
  expect:
    complete: true
    point_count: 2
    points:
    - {x: 3.0, y: 0.0}
    - {x: -2.0, y: 0.0}
    verdict_counts: {'YES': 2}
    family_dimensions: []
    irregular_points: []
    optimum.status: attained
    optimum.value: -1.5555555555556
  why: The derivative 1 - 8/(x - 1)^3 vanishes only at 3 and is positive left of the pole x = 1, which is outside the domain;
    the bound gives -14/9.
- id: report-sphere-squared-product
  problem: |
    maximize: x^2*y^2*z^2
    constraints:
      - sphere: x^2 + y^2 + z^2 = 1
  expect:
    complete: true
    point_count: 8
    points:
    - {x: 0.57735026919, y: 0.57735026919, z: 0.57735026919}
    - {x: 0.57735026919, y: 0.57735026919, z: -0.57735026919}
    - {x: 0.57735026919, y: -0.57735026919, z: 0.57735026919}
    - {x: 0.57735026919, y: -0.57735026919, z: -0.57735026919}
    - {x: -0.57735026919, y: 0.57735026919, z: 0.57735026919}
    - {x: -0.57735026919, y: 0.57735026919, z: -0.57735026919}
    - {x: -0.57735026919, y: -0.57735026919, z: 0.57735026919}
    - {x: -0.57735026919, y: -0.57735026919, z: -0.57735026919}
    verdict_counts: {'YES': 8}
    family_dimensions: [1]
    irregular_points: []
    optimum.status: attained
    optimum.value: 0.037037037037037
  why: Where xyz = 0 the gradient vanishes, which gives three great circles; elsewhere stationarity forces x^2 = y^2 = z^2
    = 1/3, and the mean inequality makes 1/27 the maximum.
- id: report-nearest-point-quintic
  problem: |
    minimize: (x - 1)^2 + (y - 1)^2
    constraints:
      - curve: y = x^3 - 1
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 1.248657531324, y: 0.946838933996}
    verdict_counts: {'YES': 1}
    irregular_points: []
    optimum.status: attained
    optimum.value: 0.0646566668229477
  why: Along the curve the derivative is 2(3x^5 - 6x^2 + x - 1), which has one real root and Galois group S5 (no radicals),
    and the objective is coercive.
- id: report-infeasible-linear-program
  problem: |
    minimize: s
    constraints:
      - t >= 0
      - s + t = 1
      - s + 2t = 0
  expect:
    complete: true
    point_count: 0
    irregular_points: []
    optimum.status: infeasible
  why: The two equations force t = -1, against t >= 0.
- id: report-cusp-no-kkt-point
  problem: |
    minimize: x^4 + y^4
    constraints:
      - cusp: (x - 1)^3 - y^2 = 0
  expect:
    complete: true
    point_count: 0
    irregular_points:
    - {x: 1, y: 0}
    optimum.status: attained
    optimum.value: 1
  why: The curve is (1 + t^2, t^3) and the objective (1 + t^2)^4 + t^12 is stationary only at t = 0, the cusp, where the
    constraint's gradient is 0 and the objective's is (4, 0).
- id: scalar-cusp-enumerate
  problem: |
    minimize: -x1
    constraints:
      - h1: x1 >= 0
      - h2: x2 >= 0
      - h3: x2 <= (1 - x1)^3
  expect:
    complete: true
    point_count: 0
    irregular_points:
    - {x1: 1, x2: 0}
    optimum.status: attained
    optimum.value: -1
  why: Note 3.2. There is no KKT point; the minimum is at the only point where LICQ fails.
- id: scalar-open-half-line
  problem: |
    minimize: x^2
    constraints:
      - -1/x <= 0
  expect: {complete: true, point_count: 0, optimum.status: not_attained, optimum.value: 0}
  why: Note 2. The feasible set is x > 0, where x^2 has infimum 0 and no stationary point.
- id: scalar-figure-4-kinds
  problem: |
    minimize: 3x^5 - 5x^3
    constraints:
      - box: -2 <= x <= 2
  expect:
    complete: true
    point_count: 4
    points:
    - {x: -2}
    - {x: -1}
    - {x: 0}
    - {x: 1}
    verdict_counts: {'YES': 2, 'NO': 2}
    optimum.status: attained
    optimum.value: -56
  why: Figure 4's kinds on one curve. The derivative is 15x^2(x^2 - 1), giving an end-point minimum at -2, a maximum at
    -1, an inflection at 0 and a minimum at 1; the end-point maximum at 2 is not a KKT point.
- id: scalar-circle-enumerate
  problem: |
    minimize: x1 + x2
    constraints:
      - circle: x1^2 + x2^2 = 1
  expect:
    complete: true
    point_count: 2
    points:
    - {x1: -0.7071067811865, x2: -0.7071067811865}
    - {x1: 0.7071067811865, x2: 0.7071067811865}
    verdict_counts: {'YES': 1, 'NO': 1}
    irregular_points: []
    optimum.status: attained
    optimum.value: -1.414213562373
  why: Note A.2. Stationarity gives x1 = x2 = -1/(2 lambda), with lambda = sqrt(2)/2 or its negative.
- id: scalar-ball-enumerate
  problem: |
    minimize: x1 + x2
    constraints:
      - ball: x1^2 + x2^2 <= 1
  expect:
    complete: true
    point_count: 1
    points:
    - {x1: -0.7071067811865, x2: -0.7071067811865}
    verdict_counts: {'YES': 1}
    optimum.status: attained
    optimum.value: -1.414213562373
  why: Note A.2. Dual feasibility leaves only rho = sqrt(2)/2.
- id: scalar-cheatsheet-unbounded
  problem: |
    minimize: x^3 - 3x
  expect:
    complete: true
    point_count: 2
    points:
    - {x: 1}
    - {x: -1}
    verdict_counts: {'YES': 1, 'NO': 1}
    optimum.status: unbounded
  why: Against the cheatsheet. The best KKT point has value -2, and f(-3) = -18.
- id: scalar-cheatsheet-not-attained
  problem: |
    minimize: 1/(1 + x^2)
  expect:
    complete: true
    point_count: 1
    points:
    - {x: 0}
    verdict_counts: {'NO': 1}
    optimum.status: not_attained
    optimum.value: 0
  why: Against the cheatsheet. The objective is bounded below, and its only KKT point is its maximum.
- id: array-steepest-descent
  problem: |
    variables:
      delta: vector(2)
    parameters:
      A: [[2, 0], [0, 8]]
      g: [2, 8]
    minimize: dot(g, delta)
    constraints:
      - step: dot(delta, A @ delta) <= 1
  expect:
    complete: true
    point_count: 1
    points:
    - delta: [-0.3162277660168, -0.3162277660168]
    optimum.status: attained
    optimum.value: -3.162277660168
  why: Example 4.1 for the loss t1^2 + 4 t2^2 at (1, 1) in its Hessian's metric. The step is along Newton's, and the linear
    model falls by sqrt(10), not by 10.
- id: array-lemma-4-2-definite
  problem: |
    variables:
      x: vector(2)
    parameters:
      H: [[2, 1], [1, 2]]
    minimize: dot(x, H @ x)
    constraints:
      - ball: dot(x, x) <= 1
  expect:
    complete: true
    point_count: 1
    points:
    - x: [0, 0]
    verdict_counts: {'YES': 1}
    optimum.status: attained
    optimum.value: 0
  why: Lemma 4.2. H + rho I is invertible for every rho >= 0.
- id: array-lemma-4-2-singular
  problem: |
    variables:
      x: vector(2)
    parameters:
      H: [[1, -1], [-1, 1]]
    minimize: dot(x, H @ x)
    constraints:
      - ball: dot(x, x) <= 1
  expect:
    complete: true
    point_count: 0
    family_dimensions: [1]
    optimum.status: attained
    optimum.value: 0
  why: Lemma 4.2. The KKT points are the whole diameter x[1] = x[2]; its two ends are not isolated.
- id: array-lemma-4-3
  problem: |
    variables:
      x: vector(3)
    parameters:
      H: [[-11, 8, 2], [8, -5, 10], [2, 10, -2]]
    minimize: dot(x, H @ x)
    constraints:
      - ball: dot(x, x) <= 1
  expect:
    complete: true
    point_count: 5
    points:
    - x: [0.6666666666667, -0.6666666666667, 0.3333333333333]
    - x: [-0.6666666666667, 0.6666666666667, -0.3333333333333]
    - x: [0.6666666666667, 0.3333333333333, -0.6666666666667]
    - x: [-0.6666666666667, -0.3333333333333, 0.6666666666667]
    - x: [0, 0, 0]
    verdict_counts: {'YES': 2, 'NO': 3}
    optimum.status: attained
    optimum.value: -18
  why: Lemmas 4.3 and 4.4. The eigenvalues are 9, -9 and -18; the KKT points are 0 and the unit eigenvectors of the negative
    ones.
- id: scalar-chinchilla-published
  problem: |
    variables: [N, D]
    parameters: {E: 1.69, A: 406.4, B: 410.7, alpha: 0.34, beta: 0.28, C: 5.76e23}
    minimize: E + A/N^alpha + B/D^beta
    constraints:
      - budget: 6*N*D = C
  expect:
    complete: true
    point_count: 1
    points:
    - {N: 32189859151.37, D: 2982305686662.8}
    verdict_counts: {'YES': 1}
    optimum.status: attained
    optimum.value: 1.930748101732
  why: Note (29) with the constants of C.3 and the budget of C.1. These constants give 92.6 tokens per parameter, not 20.
- id: scalar-example-6-2-as-printed
  problem: |
    minimize: exp(-x)
    constraints:
      - x^2/y <= 0
    domain:
      - x > 0
      - y > 0
  expect: {point_count: 0, optimum.status: infeasible}
  why: Against (35), if "x, y > 0" bounds both variables. Then x^2/y is positive everywhere.
- id: array-svm-hard-not-separable
  problem: |
    variables:
      beta: vector(2)
      beta0: real
    parameters:
      X: [[1, 1], [-1, -1], [1, -1], [-1, 1]]
      y: [1, 1, -1, -1]
    minimize: dot(beta, beta)/2
    constraints:
      - margin: y * (X @ beta + beta0) >= 1
  expect: {complete: true, point_count: 0, optimum.status: infeasible}
  why: The handout's separable primal on the exclusive-or points. The four constraints add up to 0 >= 4.
- id: array-svm-intercept-eliminated
  problem: |
    variables:
      lambda: vector(2)
    parameters:
      K: [[6, -8], [-8, 14]]
    minimize: dot(lambda, K @ lambda)/2 - sum(lambda)
    constraints:
      - sign: lambda >= 0
  expect:
    complete: true
    point_count: 1
    points:
    - lambda: [1.1, 0.7]
    optimum.status: attained
    optimum.value: -0.9
  why: Against the handout's bound-constrained dual, for (2, 1) labelled -1 and (2, 3) labelled +1. The true dual has lambda
    = (1/2, 1/2) and, in this sign, the value -1/2.
- id: array-svm-not-a-kernel
  problem: |
    variables:
      lambda: vector(2)
    parameters:
      K: [[1, 2], [2, 1]]
      y: [1, -1]
    maximize: sum(lambda) - dot(lambda * y, K @ (lambda * y))/2
    constraints:
      - balance: dot(lambda, y) = 0
      - sign: lambda >= 0
  expect: {complete: true, point_count: 0, optimum.status: unbounded}
  why: The handout's (7). This symmetric K is indefinite, and the objective is 2t + t^2 at lambda = (t, t).
