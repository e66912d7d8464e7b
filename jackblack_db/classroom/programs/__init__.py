"""Testing a program itself, by running it on many decks."""
