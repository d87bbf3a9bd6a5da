"""Each analysis runs the searches for one command, and yields the fields of its report."""
