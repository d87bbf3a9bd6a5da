"""Linear algebra, power series and root proofs, written once for exact numbers and balls."""
