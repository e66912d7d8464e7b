"""Plain data as text, tables, files and pages. Nothing here computes a figure."""
