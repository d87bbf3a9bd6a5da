"""Checks candidate optima of constrained problems, by proof."""
