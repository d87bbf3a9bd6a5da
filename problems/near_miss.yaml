# The best bundle is (10/3, 10/3). This guess is affordable but too rough to stand for it,
# so the report shows a better point, the KKT point nearby, and the --tolerance that would accept the guess.
name: A consumer's guess that is slightly off
maximize: x^(1/3)*y^(2/3)
constraints:
  - budget: x + 2y <= 10
candidate: {x: 3.4, y: 3.3}
