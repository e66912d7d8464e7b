"""The graph of every hand that a deck can make, when its cards are drawn with replacement.

A hand's *state* is the bit mask of its sums, as in `loop.py`, so hands with the same sums are one
node. Every card raises a hand's lowest sum. The states with the same lowest sum form a *level*,
and a card always leads to a later level, so one pass through the levels is enough for anything.

A *policy* is an array that says, for each state, whether to hit.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_ODDS_STATES
from jackblack_db.games.jackblack.loop import BUST_SCORE, EMPTY_HAND, sums_within
from jackblack_db.games.jackblack.rules import Symbols

IntArray = NDArray[np.int64]
BoolArray = NDArray[np.bool_]
Chances = NDArray[np.float64]
LowAndHigh = tuple[int, int]
_AddCards = Callable[[IntArray, IntArray, IntArray], IntArray]
"""Given states and cards' low and high values, it returns the state after `[state, card]`."""

# Two chances that are this close differ only by rounding.
TOLERANCE = 1e-12
_BUST_STATE = 0
_POWERS_OF_TWO = 1 << np.arange(63)
_STATES_EXPANDED_AT_ONCE = 500
# With this few, the values of the states that they lead to stay in the processor's cache.
_STATES_SOLVED_AT_ONCE = 32


class TooManyStatesError(InputError):
    """The deck's symbols can combine in too many ways to work through."""


class _Level(NamedTuple):
    """The hands that share a lowest sum and may still hit, as indexes into the graph's states.

    `successors[i, j]` is what `hands[i]` becomes with a card whose chance is `card_chances[j]`.
    """

    hands: IntArray
    successors: NDArray[np.int32]
    card_chances: Chances


class HandGraph:
    """The sorted `states` of all hands, and their `totals`, which are 0 if bust or empty."""

    def __init__(self, card_counts: Counter[LowAndHigh], symbols: Symbols, target: int) -> None:
        """Build it from the number of cards that have each pair of values, capped at `over`."""
        self.target = target
        add_cards = _add_uniform_cards if symbols == "uniform" else _add_mixed_cards
        self._add_cards: _AddCards = partial(add_cards, target)
        self.states = _reachable_states(self._add_cards, card_counts, target)
        self.totals = np.maximum(_highest_bit(self.states & sums_within(target)), BUST_SCORE)
        self._is_empty = self.states == EMPTY_HAND
        self._levels = [self._level(lowest, card_counts) for lowest in range(target)]
        self._may_hit = (self.states != _BUST_STATE) & (self.totals < target)

    @property
    def lowest_sums(self) -> IntArray:
        """Each state's total with every symbol low."""
        return _highest_bit(_only_lowest_bit(self.states))

    def final_totals(self, policies: BoolArray) -> Chances:
        """Return the chance of ending on each total, as `[policy, total]`."""
        # Most of the low totals to beat have the same policy, which is worked through only once.
        distinct = {policy.tobytes(): policy for policy in policies}
        chances = {key: self._final_totals_of(policy) for key, policy in distinct.items()}
        return np.array([chances[policy.tobytes()] for policy in policies])

    def visits(self, policy: BoolArray) -> Chances:
        """Return the chance that a hand which follows the policy passes through each state."""
        chances: Chances = self._is_empty.astype(float)
        for hands, successors, card_chances in self._levels:
            hitting = np.flatnonzero(policy[hands] & (chances[hands] > 0))
            passed_on = np.outer(chances[hands[hitting]], card_chances)
            np.add.at(chances, successors.take(hitting, axis=0).ravel(), passed_on.ravel())
        return chances

    def solve(self, win: Chances, tie: Chances) -> tuple[BoolArray, Chances]:
        """Return the best policy for each total to beat, and its chance to win.

        `win` and `tie` are the chances that standing gives, as `[to_beat, total]`. This is
        backward induction: a hand hits if that wins more often, or wins as often and ties more.
        """
        width = len(win)
        # A state's row holds its chance to win against each total, and then its chance to tie.
        values = np.concatenate([win, tie]).T.take(self.totals, axis=0)
        policies = np.zeros((len(self.states), width), bool)
        for level in reversed(self._levels):
            for start in range(0, len(level.hands), _STATES_SOLVED_AT_ONCE):
                part = slice(start, start + _STATES_SOLVED_AT_ONCE)
                hands = level.hands[part]
                if_hit = level.card_chances @ values.take(level.successors[part], axis=0)
                win_gain, tie_gain = np.hsplit(if_hit - values[hands], 2)
                ties_more = (win_gain >= -TOLERANCE) & (tie_gain > TOLERANCE)
                # The first card is dealt, so an empty hand has no choice.
                hits = (win_gain > TOLERANCE) | ties_more | self._is_empty[hands, None]
                policies[hands] = hits
                values[hands] = np.where(np.tile(hits, 2), if_hit, values[hands])
        return policies.T, values[self._is_empty][0, :width]

    def _level(self, lowest: int, card_counts: Counter[LowAndHigh]) -> _Level:
        # All the values that would bust these hands act alike, so merging them saves work.
        room, over = self.target - lowest, self.target + 1
        merged: Counter[LowAndHigh] = Counter()
        for (low, high), count in card_counts.items():
            merged[over if low > room else low, over if high > room else high] += count
        hands = np.flatnonzero(_is_in_level(self.states, lowest, self.target))
        after = self._add_cards(self.states[hands], *_lows_and_highs(merged))
        successors = np.searchsorted(self.states, after).astype(np.int32)
        return _Level(hands, successors, np.array(list(merged.values())) / card_counts.total())

    def _final_totals_of(self, policy: BoolArray) -> Chances:
        ends = np.where(policy & self._may_hit, 0, self.visits(policy))
        return np.bincount(self.totals, ends, self.target + 1).astype(float)


def _reachable_states(add_cards: _AddCards, cards: Iterable[LowAndHigh], target: int) -> IntArray:
    """Return every state, sorted. No chance is worked out yet, so a refusal comes quickly."""
    lows, highs = _lows_and_highs(cards)
    states = np.array([EMPTY_HAND])
    for lowest in range(target):
        level = states[_is_in_level(states, lowest, target)]
        for start in range(0, len(level), _STATES_EXPANDED_AT_ONCE):
            found = add_cards(level[start : start + _STATES_EXPANDED_AT_ONCE], lows, highs)
            states = _sorted_distinct(np.append(states, found))
            if len(states) > MAX_ODDS_STATES:
                raise TooManyStatesError(
                    f"This deck's symbols make more than {MAX_ODDS_STATES:,} different hands, "
                    "which is the limit for exact odds and for `best`. Measure other strategies "
                    "with `jackblack-db sweep`."
                )
    return states


def _is_in_level(states: IntArray, lowest: int, target: int) -> BoolArray:
    """Say which states have this lowest sum and cannot make the target, on which all stand."""
    makes_target = (states & (1 << target)) != 0
    in_level: BoolArray = (_only_lowest_bit(states) == 1 << lowest) & ~makes_target
    return in_level


def _add_mixed_cards(target: int, states: IntArray, lows: IntArray, highs: IntArray) -> IntArray:
    """Do what `loop.add_card` does, for every state and card at once."""
    return (states[:, None] << lows | states[:, None] << highs) & sums_within(target)


def _add_uniform_cards(target: int, states: IntArray, lows: IntArray, highs: IntArray) -> IntArray:
    """Add cards to states that have only two sums: all low, and all high capped at `over`."""
    over = target + 1
    all_low = np.minimum(_highest_bit(_only_lowest_bit(states))[:, None] + lows, over)
    all_high = np.minimum(_highest_bit(states)[:, None] + highs, over)
    return np.where(all_low < over, (1 << all_low) | (1 << all_high), _BUST_STATE)


def _lows_and_highs(cards: Iterable[LowAndHigh]) -> tuple[IntArray, IntArray]:
    lows, highs = np.array(list(cards)).T
    return lows, highs


def _sorted_distinct(values: IntArray) -> IntArray:
    """Do what `np.unique` does, but by sorting, which is quicker for these arrays."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) > 0]


def _only_lowest_bit(masks: IntArray) -> IntArray:
    """Clear all but each mask's lowest set bit, the only one that its negation shares."""
    return masks & -masks


def _highest_bit(masks: IntArray) -> IntArray:
    """Return the index of each mask's highest set bit, or -1 for 0."""
    return np.searchsorted(_POWERS_OF_TWO, masks, side="right") - 1
