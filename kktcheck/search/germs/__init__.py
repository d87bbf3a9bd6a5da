"""The searches for the witnesses that `proof/germs/` checks at a degenerate point."""
