"""Exact values of Blackjack's hands and tables."""
