"""Setting runs against each other."""

import logging
from collections.abc import Sequence
from typing import Literal

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.core.limits import MAX_RUNS_COMPARED
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import games_of
from jackblack_db.store.schema.families import SWEEPS
from jackblack_db.studies.compare.leaderboard import Leaderboard, pool_runs
from jackblack_db.studies.compare.runs import Comparison, compare_runs
from jackblack_db.studies.compare.sweeps import SweepComparison, compare_stored_sweeps
from jackblack_db.studies.runs.damage import blaming_damage, intact_run
from jackblack_db.studies.runs.finding import Selection, required_ids
from jackblack_db.studies.sweeps.replay import intact_sweep, verify_sweep

log = logging.getLogger(__name__)


def compare(database: Database, runs: Selection, *, measures: Sequence[str] = ()) -> Comparison:
    """Compare runs of one game with the first of them, or one run's players with each other.

    `measures` names the figures in question. With fewer, each verdict is sharper.
    """
    with database.reading() as connection:
        run_ids = _of_one_game(connection, runs)
        if len(run_ids) > MAX_RUNS_COMPARED:
            raise InputError(
                f"{len(run_ids):,} runs are chosen, and the limit is {MAX_RUNS_COMPARED}. "
                "Narrow the filters, or pool the runs with --by."
            )
        with blaming_damage(connection, *run_ids):
            return compare_runs(connection, [intact_run(connection, n) for n in run_ids], measures)


def compare_sweeps(
    database: Database, sweeps: Sequence[int | str], *, measures: Sequence[str] = ()
) -> SweepComparison:
    """Compare sweeps of one game with the first of them, at each point that they share.

    `measures` names the figures in question, in place of the game's main one.
    """
    with database.reading() as connection:
        found = {sweep.id: sweep for sweep in (intact_sweep(connection, s) for s in sweeps)}
        if len(found) < 2:
            raise InputError("Name two different sweeps to compare, or more.")
        if len(games := games_of(connection, found, SWEEPS)) > 1:
            raise InputError(
                f"These sweeps are of different games ({', '.join(games)}), so they cannot be "
                "compared."
            )
        with blaming_damage(connection, *found, noun="sweep", verify=verify_sweep):
            return compare_stored_sweeps(connection, list(found.values()), measures)


def leaderboard(
    database: Database,
    by: Literal["player", "max-hit", "seat", "deck"],
    runs: Selection = EVERY_RUN,
    *,
    of: str | None = None,
) -> Leaderboard:
    """Pool the tallies of runs of one game, or only those `of` one player, as a list of rows.

    It describes them, so it has no intervals. Its `warnings` say where rows are not alike.
    """
    with database.reading() as connection:
        board = pool_runs(connection, _of_one_game(connection, runs), by, of)
    for warning in board.warnings:
        log.warning("Warning: %s", warning)
    return board


def _of_one_game(connection: Connection, runs: Selection) -> list[int]:
    run_ids = required_ids(connection, runs)
    games = games_of(connection, run_ids)
    if len(games) > 1:
        raise InputError(
            f"These runs are of different games ({', '.join(games)}), so they cannot be "
            "compared. Choose one game's runs, for instance with --game."
        )
    return run_ids
