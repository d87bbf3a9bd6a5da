"""All of homework is here: assignments, submissions, the workers that judge them, marks and their formats."""
