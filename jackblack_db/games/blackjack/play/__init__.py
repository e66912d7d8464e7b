"""Dealing Blackjack, and the rows that it leaves."""
