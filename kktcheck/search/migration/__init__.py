"""Opens certificates of version 1. `recheck` imports this package only for such a file."""
