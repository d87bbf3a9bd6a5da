"""The tests that decide a verdict, cheapest first."""
