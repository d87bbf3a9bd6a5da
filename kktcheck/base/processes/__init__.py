"""Runs a task in a child process that can be killed, and keeps what it yielded."""
