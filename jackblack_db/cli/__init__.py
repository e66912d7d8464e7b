"""The command line: parse, call the API, print.

Commands reach the API through the package root, whose names load on first use. That keeps
SQLAlchemy and NumPy out of `--help`.
"""
