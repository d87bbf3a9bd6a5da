# At the optimum the objective's gradient points straight into the disk.
name: Linear objective on the unit disk
minimize: x + y
constraints:
  - disk: x^2 + y^2 <= 1
candidate: {x: -sqrt(2)/2, y: -sqrt(2)/2}
