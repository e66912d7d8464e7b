"""Exact chances at a table, and the best play there, for cards drawn with replacement.

A hand depends on the others only through the total to beat. So a seat is summed up by a matrix,
`[to_beat, final total]`, and `best` can be solved from the last seat backwards.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.runs import Setup
from jackblack_db.games.jackblack.hands import BUST, Chances, Hands, TooManyStatesError
from jackblack_db.games.jackblack.loop import OVER
from jackblack_db.games.jackblack.rules import HIGHEST_MAX_HIT, Rules, Symbols
from jackblack_db.games.jackblack.strategies import BEST, Plan, plan_of

LineUp = tuple[Plan, ...]

_TOTALS = np.arange(OVER)
_BEATS = _TOTALS[:, None] < _TOTALS
_MATCHES = (_TOTALS[:, None] == _TOTALS) & (_TOTALS != BUST)
_SOLUTIONS_KEPT = 64


class Solver:
    """The chances that one deck and edition give to any table. Seats count from 0."""

    def __init__(self, hands: Hands) -> None:
        self.hands = hands
        self.best = lru_cache(_SOLUTIONS_KEPT)(self._best)
        self._best_finals: Callable[[LineUp], Chances] = cache(
            lambda later: hands.final_totals(self.best(later)[0])
        )

    @cached_property
    def by_max_hit(self) -> Chances:
        """`[max hit - 1, total]` is the chance of ending on that total."""
        return self.hands.final_totals(self.hands.totals <= _TOTALS[1:-1, None])

    def finals(self, plan: Plan, later: LineUp) -> Chances:
        """`[to_beat, total]` is the chance of ending on that total."""
        if plan == BEST:
            return self._best_finals(later)
        chased = np.minimum(_TOTALS, HIGHEST_MAX_HIT) * (plan.kind == "chase")
        finals: Chances = self.by_max_hit[np.maximum(plan.max_hit, chased) - 1]
        return finals

    def standing(self, later: LineUp) -> tuple[Chances, Chances]:
        """`[to_beat, total]` is the chance to win, and to tie, by standing on that total."""
        below, at_most = np.ones(OVER), np.ones(OVER)
        for seat, plan in enumerate(later):
            # So long as nobody has beaten a total, it is what each later seat has to beat.
            finals = self.finals(plan, later[seat + 1 :])
            below *= np.tril(finals, -1).sum(axis=1)
            at_most *= np.tril(finals).sum(axis=1)
        return _BEATS * below, _BEATS * (at_most - below) + _MATCHES * at_most

    def to_beat(self, line_up: LineUp, seat: int) -> Chances:
        chances: Chances = (_TOTALS == 0).astype(float)
        for earlier in range(seat):
            pairs = chances[:, None] * self.finals(line_up[earlier], line_up[earlier + 1 :])
            chances = np.tril(pairs).sum(axis=1) + np.triu(pairs, 1).sum(axis=0)
        return chances

    def outcomes(self, line_up: LineUp, seat: int) -> tuple[dict[str, float], Chances]:
        """A seat's chance of each outcome, and of each final total."""
        later = line_up[seat + 1 :]
        pairs = self.to_beat(line_up, seat)[:, None] * self.finals(line_up[seat], later)
        win, tie = (float((pairs * chances).sum()) for chances in self.standing(later))
        totals = pairs.sum(axis=0)
        return {
            "win": win,
            "tie": tie,
            "loss": max(1 - win - tie, 0),
            "bust": float(totals[BUST]),
        }, totals

    def wins_by_max_hit(self, line_up: LineUp, seat: int) -> Chances:
        """From max hit 1 up, with the earlier seats playing as they do now."""
        wins: Chances = self.by_max_hit @ (
            self.to_beat(line_up, seat) @ self.standing(line_up[seat + 1 :])[0]
        )
        return wins

    def best_play_win(self, line_up: LineUp, seat: int) -> float:
        later = line_up[seat + 1 :]
        return float(self.to_beat((*line_up[:seat], BEST, *later), seat) @ self.best(later)[1])

    def hit_masks(self, later: LineUp, slots: Sequence[int], size: int) -> "array[int]":
        """`best` for the loop: at each hand's slot, a bit for each total to beat."""
        masks = np.zeros(size, np.uint32)
        masks[slots] = (1 << _TOTALS) @ self.best(later)[0]
        return array("I", masks.tobytes())

    def _best(self, later: LineUp) -> tuple[NDArray[np.bool_], Chances]:
        return self.hands.solve(*self.standing(later))


def solver_for(setup: Setup) -> Solver:
    values: Counter[tuple[int, int]] = Counter()
    for (low, high), count in Counter(map(itemgetter(2, 3), setup.deck.cards)).items():
        values[min(low or 0, OVER), min(high or 0, OVER)] += count
    return _solver(tuple(sorted(values.items())), Rules.read(setup.rules).symbols)


@lru_cache(maxsize=2)
def _solver(values: tuple[tuple[tuple[int, int], int], ...], symbols: Symbols) -> Solver:
    return Solver(Hands(Counter(dict(values)), symbols))


def exact_rates(setups: Sequence[Setup]) -> tuple[list[list[Mapping[str, float]]], str]:
    """For setups that differ only in their players."""
    try:
        solver = solver_for(setups[0])
    except TooManyStatesError:
        return [], "This deck's symbols make too many different hands for exact figures."
    line_ups = (tuple(map(plan_of, setup.players)) for setup in setups)
    return [
        [
            {f"{name}_rate": chance for name, chance in solver.outcomes(line_up, seat)[0].items()}
            for seat in range(len(line_up))
        ]
        for line_up in line_ups
    ], "Exact figures are for cards drawn with replacement, so a real deck differs slightly."
