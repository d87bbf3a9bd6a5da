"""What the homework commands write, in each format. A student's text stays text in all of them."""
