"""JackBlack: a race to 31 with number, word and symbol cards."""
