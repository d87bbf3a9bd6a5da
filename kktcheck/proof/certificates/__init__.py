"""Proofs as data, and their replay through the rules."""
