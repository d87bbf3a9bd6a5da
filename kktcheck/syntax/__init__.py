"""From the text of a problem file to a `Problem`."""
