# The most uncertain distribution on {0, 1, 2} with a given mean is geometric.
# Its ratio is exp(-multiplier), so the multiplier of `mean` is exactly log(2).
name: Maximum entropy
variables: {p: vector(3)}
maximize: -sum(p[i]*log(p[i]) for i in 1..3)
constraints:
  - total: sum(p) = 1
  - mean: p[2] + 2*p[3] = 4/7
candidate: {p: [4/7, 2/7, 1/7]}
