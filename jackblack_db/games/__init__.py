"""The games, a folder each. `engine/game.py` says what one must provide."""
