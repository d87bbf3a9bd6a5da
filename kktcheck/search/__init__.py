"""Searches propose witnesses for the rules to check. They lie outside the trusted core."""
