"""Rows going in, being copied, and going away."""
