"""A witness is what a search hands to a rule. Its constructor checks what it asserts."""
