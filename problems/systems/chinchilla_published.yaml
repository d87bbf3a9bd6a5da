# The constants of Hoffmann et al. (2022), "Training compute-optimal large language models".
# For this budget the law asks for 32 billion parameters and 3 trillion tokens.
name: The Chinchilla allocation, with the published constants
variables: [N, D]
minimize: 1.69 + 406.4/N^0.34 + 410.7/D^0.28
constraints:
  - budget: 6*N*D = 5.76e23
domain: N, D > 0
candidate: {N: 3.219e10, D: 2.982e12}
