# The dual of the 1-norm is the largest entry in size. The optimum is a corner, where the norm has a kink.
# The value and the multiplier are both that dual norm.
name: The dual of the 1-norm
variables: {w: vector(3)}
parameters: {v: [1, -3, 2]}
maximize: dot(v, w)
constraints:
  - ball: norm(w, 1) <= 1
candidate: {w: [0, -1, 0]}
