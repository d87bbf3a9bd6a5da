# The multipliers are shadow prices: one more unit of wood is worth 10, and one more hour of labour 5.
# Paint is left over, so more of it is worth nothing.
name: A workshop's production plan
maximize: 25*chairs + 45*tables
constraints:
  - wood: 2*chairs + 3*tables <= 120
  - labour: chairs + 3*tables <= 90
  - paint: chairs + tables <= 60
  - signs: chairs, tables >= 0
candidate: {chairs: 30, tables: 20}
