# The five-parameter fit of the Chinchilla scaling law: a Huber loss on log-losses, which is not convex.
# The 150 runs in the CSV file are made up. The candidate is from SciPy's L-BFGS-B.
name: Chinchilla's Huber fit
variables: [alpha, beta, a, b, e]
parameters:
  N: {csv: chinchilla_made_up_runs.csv, column: parameters}
  D: {csv: chinchilla_made_up_runs.csv, column: tokens}
  L: {csv: chinchilla_made_up_runs.csv, column: loss}
minimize: sum(huber(log(L[i]) - logsumexp(e, a - alpha*log(N[i]), b - beta*log(D[i])), 0.001) for i in 1..150)
candidate: {alpha: 0.34986290, beta: 0.28399354, a: 6.17542116, b: 6.10155839, e: 0.53456786}
