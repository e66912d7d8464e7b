"""Blackjack against a dealer, with exact money."""
