"""Every hand that a deck can make, and the chance of each step, with replacement.

A hand's state is the mask of its reachable sums, as in the loop. Every card raises the lowest of
them, so taking states in order of that sum visits each after all that lead to it.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_ODDS_STATES
from jackblack_db.games.jackblack.loop import OVER, WITHIN_TARGET
from jackblack_db.games.jackblack.rules import TARGET, Symbols

Masks = NDArray[np.int64]
Chances = NDArray[np.float64]
Step = Callable[[Masks], Masks]

BUST = 0
# Chances this close are equal but for rounding.
TOLERANCE = 1e-12
_EMPTY_HAND = 1
_STATES_AT_ONCE = 500
# Few enough for their followers' values to stay in the processor's cache.
_STATES_SOLVED_AT_ONCE = 32


class TooManyStatesError(InputError):
    """The deck's symbols can combine in too many ways to work through."""


class _Level(NamedTuple):
    """Hands with one lowest sum. `following[i, j]` is hand i after a card of `chances[j]`."""

    hands: Masks
    following: NDArray[np.int32]
    chances: Chances


class Hands:
    """The hands in order of `states`. `totals` has `BUST` for the bust, and for no cards yet."""

    def __init__(self, values: Counter[tuple[int, int]], symbols: Symbols) -> None:
        """`values` counts the cards of each low and high value, both held at `OVER`."""
        make_step = _uniform_step if symbols == "uniform" else _mixed_step
        self.states = _reachable_states(make_step(*np.array(list(values)).T))
        self.totals = np.maximum(_highest_bit(self.states & WITHIN_TARGET), BUST)
        self._empty = self.states == _EMPTY_HAND
        self._levels = []
        for lowest in range(TARGET):
            # Cards that can only bust are all one, and so are high values that cannot fit.
            merged: Counter[tuple[int, ...]] = Counter()
            for pair, count in values.items():
                merged[tuple(OVER if lowest + value > TARGET else value for value in pair)] += count
            hands = np.flatnonzero(_may_hit(self.states, lowest))
            after = make_step(*np.array(list(merged)).T)(self.states[hands])
            following = np.searchsorted(self.states, after).astype(np.int32)
            self._levels.append(
                _Level(hands, following, np.array([*merged.values()]) / values.total())
            )

    def final_totals(self, policies: NDArray[np.bool_]) -> Chances:
        """For each row that says which hands hit, the chance of ending on each total."""
        # Low totals to beat mostly share one policy.
        follow = cache(lambda row: self._follow(np.frombuffer(row, bool)))
        return np.array([follow(policy.tobytes()) for policy in policies])

    def solve(self, win: Chances, tie: Chances) -> tuple[NDArray[np.bool_], Chances]:
        """The best policy and its chance to win, from those of standing, `[to_beat, total]`."""
        width = len(win)
        values = np.concatenate([win, tie]).T.take(self.totals, axis=0)
        policies = np.zeros((len(self.states), width), bool)
        for level in reversed(self._levels):
            for start in range(0, len(level.hands), _STATES_SOLVED_AT_ONCE):
                part = slice(start, start + _STATES_SOLVED_AT_ONCE)
                hands = level.hands[part]
                if_hit = level.chances @ values.take(level.following[part], axis=0)
                more_wins, more_ties = np.hsplit(if_hit - values[hands], 2)
                hits = (more_wins > TOLERANCE) | (
                    (more_wins >= -TOLERANCE) & (more_ties > TOLERANCE)
                )
                policies[hands] = hits = hits | self._empty[hands, None]
                values[hands] = np.where(np.tile(hits, 2), if_hit, values[hands])
        return policies.T, values[self._empty][0, :width]

    def _follow(self, policy: NDArray[np.bool_]) -> Chances:
        held = self._empty.astype(float)
        for hands, following, card_chances in self._levels:
            hits = np.flatnonzero(policy[hands] & (held[hands] > 0))
            flow = np.outer(held[hands[hits]], card_chances)
            held[hands[hits]] = 0
            np.add.at(held, following.take(hits, axis=0).ravel(), flow.ravel())
        return np.bincount(self.totals, held, TARGET + 1).astype(float)


def _reachable_states(step: Step) -> Masks:
    """Sorted, and counted before any chance is worked out so that a refusal is quick."""
    states = np.array([_EMPTY_HAND])
    for lowest in range(TARGET):
        level = states[_may_hit(states, lowest)]
        for start in range(0, len(level), _STATES_AT_ONCE):
            found = np.sort(np.append(states, step(level[start : start + _STATES_AT_ONCE])))
            states = found[np.diff(found, prepend=-1) > 0]
            if len(states) > MAX_ODDS_STATES:
                raise TooManyStatesError(
                    f"This deck's symbols make more than {MAX_ODDS_STATES:,} different hands, "
                    "which is the limit for exact odds and for `best`. Measure other strategies "
                    "with `jackblack-db sweep`."
                )
    return states


def _may_hit(states: Masks, lowest: int) -> NDArray[np.bool_]:
    """Which states have this lowest sum, and a total that some max hit would still hit on."""
    mask: NDArray[np.bool_] = (states & -states == 1 << lowest) & (states & 1 << TARGET == 0)
    return mask


def _mixed_step(lows: Masks, highs: Masks) -> Step:
    return lambda states: (states[:, None] << lows | states[:, None] << highs) & WITHIN_TARGET


def _uniform_step(lows: Masks, highs: Masks) -> Step:
    """A state has the all-low and the all-high sum, the latter held at 32 once it is over."""

    def step(states: Masks) -> Masks:
        low = np.minimum(_highest_bit(states & -states)[:, None] + lows, OVER)
        high = np.minimum(_highest_bit(states)[:, None] + highs, OVER)
        return np.where(low < OVER, 1 << low | 1 << high, BUST)

    return step


def _highest_bit(masks: Masks) -> Masks:
    exponents: Masks = np.frexp(masks)[1].astype(np.int64)
    return exponents - 1
