"""The games as environments for learning agents. These need the `learn` extra."""
