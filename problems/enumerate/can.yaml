# The height of the cheapest can equals its diameter.
name: The cheapest can
minimize: 2*pi*r^2 + 2*pi*r*h
constraints:
  - volume: pi*r^2*h = 330
domain: [r > 0, h > 0]
