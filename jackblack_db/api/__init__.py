"""What a user can do, as functions. The package root re-exports the public ones."""
