"""Replaying a stored sweep."""

from collections.abc import Iterator

from sqlalchemy import Connection

from jackblack_db.analysis.replay import (
    MismatchError,
    compare_rows,
    unplayable_as_mismatch,
    verified_deck,
)
from jackblack_db.core.batch import Batch, Progress
from jackblack_db.core.runs import Setup
from jackblack_db.experiments.grid import Counts, Sweep, checked_grid
from jackblack_db.experiments.schedule import play_points
from jackblack_db.experiments.storage import find_sweep, point_columns, setup_of
from jackblack_db.experiments.workers import open_workers
from jackblack_db.store.schema.families import table_named


def verify_sweep(connection: Connection, sweep_id: int, progress: Progress) -> int:
    """The number of rows that match. Only the finished points are played."""
    with unplayable_as_mismatch():
        sweep = find_sweep(connection, sweep_id)
        verified_deck(connection, sweep.deck_id)
        setup = setup_of(connection, sweep)
        grid = checked_grid(setup, sweep.grid.varied)
    if stray := set(sweep.finished) - grid.points.keys():
        raise MismatchError(f"sweep_points has the point_no {stray.pop()!r}, which is off the grid")
    tables = map(table_named, ("sweep_points", "sweep_counts"))
    return compare_rows(connection, tables, sweep_id, _replay(setup, sweep), progress)


def _replay(setup: Setup, sweep: Sweep) -> Iterator[Batch]:
    """The points in key order, though the workers may finish them in another."""
    awaited = sweep.finished[::-1]
    early: dict[int, Counts] = {}
    with open_workers() as workers:
        for finished, share_done in play_points(setup, sweep.grid, sweep.finished, workers):
            early |= finished
            yield Batch({}, share_done)
            while awaited and awaited[-1] in early:
                point_no = awaited.pop()
                yield Batch(point_columns(sweep.grid, point_no, early.pop(point_no)), share_done)
