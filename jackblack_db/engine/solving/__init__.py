"""Exact answers for a small game, from its ordinary `play` function."""
