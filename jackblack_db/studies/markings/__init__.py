"""Markings: a class's verdicts, kept so that they can be reported, compared and appealed."""
