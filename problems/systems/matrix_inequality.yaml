# A semidefinite program in the other form: the bound on the largest cut of a five-cycle, as a solver returns it.
# The digits stand for a singular matrix, which is proved to exist. The value is (25 + 5*sqrt(5))/8.
name: A bound on the largest cut
variables: {y: vector(5)}
parameters:
  L: [[2, -1, 0, 0, -1], [-1, 2, -1, 0, 0], [0, -1, 2, -1, 0], [0, 0, -1, 2, -1], [-1, 0, 0, -1, 2]]
minimize: sum(y)
constraints:
  - lmi: diag(y) >> L/4
candidate: {y: [0.9045085, 0.9045084, 0.9045085, 0.9045086, 0.9045085]}
