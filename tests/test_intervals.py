"""The statistics, against tables of the normal distribution and examples worked by hand."""

from statistics import NormalDist

import numpy as np
import pytest

from jackblack_db.stats import intervals
from jackblack_db.stats.blocks import estimate_of
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.stats.ranking import judged


@pytest.mark.parametrize(("z", "p"), [(0, 1), (1, 0.317311), (-1.959964, 0.05), (3, 0.0027)])
def test_a_p_value_is_two_sided(z, p):
    assert Estimate(2 * z, 2).p_value == pytest.approx(p, abs=1e-6)


def corrected(p_values, tests=0):
    gaps = {n: Estimate(NormalDist().inv_cdf(p / 2), 1) for n, p in enumerate(p_values)}
    return [judgement.p_value for judgement in judged(gaps, tests).values()]


def test_tests_that_the_data_passed_over_count_too():
    assert corrected([0.01, 0.02], tests=6) == pytest.approx([0.06, 0.1])


def test_holm_multiplies_by_the_tests_left_and_never_falls():
    assert corrected([0.03, 0.01, 0.04, 0.011, 0.9]) == pytest.approx([0.09, 0.05, 0.09, 0.05, 0.9])


def test_independent_errors_add_in_squares():
    assert intervals.difference(Estimate(1, 3), Estimate(5, 4)) == Estimate(4, 5)


def test_only_a_rate_is_held_between_0_and_1():
    assert WIN_RATE.interval(Estimate(0.5, 1)) == (0, 1)
    assert Measure("x", "mean").interval(Estimate(0, 1)) == pytest.approx((-1.959964, 1.959964))


def test_a_corrected_p_value_is_still_a_chance():
    assert corrected([0.6, 0.7]) == [1, 1]


def test_a_difference_that_never_varies_is_no_chance():
    assert (Estimate(0.5, 0).p_value, Estimate(0, 0).p_value) == (0, 1)


def test_a_lopsided_interval_that_just_reaches_0_has_a_p_value_of_5_in_100():
    for found in (Estimate(1, 2, reach=(1, 7)), Estimate(-1, 2, reach=(7, 1))):
        assert 0 in found.interval()
        assert found.p_value == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("freedom", "t_95", "t_999"), [(29, 2.04523, 3.65941), (60, 2.00030, 3.46020)]
)
def test_students_t_is_as_in_the_tables(freedom, t_95, t_999):
    assert Estimate(0, 1, freedom=freedom).interval() == pytest.approx((-t_95, t_95), abs=1e-5)
    assert Estimate(t_999, 1, freedom=freedom).p_value == pytest.approx(0.001, rel=1e-4)


def test_two_independent_samples_of_30_have_58_degrees_of_freedom():
    each = Estimate(0, 1, freedom=29)
    assert intervals.difference(each, each).freedom == pytest.approx(58)


def test_an_interval_from_30_trials_misses_5_times_in_100():
    samples = np.random.default_rng(1).normal(size=(40_000, 30))
    found = (estimate_of(np.stack([x, np.ones(30)], axis=-1)[None]) for x in samples)
    missed = [not low < 0 < high for low, high in map(Estimate.interval, found)]
    # With 1.96 it would be 6%.
    assert np.mean(missed) == pytest.approx(0.05, abs=0.003)
