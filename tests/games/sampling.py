from math import hypot
from statistics import fmean, stdev


def assert_mean(values, reference, reference_error=0):
    """Within four standard errors, ours and the reference's combined."""
    error = hypot(stdev(values) / len(values) ** 0.5, reference_error)
    assert abs(fmean(values) - reference) <= 4 * error
