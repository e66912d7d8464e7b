"""Logs of real sessions, as a kind of study."""
