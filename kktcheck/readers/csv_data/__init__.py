"""CSV files as arrays. What has two readings is refused, with the key that settles it."""
