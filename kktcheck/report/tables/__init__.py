"""A report is laid out as tables for people. Nothing here computes mathematics."""
