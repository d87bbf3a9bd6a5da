"""From the facts about a point to the fields of a report."""
