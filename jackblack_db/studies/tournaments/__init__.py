"""Tournaments: a field of entrants, whose tables are played as a sweep's points."""
