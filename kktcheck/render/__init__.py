"""Turns reports into output. Nothing here computes mathematics."""
