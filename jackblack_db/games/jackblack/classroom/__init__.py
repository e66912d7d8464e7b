"""For those who write JackBlack or mark it: checking output, explaining hands, hard decks."""
