"""Rows and figures coming out."""
