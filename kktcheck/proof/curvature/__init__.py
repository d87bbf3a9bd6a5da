"""Proofs that functions and regions are convex."""
