# x^4, -x^4 and x^3 share their derivatives up to order 2 at 0, so no second-order test can tell them apart.
# Try --order 4.
name: The second-order test is inconclusive
minimize: x^4
candidate: {x: 0}
order: 2
