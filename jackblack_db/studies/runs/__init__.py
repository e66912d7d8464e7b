"""Runs, which keep every card."""
