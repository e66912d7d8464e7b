"""Marks for each part of a program, judged so that one slip costs only its own part."""
