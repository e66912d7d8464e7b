"""A result as text, a page, JSON, CSV or a frame."""
