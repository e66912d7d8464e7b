"""Exact chances at a table, and the best play there, for cards drawn with replacement.

A hand depends on the earlier hands only through the total to beat. So a seat's play is summed up
by a matrix of chances, `[to_beat, final total]`, and `best` can be solved from the last seat
backwards. A total of 0 is a bust, and 0 to beat means that nobody is standing yet.

A hand's *state* is the bit mask of its sums, as in `loop.py`, so hands with the same sums are one
node. Every card raises a hand's lowest sum. The states with the same lowest sum form a *level*,
and a card always leads to a later level, so one pass through the levels is enough for anything.

A *policy* is an array that says, for each state, whether to hit.
"""

import time
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from operator import attrgetter
from statistics import fmean
from types import SimpleNamespace
from typing import NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.errors import InputError, UnknownRuleError
from jackblack_db.core.limits import MAX_ODDS_STATES
from jackblack_db.core.runs import Setup
from jackblack_db.engine.strategies import checked_strategy
from jackblack_db.games.jackblack.loop import BUST_SCORE, EMPTY_HAND, sums_within
from jackblack_db.games.jackblack.rules import Rules, Symbols
from jackblack_db.games.jackblack.strategies import (
    HIT,
    STAND,
    Chart,
    LineUp,
    SeatStrategy,
    line_up_of,
)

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

# The rules that the solver allows for. `last_round` makes no difference to it, because a deck
# that is drawn with replacement never runs out, and `edition` only sets other rules.
_KNOWN_RULES = ("symbols", "target", "last_round", "edition")

_SOLUTIONS_CACHED = 64

# A Python strategy is asked thousands of questions, which a slow one is spared.
_MOST_SECONDS = 5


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


class SeatChances(NamedTuple):
    """A seat's chance of each outcome of a round, and of ending it on each total."""

    win: float
    tie: float
    loss: float
    bust: float
    totals: Chances


class BestPlay(NamedTuple):
    """For each total to beat, the best policy and its chance to win."""

    policies: BoolArray
    wins: Chances


class Solver:
    """The chances that one deck and set of rules give to any line-up.

    Seats count from 0, and `later` is always the strategies of the seats still to play.
    """

    def __init__(self, hands: HandGraph) -> None:
        self.hands = hands
        self._best = SeatStrategy("best", hands.target - 1)
        self._totals = totals = np.arange(hands.target + 1)
        # These say whether a total beats, or equals, the total to beat, as `[to_beat, total]`.
        self._beats = totals[:, None] < totals
        self._equals = (totals[:, None] == totals) & (totals != BUST_SCORE)
        # Policies are large, so only some are cached. The totals that they lead to are small.
        self.best_play = lru_cache(_SOLUTIONS_CACHED)(self._solve)
        self._totals_with_best_play: Callable[[LineUp], Chances] = cache(
            lambda later: hands.final_totals(self.best_play(later).policies)
        )
        self._totals_with_chart: Callable[[Chart], Chances] = cache(
            lambda chart: hands.final_totals(self._policies_of(chart))
        )

    def chances(self, line_up: LineUp, seat: int) -> SeatChances:
        later = line_up[seat + 1 :]
        joint = self._to_beat(line_up, seat)[:, None] * self._final_totals(line_up[seat], later)
        win, tie = (float((joint * chances).sum()) for chances in self._if_standing(later))
        totals = joint.sum(axis=0)
        return SeatChances(win, tie, max(1 - win - tie, 0), float(totals[BUST_SCORE]), totals)

    def wins_by_max_hit(self, line_up: LineUp, seat: int) -> Chances:
        """Return the seat's chance to win with each max hit from 1, if nobody else adapts."""
        win_if_standing, _ = self._if_standing(line_up[seat + 1 :])
        wins: Chances = self._totals_by_max_hit @ (self._to_beat(line_up, seat) @ win_if_standing)
        return wins

    def best_play_win(self, line_up: LineUp, seat: int) -> float:
        """Return the chance that `best` would win in this seat."""
        later = line_up[seat + 1 :]
        to_beat = self._to_beat((*line_up[:seat], self._best, *later), seat)
        return float(to_beat @ self.best_play(later).wins)

    def shortfall(self, seats: int, seat: int, play: SeatStrategy | BoolArray) -> float:
        """Return how much less often than `best` a seat wins, when all the others play `best`.

        It plays by a built-in strategy, or by a policy for each total to beat.
        """
        line_up = (self._best,) * seats
        later = line_up[seat + 1 :]
        totals = (
            self._final_totals(play, later)
            if isinstance(play, SeatStrategy)
            else self.hands.final_totals(play)
        )
        wins = (totals * self._if_standing(later)[0]).sum(axis=1)
        return float(self._to_beat(line_up, seat) @ (self.best_play(later).wins - wins))

    def policy_masks(self, later: LineUp, slots: Sequence[int], size: int) -> "array[int]":
        """Pack `best` for the loop: at each state's slot, bit n says to hit with n to beat."""
        masks = np.zeros(size, np.int64)
        masks[slots] = (1 << self._totals) @ self.best_play(later).policies
        return array("q", masks.tobytes())

    def _solve(self, later: LineUp) -> BestPlay:
        return BestPlay(*self.hands.solve(*self._if_standing(later)))

    def _policies_of(self, chart: Chart) -> BoolArray:
        # The empty hand has the total 0 and the lowest sum 0, so it takes its first card.
        limits = np.array([*chart, chart[0]])[self.hands.totals]
        policies: BoolArray = self.hands.lowest_sums <= limits.T
        return policies

    @cached_property
    def _totals_by_max_hit(self) -> Chances:
        """The chance of ending on each total, as `[max hit - 1, total]`."""
        max_hits = self._totals[1:-1]
        return self.hands.final_totals(self.hands.totals <= max_hits[:, None])

    def _final_totals(self, strategy: SeatStrategy, later: LineUp) -> Chances:
        """Return the chance of ending on each total, as `[to_beat, total]`."""
        if strategy.kind == "best":
            return self._totals_with_best_play(strategy.expects(later))
        if strategy.chart:
            return self._totals_with_chart(strategy.chart)
        totals: Chances = self._totals_by_max_hit[_hit_limits(strategy, self.hands.target) - 1]
        return totals

    def _if_standing(self, later: LineUp) -> tuple[Chances, Chances]:
        """Return the chances to win and to tie by standing, each as `[to_beat, total]`."""
        all_below, none_above = np.ones((2, len(self._totals)))
        for seat, strategy in enumerate(later):
            # So long as nobody has beaten a total, it is what each later seat has to beat. The
            # chances that such a seat fails to beat it lie on and below the diagonal.
            totals = self._final_totals(strategy, later[seat + 1 :])
            all_below *= np.tril(totals, -1).sum(axis=1)
            none_above *= np.tril(totals).sum(axis=1)
        tie = self._beats * (none_above - all_below) + self._equals * none_above
        return self._beats * all_below, tie

    def _to_beat(self, line_up: LineUp, seat: int) -> Chances:
        """Return the chance that each total is the one to beat when this seat's turn comes."""
        chances: Chances = (self._totals == 0).astype(float)
        for earlier in range(seat):
            joint = chances[:, None] * self._final_totals(line_up[earlier], line_up[earlier + 1 :])
            not_beaten, newly_best = np.tril(joint).sum(axis=1), np.triu(joint, 1).sum(axis=0)
            chances = not_beaten + newly_best
        return chances


@cache
def _hit_limits(strategy: SeatStrategy, target: int) -> IntArray:
    return np.array([strategy.hit_limit(to_beat, target) for to_beat in range(target + 1)])


def solvable_rules(setup: Setup) -> Rules:
    """Return the setup's rules, or raise `UnknownRuleError` if the solver would ignore one."""
    rules = Rules.read(setup.rules)
    rules.require_known(_KNOWN_RULES)
    return rules


def solver_for(setup: Setup) -> Solver:
    rules = solvable_rules(setup)
    over = rules.target + 1
    uncapped = Counter(map(attrgetter("min_value", "max_value"), setup.deck.cards))
    card_counts: Counter[LowAndHigh] = Counter()
    for (low, high), count in uncapped.items():
        card_counts[min(low, over), min(high, over)] += count
    return _cached_solver(tuple(sorted(card_counts.items())), rules.symbols, rules.target)


@lru_cache(maxsize=2)
def _cached_solver(
    card_counts: tuple[tuple[LowAndHigh, int], ...], symbols: Symbols, target: int
) -> Solver:
    return Solver(HandGraph(Counter(dict(card_counts)), symbols, target))


def exact_rates(setups: Sequence[Setup]) -> tuple[list[list[Mapping[str, float]]], str]:
    """Return a sweep's exact figures, and its note, for setups that differ only in players."""
    try:
        solver = solver_for(setups[0])
    except TooManyStatesError:
        return [], "This deck's symbols make too many different hands for exact figures."
    rates = []
    for line_up in map(line_up_of, setups):
        rates.append([_as_rates(solver.chances(line_up, seat)) for seat in range(len(line_up))])
    note = "Exact figures are for cards drawn with replacement, so a real deck differs slightly."
    return rates, note


def _as_rates(chances: SeatChances) -> Mapping[str, float]:
    return {
        "win_rate": chances.win,
        "tie_rate": chances.tie,
        "loss_rate": chances.loss,
        "bust_rate": chances.bust,
    }


class _UnsolvableError(BaseException):
    """It is no `Exception`, so that a strategy's own `except` does not hide it."""


class _TotalsView(SimpleNamespace):
    """The part of a `JackBlackView` that the solver allows for."""

    def __getattr__(self, _name: str) -> NoReturn:
        raise _UnsolvableError


def behind_best(setup: Setup) -> float | None:
    """Return the share of rounds that `best` would win and this strategy does not.

    Every player of the setup has the strategy. It takes each seat in turn, with `best` in all the
    others. There is no figure for a Python strategy that looks at more than the totals.
    """
    try:
        solver, seats = solver_for(setup), len(setup.players)
        deadline = time.monotonic() + _MOST_SECONDS
        plays = [
            _policies(setup, seat, solver.hands, deadline) if strategy.kind == "own" else strategy
            for seat, strategy in enumerate(line_up_of(setup))
        ]
    except (TooManyStatesError, UnknownRuleError, _UnsolvableError):
        return None
    shortfall = fmean(solver.shortfall(seats, seat, play) for seat, play in enumerate(plays))
    return shortfall if shortfall > TOLERANCE else 0.0


def _policies(setup: Setup, seat: int, hands: HandGraph, deadline: float) -> BoolArray:
    """Ask a Python strategy about every total and lowest sum, against every total to beat."""
    decide, target = checked_strategy(setup.players[seat]), hands.target
    sums = np.stack([hands.totals, hands.lowest_sums], axis=1)
    distinct, place_of_state = np.unique(sums, axis=0, return_inverse=True)
    table = {"seat": seat + 1, "seats": len(setup.players), "legal": (HIT, STAND), "target": target}

    def hits(total: int, lowest: int, to_beat: int) -> bool:
        if not 0 < total < target:
            # An empty hand takes its first card, and nobody is asked on the target.
            return total == 0
        if time.monotonic() > deadline:
            raise _UnsolvableError
        return decide(_TotalsView(total=total, lowest=lowest, to_beat=to_beat, **table)) == HIT

    # The first seat never has a total to beat, so one policy serves for all of its rows.
    asked = range(target + 1) if seat > 0 else [0]
    answers = [[hits(high, low, to_beat) for high, low in distinct.tolist()] for to_beat in asked]
    policies = np.array(answers)[:, place_of_state.ravel()]
    return np.broadcast_to(policies, (target + 1, len(hands.states)))
