"""Searches behind convexity, Slater's condition and global optimality."""
