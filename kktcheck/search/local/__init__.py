"""Searches round one point: for witnesses, for rounded points and for better ones."""
