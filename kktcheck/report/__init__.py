"""What a command found, as plain data."""
