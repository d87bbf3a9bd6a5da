"""What every layer shares: errors, limits and time budgets."""
