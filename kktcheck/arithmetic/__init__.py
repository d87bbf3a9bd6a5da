"""Arithmetic is exact or in balls: numbers, linear algebra, power series, and proofs that a box holds a root."""
