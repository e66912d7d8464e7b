"""Replaying a stored sweep."""

from collections.abc import Iterator

from sqlalchemy import Connection

from jackblack_db.analysis.sweep_results import setup_of
from jackblack_db.analysis.sweeping import checked_grid, play_points
from jackblack_db.analysis.verify import (
    MismatchError,
    compare_rows,
    unplayable_as_mismatch,
    verified_deck,
)
from jackblack_db.analysis.workers import open_workers
from jackblack_db.core.batch import Batch, Progress
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.runs import Setup
from jackblack_db.core.sweeps import Counts, Sweep
from jackblack_db.store.integrity import deck_is_whole
from jackblack_db.store.schema import table_named
from jackblack_db.store.sweeps import find_sweep, has_every_count, point_columns


def intact_sweep(connection: Connection, reference: int | str) -> Sweep:
    """The sweep, once it is known to have playable inputs and as many rows as it should."""
    sweep = find_sweep(connection, reference)
    try:
        checked_grid(setup_of(connection, sweep), sweep.grid.varied)
    except InputError as error:
        raise DamagedError(f"sweep {sweep.id}", str(error)) from None
    if not deck_is_whole(connection, sweep.deck_id):
        raise DamagedError(f"sweep {sweep.id}", f"cards of its deck {sweep.deck_id} are missing")
    if not has_every_count(connection, sweep):
        raise DamagedError(f"sweep {sweep.id}", "its points and its counts do not fit together")
    return sweep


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
