"""What the file holds: the tables, how they belong together, and their revisions."""
