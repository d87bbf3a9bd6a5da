"""Errors, limits on input, time budgets and the worker process serve every other package."""
