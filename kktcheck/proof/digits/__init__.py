"""Typed digits stand for a box of values, by one rule."""
