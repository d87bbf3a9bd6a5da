# The optimum is the cone's apex, where the norm has no derivative. The report shows the subgradient that serves.
name: The apex of a second-order cone
variables: {x: vector(2), t: real}
minimize: t + sum(x)/2
constraints:
  - cone: norm(x) <= t
candidate: {x: [0, 0], t: 0}
