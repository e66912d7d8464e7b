"""How far a strategy is from `best`, exactly, for cards drawn with replacement."""

import time
from statistics import fmean
from types import SimpleNamespace
from typing import NoReturn

import numpy as np

from jackblack_db.core.errors import UnknownRuleError
from jackblack_db.core.runs import Setup
from jackblack_db.engine.strategies import checked_strategy
from jackblack_db.games.jackblack.hands import TOLERANCE, BoolArray, HandGraph, TooManyStatesError
from jackblack_db.games.jackblack.solver import solver_for
from jackblack_db.games.jackblack.strategies import HIT, STAND, line_up_of

# A Python strategy is asked thousands of questions, which a slow one is spared.
_MOST_SECONDS = 5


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
