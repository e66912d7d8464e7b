"""JackBlack as an assignment: marking, hard decks and feedback."""
