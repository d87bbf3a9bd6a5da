# The law of Muennighoff et al. (2023), "Scaling data-constrained language models", with their 5.3, 15.4 and 0.051.
# The other constants are for illustration.
# With only U unique tokens, repeated tokens and excess parameters count for less.
# RD is the number of extra epochs, and RN the excess of parameters, that spend the budget best.
name: Scaling with repeated data
variables: [RN, RD]
parameters:
  U: 2.5e10
  C: 1e22
  UN: 0.051*U
minimize: 1.87 + 521/(UN*(1 + 5.3*(1 - exp(-RN/5.3))))^0.353 + 1488/(U*(1 + 15.4*(1 - exp(-RD/15.4))))^0.353
constraints:
  - budget: 6*UN*(1 + RN)*U*(1 + RD) <= C
  - sign: RN, RD >= 0
candidate: {RN: 4.5123, RD: 8.4856}
