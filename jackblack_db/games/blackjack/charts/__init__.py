"""Strategy charts, built in and from files."""
