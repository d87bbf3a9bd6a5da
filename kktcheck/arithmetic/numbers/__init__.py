"""Exact real numbers: rationals, and everything that elementary functions and proved roots make of them."""
