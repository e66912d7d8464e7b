"""Judging real play: each decision by its plan, and a log of sessions by its luck."""
