"""What a way of playing does in the long run, from rounds that are played only to find that out."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.runs import Setup
from jackblack_db.engine.loops import is_worth_compiling
from jackblack_db.execution.processes import core_count
from jackblack_db.games.blackjack.counting.earnings import RoundNet
from jackblack_db.games.blackjack.play import engine, seats
from jackblack_db.games.blackjack.play.settling import LOW_BITS
from jackblack_db.games.blackjack.play.table import TENTHS_PER_BET
from jackblack_db.games.blackjack.players import PlayerSettings, draws_per_trial
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.stats.blocks import Floats

_ROUNDS_PER_TASK, _SITTINGS_PER_TASK = 4_000_000, 2_000
_LONGEST_SITTING = 100_000
# A straight line through all counts says as much of a count's edge as this many rounds there do.
_ROUNDS_A_LINE_IS_WORTH = 100_000
_COUNTS = np.array(seats.BY_COUNT.values)


class LongRun(NamedTuple):
    """The sums at each count at the bet. Money is in cents."""

    net: int
    rounds: Floats
    tenths: Floats
    tenths_squared: Floats
    net_squared: Floats

    @property
    def round_net(self) -> RoundNet:
        mean = self.net / self.rounds.sum()
        return RoundNet(float(mean), float(self.net_squared.sum() / self.rounds.sum() - mean**2))

    def edges(self) -> dict[int, float]:
        """Return what one unit wins at each count. A rare count leans on the line through all."""
        won = self.tenths / TENTHS_PER_BET
        weights = np.sqrt(self.rounds)
        terms = np.column_stack([weights, weights * _COUNTS])
        level, slope = np.linalg.lstsq(terms, won / np.maximum(weights, 1), rcond=None)[0]
        assumed = (level + slope * _COUNTS) * _ROUNDS_A_LINE_IS_WORTH
        edges = (won + assumed) / (self.rounds + _ROUNDS_A_LINE_IS_WORTH)
        return dict(zip(_COUNTS.tolist(), edges.tolist(), strict=True))

    def shares_played(self, flat_bet: int) -> dict[int, float]:
        """For a seat that bets this or watches, the share of each count's rounds that it plays."""
        if_all = self.tenths_squared * (flat_bet / TENTHS_PER_BET) ** 2
        shares = np.divide(self.net_squared, if_all, np.ones(len(if_all)), where=if_all > 0)
        return dict(zip(_COUNTS.tolist(), shares.tolist(), strict=True))


def long_run(
    setup: Setup,
    settings: PlayerSettings,
    rounds: int,
    sitting: int = _LONGEST_SITTING,
    progress: Progress = ignore_progress,
) -> LongRun:
    """Play about this many rounds at the setup's table, in sittings of up to `sitting` rounds."""
    sitting = min(sitting, rounds, _LONGEST_SITTING)
    trials = range(ceil(rounds / sitting))
    step = ceil(_ROUNDS_PER_TASK / sitting)
    tasks = [[trials[first : first + step]] for first in trials[::step]]
    counts = _played(setup, settings, sitting, tasks, progress)
    totals = np.array(counts, object).sum(0)
    by_count = totals[len(seats.COUNTERS) :].reshape(len(_COUNTS), -1).T
    squares = (by_count[seats.NET_SQUARED_HIGH] << LOW_BITS) + by_count[seats.NET_SQUARED_LOW]
    sums = (*by_count[[seats.ROUNDS, seats.TENTHS, seats.TENTHS_SQUARED]], squares)
    return LongRun(totals[seats.NET], *(own.astype(float) for own in sums))


def results_of_sittings(
    setup: Setup, settings: PlayerSettings, rounds: int, sittings: int
) -> Floats:
    """Return what each of so many sittings of these rounds wins, in cents."""
    each = [range(trial, trial + 1) for trial in range(sittings)]
    step = min(ceil(_ROUNDS_PER_TASK / rounds), _SITTINGS_PER_TASK)
    tasks = [each[first : first + step] for first in range(0, sittings, step)]
    counts = _played(setup, settings, rounds, tasks, ignore_progress, keep=slice(seats.NET + 1))
    return np.array([own[seats.NET] for own in counts], float)


def _played(
    setup: Setup,
    settings: PlayerSettings,
    sitting: int,
    tasks: Sequence[Sequence[range]],
    progress: Progress,
    keep: slice = slice(None),
) -> list[list[int]]:
    """Seat the settings alone and on credit, and return the counts of each range of trials."""
    rules = replace(Rules.read(setup.rules), rounds=sitting, credit="yes")
    setup = replace(setup, players=setup.players[-1:], rules=rules.stored())
    trials = tasks[-1][-1].stop
    count = partial(engine.count, setup, is_worth_compiling(trials * draws_per_trial(setup)))

    def play(pieces: Sequence[range]) -> list[list[int]]:
        return [counts[keep] for counts in count(pieces, [settings])]

    found: list[list[int]] = []
    # The compiled loop lets other threads run.
    with ThreadPoolExecutor(core_count()) as threads:
        for done, counts in enumerate(threads.map(play, tasks), 1):
            found += counts
            progress(done / len(tasks))
    return found
