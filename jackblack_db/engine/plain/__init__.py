"""All that a game gets for free when its `play` is an ordinary function."""
