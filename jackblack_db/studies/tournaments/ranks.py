"""Putting entrants in order, and telling which gaps are more than chance."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import isnan, sqrt
from typing import NamedTuple

import numpy as np

from jackblack_db.stats import intervals
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import Measure
from jackblack_db.studies.tournaments.scores import Score

# The figures choose which gaps are looked at, and there are many, so each must pass a hard test.
_SIGNIFICANCE_OF_A_GAP = 0.01

Pair = tuple[str, str]


class Place(NamedTuple):
    """A rank, and the places within it that the entrant could have if chance were taken away."""

    rank: int
    best: int | None
    worst: int | None


def places(scores: Mapping[str, Score], main: Measure, blocks: int | None) -> dict[str, Place]:
    """Return the entrants from best to worst. With no `blocks`, all share the first rank.

    A new rank starts only where everybody above is clearly ahead of everybody below. So two who
    cannot be told apart always share a rank, and so does anybody between them.
    """
    order = sorted(scores, key=lambda name: -main.merit(scores[name].estimates[main].value))
    if blocks is None:
        return dict.fromkeys(order, Place(1, None, None))
    chances = _chances_of_gaps(order, scores, main, blocks)
    clear = _clear_together(chances)
    above, below = Counter(lower for _, lower in clear), Counter(higher for higher, _ in clear)
    return {
        order[place]: Place(
            rank=shared.start + 1,
            best=max(above[order[place]], shared.start) + 1,
            worst=min(len(order) - below[order[place]], shared.stop),
        )
        for shared in _shared_places(order, chances)
        for place in shared
    }


def clear_wins(scores: Mapping[str, Score], main: Measure, blocks: int) -> list[Pair]:
    """Return each winner and loser whose gap, at the tables that they shared, is beyond chance.

    The `scores` are in the order of the survivors.
    """
    chances = {}
    for (first, (name, own)), (second, (rival, other)) in combinations(
        enumerate(scores.items()), 2
    ):
        lead = float(own.against[second] - other.against[first])
        if not isnan(lead):
            residuals = own.residuals_against[second] - other.residuals_against[first]
            error = sqrt(residuals @ residuals * blocks / (blocks - 1))
            pair = (name, rival) if main.merit(lead) > 0 else (rival, name)
            chances[pair] = _chance_of(Estimate(lead, error, freedom=blocks - 1))
    return _clear_together(chances)


def _shared_places(order: Sequence[str], chances: Mapping[Pair, float]) -> Iterator[range]:
    """Yield the places of each rank, counted from 0."""
    start = stop = 0
    for place, name in enumerate(order):
        lower = enumerate(order[place + 1 :], place + 1)
        close = [n for n, rival in lower if chances[name, rival] >= _SIGNIFICANCE_OF_A_GAP]
        stop = max(stop, max(close, default=place) + 1)
        if stop == place + 1:
            yield range(start, stop)
            start = stop


def _chances_of_gaps(
    order: Sequence[str], scores: Mapping[str, Score], main: Measure, blocks: int
) -> dict[Pair, float]:
    residuals = np.array([scores[name].residuals for name in order])
    covariances = (residuals @ residuals.T * blocks / (blocks - 1)).tolist()
    estimates = [scores[name].estimates[main] for name in order]
    return {
        (order[high], order[low]): _chance_of(
            intervals.difference(
                estimates[low], estimates[high], covariances[high][low], is_rate=main.kind == "rate"
            )
        )
        for high, low in combinations(range(len(order)), 2)
    }


def _chance_of(gap: Estimate) -> float:
    chance = gap.p_value
    return 1.0 if chance is None else chance


def _clear_together(chances: Mapping[Pair, float]) -> list[Pair]:
    """Return the pairs that stay clear once the number of pairs is allowed for."""
    corrected = zip(chances, intervals.holm(list(chances.values())), strict=True)
    return [pair for pair, chance in corrected if chance < intervals.SIGNIFICANCE]
