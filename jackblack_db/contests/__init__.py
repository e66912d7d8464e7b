"""Tournaments. Their tables are the points of a grid, which is played as a sweep's is."""
