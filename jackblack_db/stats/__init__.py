"""Figures, their errors, and how they are told apart from chance."""
