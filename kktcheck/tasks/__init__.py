"""One generator of report updates for each command."""
