"""Plain values, errors and the shuffle. Nothing here knows about SQL or any one game."""
