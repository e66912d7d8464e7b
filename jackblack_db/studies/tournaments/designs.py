"""Which entrants meet at which tables, and in what order they sit."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, permutations
from math import gcd, perm
from random import Random
from typing import NamedTuple

import numpy as np

Table = tuple[int, ...]
"""Entrants in seat order, counted from 0."""

# This is every order of seven entrants, or every table of three from eighteen.
MOST_TABLES_IN_FULL = 5_040
# A small balanced design is played several times over, so that each pair meets other company.
_TABLES_WANTED = 2_000
_MOST_CHANGES_TRIED = 200_000


class Balance(NamedTuple):
    """The fewest and the most times that one entrant sits `before`, or `just_before`, another."""

    before: tuple[int, int]
    just_before: tuple[int, int]


def tables_for(entrants: int, seats: int, seed: int) -> list[Table]:
    """Return every ordered table if that is feasible, and otherwise a balanced design.

    Everybody plays within the first few tables, so one who fails is found before much is played.

    >>> tables_for(3, 2, seed=1)
    [(0, 1), (1, 2), (2, 0), (0, 2), (1, 0), (2, 1)]
    """
    pairs = entrants * (entrants - 1)
    if perm(entrants, seats) <= max(pairs, MOST_TABLES_IN_FULL):
        others = permutations(range(1, entrants), seats - 1)
        return _shifted(((0, *rest) for rest in others), entrants)
    chance = Random(seed)
    design, tables = _balanced(entrants, seats, chance), []
    for _ in range(max(1, _TABLES_WANTED // len(design))):
        # Places in the design are drawn by lot, so that nobody's name decides their company.
        drawn = _by_lot(entrants, chance)
        tables += [tuple(drawn[place] for place in table) for table in design]
    return tables


def is_every_table(tables: Sequence[Sequence[object]], entrants: int) -> bool:
    return len(tables) == len(set(tables)) == perm(entrants, len(tables[0]))


def balance_of(tables: Sequence[Table], entrants: int) -> Balance:
    seated = np.array(tables).T

    def extremes(seat_pairs: Iterable[tuple[int, int]]) -> tuple[int, int]:
        times = np.zeros((entrants, entrants), int)
        for earlier, later in seat_pairs:
            np.add.at(times, (seated[earlier], seated[later]), 1)
        of_rivals = times[~np.eye(entrants, dtype=bool)]
        return int(of_rivals.min()), int(of_rivals.max())

    seats = range(len(seated))
    return Balance(extremes(combinations(seats, 2)), extremes(pairwise(seats)))


def _shifted(patterns: Iterable[Sequence[int]], entrants: int) -> list[Table]:
    """Move each pattern round the circle of entrants, which puts each in each seat once."""
    return [
        tuple((place + shift) % entrants for place in pattern)
        for pattern in patterns
        for shift in range(entrants)
    ]


def _balanced(entrants: int, seats: int, chance: Random) -> list[Table]:
    """Return a table for each ordered pair of entrants, or two where it takes a search."""
    if all(gcd(entrants, distance) == 1 for distance in range(1, seats)):
        return _evenly_spaced(entrants, seats)
    if seats == 3:
        return _with_one_more(_evenly_spaced(entrants - 1, seats), entrants - 1)
    return _shifted(_PatternSearch(entrants, seats, chance).run(), entrants)


def _evenly_spaced(entrants: int, seats: int) -> list[Table]:
    """Seat entrants who are one apart round the circle, then two apart, and so on.

    Any two seats hold each ordered pair once, unless the distance between those seats shares a
    factor with the number of entrants.
    """
    return _shifted((range(0, seats * step, step) for step in range(1, entrants)), entrants)


def _with_one_more(tables: Sequence[Table], newcomer: int) -> list[Table]:
    """Bring a newcomer into tables of three, at each seat of the first pattern in turn.

    Each pair of such a table then stays together once, and the newcomer meets everybody.
    """
    opened = [
        (*table[:seat], newcomer, *table[seat + 1 :])
        for table in tables[:newcomer]
        for seat in range(3)
    ]
    return [*opened, *tables[newcomer:]]


class _PatternSearch:
    """Looks for patterns in which every distance round the circle is equally common.

    Once the patterns are shifted, two entrants meet as often as the distance between them occurs
    in the patterns. Each is played backwards too, so either of the two sits first equally often.
    """

    def __init__(self, entrants: int, seats: int, chance: Random) -> None:
        self._entrants, self._seats, self._chance = entrants, seats, chance
        self._patterns = [_by_lot(entrants, chance)[:seats] for _ in range(entrants - 1)]
        self._seat_pairs = list(combinations(range(seats), 2))
        # These say how many times too often each distance occurs, so all should come to 0.
        self._of_any = [-2 * len(self._seat_pairs)] * entrants
        self._of_neighbours = [-2 * (seats - 1)] * entrants

    def run(self) -> list[list[int]]:
        """Try one change after another, and keep each that does not add to the sum of squares."""
        for pattern in self._patterns:
            self._count(pattern, self._seat_pairs, 1)
        unevenness = sum(n * n for n in self._of_any[1:] + self._of_neighbours[1:])
        for _ in range(_MOST_CHANGES_TRIED):
            if unevenness == 0:
                break
            unevenness += self._try_a_change(self._patterns[self._below(len(self._patterns))])
        return [*self._patterns, *(pattern[::-1] for pattern in self._patterns)]

    def _try_a_change(self, pattern: list[int]) -> int:
        """Put somebody in a seat. If they have one already, the two swap."""
        seat, place = self._below(self._seats), self._below(self._entrants)
        other_seat = pattern.index(place) if place in pattern else seat
        changed = list(pattern)
        changed[other_seat] = pattern[seat]
        changed[seat] = place
        pairs = [pair for pair in self._seat_pairs if seat in pair or other_seat in pair]
        growth = self._count(pattern, pairs, -1) + self._count(changed, pairs, 1)
        if growth <= 0:
            pattern[:] = changed
            return growth
        return growth + self._count(changed, pairs, -1) + self._count(pattern, pairs, 1)

    def _count(self, pattern: list[int], seat_pairs: list[tuple[int, int]], sign: int) -> int:
        """Add or remove the distances between these seats. Return how the sum of squares grew."""
        growth = 0
        for earlier, later in seat_pairs:
            forwards = (pattern[later] - pattern[earlier]) % self._entrants
            for distance in (forwards, self._entrants - forwards):
                growth += 2 * sign * self._of_any[distance] + 1
                self._of_any[distance] += sign
                if later == earlier + 1:
                    growth += 2 * sign * self._of_neighbours[distance] + 1
                    self._of_neighbours[distance] += sign
        return growth

    def _below(self, stop: int) -> int:
        return int(self._chance.random() * stop)


def _by_lot(entrants: int, chance: Random) -> list[int]:
    """Of `Random`'s methods, only `random` gives the same numbers in every version of Python."""
    return sorted(range(entrants), key=lambda _entrant: chance.random())
