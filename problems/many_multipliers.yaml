# Three constraints meet at one point of the plane, so LICQ fails and the multipliers are not unique.
# MFCQ and Slater's condition still hold.
name: A redundant constraint
maximize: 2x + 3y
constraints:
  - right: x <= 1
  - top: y <= 2
  - disk: x^2 + y^2 <= 5
candidate: {x: 1, y: 2}
