"""The commands: each takes its options, calls the API, and prints. Imports are deferred, to start quickly."""
