"""Each reader turns users' input into a problem or a claim, or refuses it with its place."""
