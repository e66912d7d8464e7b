"""The statistics, against tables of the normal distribution and examples worked by hand."""

import pytest

from jackblack_db.core import intervals
from jackblack_db.core.intervals import Estimate
from jackblack_db.core.measures import WIN_RATE, Measure


@pytest.mark.parametrize(("z", "p"), [(0, 1), (1, 0.317311), (-1.959964, 0.05), (3, 0.0027)])
def test_a_p_value_is_two_sided(z, p):
    assert Estimate(2 * z, 2).p_value == pytest.approx(p, abs=1e-6)


def test_holm_multiplies_by_the_tests_left_and_never_falls():
    assert intervals.holm([0.03, 0.01, 0.04, 0.011, 0.9]) == pytest.approx(
        [0.09, 0.05, 0.09, 0.05, 0.9]
    )


def test_independent_errors_add_in_squares():
    assert intervals.difference(Estimate(1, 3), Estimate(5, 4)) == Estimate(4, 5)


def test_only_a_rate_is_held_between_0_and_1():
    assert WIN_RATE.interval(Estimate(0.5, 1)) == (0, 1)
    assert Measure("x", "mean").interval(Estimate(0, 1)) == pytest.approx((-1.959964, 1.959964))


def test_a_corrected_p_value_is_still_a_chance():
    assert intervals.holm([0.6, 0.7]) == [1, 1]


def test_a_difference_that_never_varies_is_no_chance():
    assert (Estimate(0.5, 0).p_value, Estimate(0, 0).p_value) == (0, 1)


def test_a_lopsided_interval_that_just_reaches_0_has_a_p_value_of_5_in_100():
    for found in (Estimate(1, 2, reach=(1, 7)), Estimate(-1, 2, reach=(7, 1))):
        assert 0 in found.interval()
        assert found.p_value == pytest.approx(0.05)
