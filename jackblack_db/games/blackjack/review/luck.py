"""What a plan could expect from a log's sessions. This module is Blackjack's `LogJudge`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import fsum, sqrt
from statistics import NormalDist

import numpy as np

from jackblack_db.core.batch import Progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_SEED
from jackblack_db.core.runs import Player, Record, Setup
from jackblack_db.engine.sessions import Prospects, Session
from jackblack_db.games.blackjack.counting.earnings import RoundNet
from jackblack_db.games.blackjack.counting.long_run import long_run, results_of_sittings
from jackblack_db.games.blackjack.players import (
    PlayerSettings,
    is_asked,
    is_martingale,
    read_settings,
)
from jackblack_db.games.blackjack.review.log_files import sessions_in as sessions_in
from jackblack_db.games.blackjack.review.log_files import setup_with
from jackblack_db.games.blackjack.rules import Rules

MOST_TABLES = 100
# However little was played at a table, it gets this share of the simulated rounds.
_LEAST_SHARE = 0.04
# Large bets come in runs, so it takes some hundreds of shoes for their sum to be normal.
_ROUNDS_OF_A_NORMAL_CURVE = 20_000
_FEWEST_HISTORIES, _MOST_HISTORIES = 2_000, 40_000

_Table = tuple[tuple[str, object], ...]


def prospects(
    setup: Setup, sessions: Sequence[Session], total_rounds: int, progress: Progress
) -> Prospects:
    rounds = Counter[_Table]()
    for session in sessions:
        rounds[_table_of(session)] += session.rounds
    if len(rounds) > MOST_TABLES:
        raise InputError(
            f"The log has {len(rounds):,} different tables and bets. The limit is {MOST_TABLES}."
        )
    seated = {table: _seated(setup, table, place) for place, table in enumerate(rounds)}
    # The total is surest if each table is simulated in step with the money staked there.
    stakes = {table: rounds[table] * max(own.ramp.values()) for table, (_, own) in seated.items()}
    nets: dict[_Table, RoundNet] = {}
    squared_error = 0.0

    def advance(done: float) -> None:
        progress((len(nets) + done) / len(rounds))

    for table, own in seated.items():
        simulated = round(total_rounds * max(stakes[table] / sum(stakes.values()), _LEAST_SHARE))
        nets[table] = net = long_run(*own, max(simulated, 1), progress=advance).round_net
        squared_error += rounds[table] ** 2 * net.variance / max(simulated, 1)
    means = [nets[_table_of(one)].mean * one.rounds for one in sessions]
    variances = [nets[_table_of(one)].variance * one.rounds for one in sessions]
    if not any(variances):
        raise InputError("This player never bets at these tables, so nothing can be expected.")
    result = sum(session.result_cents for session in sessions)
    percentile = _percentile(result, seated, rounds, nets, total_rounds, squared_error)
    return Prospects(means, variances, sqrt(squared_error), percentile)


def way_of_playing(player: Player, rules: Record) -> object:
    own = read_settings(player, Rules.read(rules))
    return own.betting, own.plan._replace(has_tags=False)


def _table_of(session: Session) -> _Table:
    return tuple(sorted(item for item in session.overrides.items() if item[0] != "rounds_per_hour"))


def _seated(setup: Setup, table: _Table, place: int) -> tuple[Setup, PlayerSettings]:
    """Each table has shuffles of its own."""
    setup = setup_with(setup, dict(table))
    if len(setup.players) != 2:
        raise InputError("A log is one player's, so give just one.")
    if is_asked(player := setup.players[0]) or is_martingale(player):
        raise InputError(
            "A log is judged by a plan or a chart, with bets that ignore past results. A Python "
            "strategy is too slow to simulate for it, and a martingale has no usual result."
        )
    settings = read_settings(player, Rules.read(setup.rules))
    return replace(setup, seed=((setup.seed or 0) + place) % MAX_SEED), settings


def _percentile(
    result: int,
    seated: dict[_Table, tuple[Setup, PlayerSettings]],
    rounds: Counter[_Table],
    nets: dict[_Table, RoundNet],
    total_rounds: int,
    squared_error: float,
) -> float:
    """Play the short stays at a table over and over, and let a normal curve stand for the rest."""

    def summed(tables: Sequence[_Table]) -> tuple[float, float]:
        mean = fsum(nets[table].mean * rounds[table] for table in tables)
        return mean, fsum(nets[table].variance * rounds[table] for table in tables)

    mean, variance = summed(list(rounds))
    # This is how many rounds at a single table would be as near to normal.
    worth = variance**2 / fsum(n * nets[table].variance ** 2 for table, n in rounds.items())
    short = [table for table, n in rounds.items() if n < _ROUNDS_OF_A_NORMAL_CURVE]
    if not short or worth >= _ROUNDS_OF_A_NORMAL_CURVE:
        return NormalDist(mean, sqrt(variance + squared_error)).cdf(result)
    affordable = min(
        total_rounds // sum(map(rounds.__getitem__, short)), _MOST_HISTORIES // len(short)
    )
    histories = max(affordable, _FEWEST_HISTORIES)
    totals = sum(results_of_sittings(*seated[table], rounds[table], histories) for table in short)
    mean, variance = summed([table for table in rounds if table not in short])
    if not variance:
        return float(np.mean(totals <= result))
    return fsum(map(NormalDist(mean, sqrt(variance)).cdf, result - np.asarray(totals))) / histories
