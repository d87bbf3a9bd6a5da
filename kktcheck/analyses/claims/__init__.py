"""Judges claims by proof against the problem, never against a stored answer."""
