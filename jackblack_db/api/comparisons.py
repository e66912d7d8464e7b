"""Setting runs against each other."""

from typing import Literal

from sqlalchemy import Connection

from jackblack_db.analysis.comparison import Comparison, compare_runs
from jackblack_db.analysis.damage import blaming_damage, intact_run
from jackblack_db.api.runs import Selection, selected_ids
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.core.limits import MAX_RUNS_COMPARED
from jackblack_db.core.runs import Record
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import games_of, pooled_tallies


def compare(database: Database, runs: Selection) -> Comparison:
    """Compare runs of one game with the first of them."""
    with database.reading() as connection:
        run_ids = _of_one_game(connection, runs)
        if len(run_ids) == 1:
            raise InputError(
                f"Comparing takes two or more runs, and only run {run_ids[0]} is chosen."
            )
        if len(run_ids) > MAX_RUNS_COMPARED:
            raise InputError(
                f"{len(run_ids):,} runs are chosen, and the limit is {MAX_RUNS_COMPARED}. "
                "Narrow the filters, or pool the runs with --by."
            )
        with blaming_damage(connection, *run_ids):
            return compare_runs(connection, [intact_run(connection, n) for n in run_ids])


def leaderboard(
    database: Database,
    by: Literal["player", "max-hit", "seat", "deck"],
    runs: Selection = EVERY_RUN,
) -> list[Record]:
    """Pool the tallies of runs of one game. It describes them, so it has no intervals."""
    with database.reading() as connection:
        rows = pooled_tallies(connection, _of_one_game(connection, runs), by)
    if by == "max-hit" and not rows:
        raise InputError("The players of these runs have no max hits. Pool by something else.")
    return rows


def _of_one_game(connection: Connection, runs: Selection) -> list[int]:
    run_ids = selected_ids(connection, runs)
    if not run_ids:
        raise NotFoundError("No run matches. `jackblack-db runs` lists them.")
    games = games_of(connection, run_ids)
    if len(games) > 1:
        raise InputError(
            f"These runs are of different games ({', '.join(games)}), so they cannot be "
            "compared. Choose one game's runs, for instance with --game."
        )
    return run_ids
