"""Choosing how to compare, by the kind of study."""

import logging
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.core.limits import MAX_RUNS_COMPARED
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import games_of
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.schema.families import RUNS, SWEEPS, Family
from jackblack_db.studies.compare.leaderboard import Leaderboard, pool_runs
from jackblack_db.studies.compare.sweeps import SweepComparison
from jackblack_db.studies.kinds import kind_of
from jackblack_db.studies.references import Selection, StudyId, ids_by_family, require
from jackblack_db.studies.sources import with_diffs

log = logging.getLogger(__name__)


def compare(
    database: Database, runs: Selection, *, measures: Sequence[str] = (), diff: bool = False
) -> Any:
    """Compare studies of one kind and game with the first of them, or one study's players.

    Runs give a `Comparison`, and sweeps a `SweepComparison`. Tournaments are set side by side. A
    lone sweep or tournament gives its own result, which compares its points or its entrants.
    `measures` names the figures in question. With fewer, each verdict is sharper.

    With `diff`, the result has that `comparison`, and the `diffs` of the studies' own files.
    """
    with database.reading() as connection:
        family, ids = _of_one_kind_and_game(connection, runs)
    if len(ids) > MAX_RUNS_COMPARED:
        pooling = ", or pool the runs with --by" if family is RUNS else ""
        raise InputError(
            f"{len(ids):,} {family.parent.name} are chosen, and the limit is {MAX_RUNS_COMPARED}. "
            f"Narrow the filters{pooling}."
        )
    if len(ids) == 1:
        if diff:
            log.warning("Warning: --diff has no effect for one %s. Name two.", family.noun)
        return kind_of(family).compare_within(database, ids[0], measures)
    comparison = kind_of(family).compare(database, ids, measures)
    studies = [StudyId(family, study_id) for study_id in ids]
    return with_diffs(database, comparison, studies) if diff else comparison


def compare_sweeps(
    database: Database, sweeps: Sequence[StudyRef], *, measures: Sequence[str] = ()
) -> SweepComparison:
    """Compare sweeps of one game with the first of them, at each point that they share.

    `measures` names the figures in question, in place of the game's main one.
    """
    with database.reading() as connection:
        ids = _of_one_kind_and_game(connection, sweeps, SWEEPS)[1] if sweeps else []
    if len(ids) < 2:
        raise InputError("Name two different sweeps to compare, or more.")
    comparison: SweepComparison = kind_of(SWEEPS).compare(database, ids, measures)
    return comparison


def leaderboard(
    database: Database,
    by: str,
    runs: Selection = EVERY_RUN,
    *,
    of: str | None = None,
) -> Leaderboard:
    """Pool runs of one game into groups, or only the hands `of` one player, as a list of rows.

    `by` is `player`, `strategy`, `max-hit`, `seat`, `deck` or any rule. Each group has its
    interval, and a verdict against the best. The `warnings` say where the groups are not alike.
    """
    with database.reading() as connection:
        family, run_ids = _of_one_kind_and_game(connection, runs)
        if family is not RUNS:
            raise InputError(f"--by pools runs, not {family.parent.name}.")
        board = pool_runs(connection, run_ids, by, of)
    for warning in board.warnings:
        log.warning("Warning: %s", warning)
    return board


def _of_one_kind_and_game(
    connection: Connection, chosen: Selection, only: Family | None = None
) -> tuple[Family, list[int]]:
    by_family = ids_by_family(require(connection, chosen, only))
    family, *others = by_family
    if others:
        raise InputError(
            f"A {family.noun} cannot be compared with a {others[0].noun}. Name studies of one kind."
        )
    if len(games := games_of(connection, by_family[family], family)) > 1:
        plural = family.parent.name
        raise InputError(
            f"These {plural} are of different games ({', '.join(games)}), so they cannot be "
            f"compared. Choose one game's {plural}, for instance with --game."
        )
    return family, by_family[family]
