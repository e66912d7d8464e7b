"""Sweeps: the same shuffles, counted at every point of a grid."""
