"""Intervals for rates that are seldom or never seen."""

from math import comb

import pytest

from jackblack_db.stats import intervals
from jackblack_db.stats.intervals import Products, Sums
from jackblack_db.stats.measures import WIN_RATE


def estimate_of(events, trials, clump=1):
    """Estimate a win rate from trials of `clump` hands each, which all win or all lose."""
    square = clump**2
    products = Products(*[events * square] * 3, trials * square)
    return intervals.estimate(Sums(events * clump, trials * clump, products), trials)


def binomial_probability(events, trials, rate):
    return comb(trials, events) * rate**events * (1 - rate) ** (trials - events)


@pytest.mark.parametrize("trials", [30, 200])
@pytest.mark.parametrize("rate", [0.0005, 0.005, 0.02, 0.05, 0.98, 0.999])
def test_a_rare_rate_is_covered_95_times_in_100(trials, rate):
    bounds = [WIN_RATE.interval(estimate_of(events, trials)) for events in range(trials + 1)]
    covering = (n for n, (low, high) in enumerate(bounds) if low <= rate <= high)
    assert sum(binomial_probability(events, trials, rate) for events in covering) >= 0.95


def test_a_rate_never_seen_reaches_past_the_rule_of_three():
    low, high = WIN_RATE.interval(estimate_of(0, 1000))
    assert low == 0
    assert 3 / 1000 < high < 5 / 1000
    assert WIN_RATE.interval(estimate_of(1000, 1000)) == pytest.approx((1 - high, 1))


def test_events_in_clumps_count_once_a_clump():
    assert WIN_RATE.interval(estimate_of(2, 200, clump=50)) == pytest.approx(
        WIN_RATE.interval(estimate_of(2, 200))
    )


def test_a_few_events_against_none_could_be_chance():
    # Fisher's exact test gives 0.12 for 4 against none, and 0.00005 for 15.
    few, many = (
        intervals.difference(estimate_of(0, 500), estimate_of(n, 500), is_rate=True)
        for n in (4, 15)
    )
    assert few.p_value > 0.05 > many.p_value
    assert few.interval()[0] < 0 < many.interval()[0]
