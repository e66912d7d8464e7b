"""Studies set against each other."""
