"""Exact chances at a table, and the best play there, for cards drawn with replacement.

A hand depends on the earlier hands only through the total to beat. So a seat's play is summed up
by a matrix of chances, `[to_beat, final total]`, and `best` can be solved from the last seat
backwards. A total of 0 is a bust, and 0 to beat means that nobody is standing yet.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from jackblack_db.core.runs import Setup
from jackblack_db.games.jackblack.chart import Chart
from jackblack_db.games.jackblack.hands import (
    BoolArray,
    Chances,
    HandGraph,
    IntArray,
    LowAndHigh,
    TooManyStatesError,
)
from jackblack_db.games.jackblack.loop import BUST_SCORE
from jackblack_db.games.jackblack.rules import Rules, Symbols
from jackblack_db.games.jackblack.strategies import LineUp, SeatStrategy, line_up_of

# The rules that the solver allows for. `last_round` makes no difference to it, because a deck
# that is drawn with replacement never runs out, and `edition` only sets other rules.
_KNOWN_RULES = ("symbols", "target", "last_round", "edition")

_SOLUTIONS_CACHED = 64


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
    line_ups = map(line_up_of, setups)
    rates = [
        [_as_rates(solver.chances(line_up, seat)) for seat in range(len(line_up))]
        for line_up in line_ups
    ]
    note = "Exact figures are for cards drawn with replacement, so a real deck differs slightly."
    return rates, note


def _as_rates(chances: SeatChances) -> Mapping[str, float]:
    return {
        "win_rate": chances.win,
        "tie_rate": chances.tie,
        "loss_rate": chances.loss,
        "bust_rate": chances.bust,
    }
