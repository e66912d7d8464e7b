"""What every game is built from, and how the rest of the tracker reaches one."""
