"""The local site, and users' own SQL."""
