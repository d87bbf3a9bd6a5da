# Every point of a circle is a KKT point, so the answer is a family.
name: Nearest points of a cylinder
minimize: x^2 + y^2 + (z - 3)^2
constraints:
  - cylinder: x^2 + y^2 = 4
