"""A problem is held as the user wrote it, and in a standard form whose derivatives can be evaluated."""
