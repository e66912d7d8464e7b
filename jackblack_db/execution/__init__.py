"""Running other people's code: a student's program, or a tournament's entrant."""
