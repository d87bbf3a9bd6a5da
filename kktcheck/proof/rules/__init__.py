"""Each rule checks a witness in exact or ball arithmetic, and states what follows."""
