# Marks entered by hand: kktcheck grade assignment.yaml submissions --overrides overrides.yaml
s003:
  ellipse:
    kkt_points: {score: 1.5, feedback: Half marks for the two minima.}
