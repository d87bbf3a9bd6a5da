"""A reformulation is a smooth problem that stands for one with kinks or singular matrices."""
