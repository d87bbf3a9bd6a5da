# Lemma 4.6: the penalised problem has the optimum of ball_hard.yaml. Its value is larger by C*D.
name: A soft ball constraint
variables: {x: vector(2)}
parameters:
  C: positive
  D: positive
  u: [3/5, 4/5]
minimize: sum((x - (C + D)*u)^2)/2 + D*norm(x)
candidate: {x: C*u}
