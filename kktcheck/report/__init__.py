"""The results of the analyses are plain data, which is written as tables, JSON, worked solutions and pictures."""
