# The six points in the CSV file are made up for this example.
# The support vectors are the points whose constraints have positive multipliers.
name: Hard-margin support vector machine
variables: {w: vector(2), b: real}
parameters:
  height: {csv: svm_made_up_data.csv, column: height}
  width: {csv: svm_made_up_data.csv, column: width}
  label: {csv: svm_made_up_data.csv, column: label}
minimize: dot(w, w)/2
constraints:
  - margin: label[i]*(w[1]*height[i] + w[2]*width[i] + b) >= 1 for i in 1..6
candidate: {w: [1/2, 1/2], b: -2}
