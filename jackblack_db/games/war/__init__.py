"""War: the highest card takes the pot, and ties go to war."""
