"""Telling which of many differences are beyond chance, and what order that puts rivals in."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from typing import Generic, NamedTuple, TypeVar

from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import Measure

SIGNIFICANCE = 0.05
BEYOND_CHANCE, COULD_BE_CHANCE, NO_DIFFERENCE = "beyond chance", "could be chance", "no difference"

# The figures choose which gaps divide the ranks, and there are many, so each must pass a hard test.
_SIGNIFICANCE_OF_A_GAP = 0.01

Key = TypeVar("Key", bound=Hashable)


class Judgement(NamedTuple):
    """A difference's corrected p-value and its verdict. Without an interval it has neither."""

    p_value: float | None = None
    verdict: str | None = None


def judged(differences: Mapping[Key, Estimate], tests: int = 0) -> dict[Key, Judgement]:
    """Judge differences together, with Holm's correction for their number.

    If the data chose them from a larger family, `tests` is its size.

    >>> gaps = {"near": Estimate(2.1, 1), "far": Estimate(4, 1), "none": Estimate(0, 0)}
    >>> [judgement.verdict for judgement in judged(gaps, tests=3).values()]
    ['could be chance', 'beyond chance', 'no difference']
    """
    judgements = dict.fromkeys(differences, Judgement())
    p_values = {}
    for key, difference in differences.items():
        if difference.is_nothing:
            judgements[key] = Judgement(1.0, NO_DIFFERENCE)
        elif (p_value := difference.p_value) is not None:
            p_values[key] = p_value
    family, corrected = max(tests, len(p_values)), 0.0
    for rank, key in enumerate(sorted(p_values, key=p_values.__getitem__)):
        corrected = max(corrected, min(1.0, (family - rank) * p_values[key]))
        verdict = BEYOND_CHANCE if corrected < SIGNIFICANCE else COULD_BE_CHANCE
        judgements[key] = Judgement(corrected, verdict)
    return judgements


class Rivals(NamedTuple, Generic[Key]):
    """Figures that are set against each other. Those in `left_out` have no sound interval."""

    estimates: Mapping[Key, Estimate]
    left_out: int = 0


class Ranking(NamedTuple, Generic[Key]):
    """Each rival's difference from the `leader`, and the verdict on it.

    `is_whole` says that no rival was left out.
    """

    leader: Key
    differences: dict[Key, Estimate]
    verdicts: dict[Key, str | None]
    is_whole: bool

    @property
    def as_good(self) -> list[Key] | None:
        """The rivals whose shortfall could be chance, or None if there is no telling."""
        is_left_alone = not self.verdicts and not self.is_whole
        if is_left_alone or None in self.verdicts.values():
            return None
        return [key for key, verdict in self.verdicts.items() if verdict != BEYOND_CHANCE]

    @property
    def is_clear(self) -> bool:
        """Whether the leader is ahead of every rival by more than chance."""
        return self.is_whole and self.as_good == []


def rank(
    groups: Sequence[Rivals[Key]], measure: Measure, *, is_contest: bool
) -> list[Ranking[Key]]:
    """Set each group's rivals against its best, or with no contest against its first.

    In a contest the data choose the leader, so any pair might have been the one that is tested.
    One with no interval does not lead those that have one.
    """
    rankings: list[Ranking[Key]] = []
    every_difference, tests = {}, 0
    for number, (estimates, left_out) in enumerate(groups):
        sure = {key: own for key, own in estimates.items() if own.error is not None} or estimates
        leader = best_of(sure, measure) if is_contest else next(iter(sure))
        differences = {}
        for key, estimate in estimates.items():
            if key != leader:
                differences[key] = measure.difference(estimates[leader], estimate)
                every_difference[number, key] = differences[key]
        rankings.append(Ranking(leader, differences, {}, is_whole=not left_out))
        size = len(estimates) + left_out
        tests += comb(size, 2) if is_contest else size - 1
    for (number, key), judgement in judged(every_difference, tests).items():
        rankings[number].verdicts[key] = judgement.verdict
    return rankings


def best_of(estimates: Mapping[Key, Estimate], measure: Measure) -> Key:
    """Of equals, the first is taken."""
    return max(estimates, key=lambda key: measure.merit(estimates[key].value))


class Place(NamedTuple):
    """A rank, and the places within it that a rival could have if chance were taken away."""

    rank: int
    best: int | None
    worst: int | None


def places(estimates: Mapping[Key, Estimate], measure: Measure) -> dict[Key, Place]:
    """Return the rivals from best to worst. If none has an interval, all share the first rank.

    A new rank starts only where everybody above is clearly ahead of everybody below. So two who
    cannot be told apart always share a rank, and so does anybody between them.
    """
    order = sorted(estimates, key=lambda key: -measure.merit(estimates[key].value))
    if all(estimate.error is None for estimate in estimates.values()):
        return dict.fromkeys(order, Place(1, None, None))
    gaps = {}
    for higher, lower in combinations(order, 2):
        gaps[higher, lower] = measure.difference(estimates[lower], estimates[higher])
    clear = beyond_chance(gaps)
    above = Counter(lower for _, lower in clear)
    below = Counter(higher for higher, _ in clear)
    found = {}
    for shared in _shared_places(order, gaps):
        for key in order[shared.start : shared.stop]:
            best = max(above[key], shared.start) + 1
            worst = min(len(order) - below[key], shared.stop)
            found[key] = Place(shared.start + 1, best, worst)
    return found


def beyond_chance(gaps: Mapping[Key, Estimate]) -> list[Key]:
    """Return the gaps that stay clear once their number is allowed for."""
    judgements = judged(gaps, tests=len(gaps))
    return [key for key, judgement in judgements.items() if judgement.verdict == BEYOND_CHANCE]


def _shared_places(
    order: Sequence[Key], gaps: Mapping[tuple[Key, Key], Estimate]
) -> Iterator[range]:
    """Yield the places of each rank, counted from 0."""
    start = stop = 0
    for place, key in enumerate(order):
        stop = max(stop, place + 1)
        for lower_place in range(stop, len(order)):
            p_value = gaps[key, order[lower_place]].p_value
            if p_value is None or p_value >= _SIGNIFICANCE_OF_A_GAP:
                stop = lower_place + 1
        if stop == place + 1:
            yield range(start, stop)
            start = stop
