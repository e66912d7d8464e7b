"""Card counting: systems, plans, indices, and what they earn."""
