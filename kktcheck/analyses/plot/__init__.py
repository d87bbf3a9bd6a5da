"""A picture is sampled in floats. Only the kinds of the points in it are proved."""
