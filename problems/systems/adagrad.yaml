# Lemma 15 of Duchi, Hazan and Singer (2011): the best preconditioner is a multiple of the square root of P.
# The value is trace(sqrtm(P))^2/c. For a singular P it is not attained, which `enumerate` shows.
name: The AdaGrad lemma
variables: {X: symmetric(2)}
parameters:
  P: [[5, 4], [4, 5]]
  c: positive
minimize: trace(inv(X) @ P)
constraints:
  - budget: trace(X) <= c
domain: X >> 0
candidate: {X: c*sqrtm(P)/trace(sqrtm(P))}
