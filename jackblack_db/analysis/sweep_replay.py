"""Replaying a stored sweep."""

from collections.abc import Generator, Sequence
from contextlib import closing

from sqlalchemy import Connection

from jackblack_db.analysis.replay import (
    MismatchError,
    compare_rows,
    unplayable_as_mismatch,
    verified_deck,
)
from jackblack_db.core.batch import Batch, Columns, Progress, columns_of
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.paths import FilePath
from jackblack_db.experiments import storage
from jackblack_db.experiments.figures import Counts, point_columns
from jackblack_db.experiments.grid import Sweep
from jackblack_db.experiments.own_code import lacking_code, with_files
from jackblack_db.experiments.schedule import play_points, workers_for
from jackblack_db.experiments.soundness import misfit_counts, misfit_inputs
from jackblack_db.experiments.storage import find_sweep, stored_decks, stored_experiment
from jackblack_db.store.file.connection import stream
from jackblack_db.store.rows.integrity import deck_is_whole
from jackblack_db.store.schema.families import owned_rows, table_named

_PLAYED = list(map(table_named, ("sweep_points", "sweep_counts", "sweep_samples")))


class SweepReplay:
    """Only finished points are played, and of those none that is `skipped` for lack of its code."""

    def __init__(
        self, connection: Connection, sweep_id: int, strategies: Sequence[FilePath] = ()
    ) -> None:
        self._connection = connection
        with unplayable_as_mismatch():
            self.sweep = storage.find_sweep(connection, sweep_id)
            for deck_id in storage.stored_decks(connection, self.sweep).values():
                verified_deck(connection, deck_id)
            experiment = storage.stored_experiment(connection, self.sweep)
            experiment.check()
            self._figures = storage.stored_figures(connection, self.sweep)
        if misfit := misfit_inputs(connection, self.sweep):
            raise MismatchError(misfit)
        self._experiment = with_files(experiment, strategies)
        grid = self._experiment.grid
        self.skipped = [n for n in self.sweep.finished if lacking_code(grid, [n])]
        self.lacking = lacking_code(grid, self.skipped)

    def compare(self, progress: Progress) -> int:
        """The number of rows that match. Raises `MismatchError` at the first that does not."""
        if self.skipped and (misfit := misfit_counts(self._connection, self.sweep)):
            raise MismatchError(misfit)
        with closing(self._replay()) as batches:
            rows = compare_rows(self._connection, _PLAYED, self.sweep.id, batches, progress)
        return rows - sum(_row_count(self._as_stored(point_no)) for point_no in self.skipped)

    def _as_stored(self, point_no: int) -> dict[str, Columns]:
        """Stands in for the replay of a skipped point."""
        tables = {}
        for table in _PLAYED:
            query = owned_rows(table, self.sweep.id).where(table.c.point_no == point_no)
            rows = list(stream(self._connection, query))
            tables[table.name] = columns_of(query.selected_columns.keys(), rows)
        return tables

    def _replay(self) -> Generator[Batch, None, None]:
        """The points in key order, though the workers may finish them in another."""
        experiment, skipped = self._experiment, set(self.skipped)
        points = [point_no for point_no in self.sweep.finished if point_no not in skipped]
        early: dict[int, Counts] = {}
        share_done = 0.0
        with workers_for(experiment, points) as workers:
            steps = play_points(experiment, points, workers)
            for point_no in self.sweep.finished:
                if point_no in skipped:
                    yield Batch(self._as_stored(point_no), share_done)
                    continue
                while point_no not in early:
                    finished, share_done, _ = next(steps)
                    early |= finished
                    yield Batch({}, share_done)
                tables = point_columns(experiment, self._figures, point_no, early.pop(point_no))
                yield Batch(tables, share_done)


def verify_sweep(connection: Connection, sweep_id: int, progress: Progress) -> int:
    return SweepReplay(connection, sweep_id).compare(progress)


def _row_count(tables: dict[str, Columns]) -> int:
    return sum(len(columns["point_no"]) for columns in tables.values())


def intact_sweep(connection: Connection, reference: int | str) -> Sweep:
    """The sweep, once it is known to have playable inputs and as many rows as it should."""
    sweep = find_sweep(connection, reference)
    for deck_id in stored_decks(connection, sweep).values():
        if not deck_is_whole(connection, deck_id):
            raise DamagedError(f"sweep {sweep.id}", f"cards of its deck {deck_id} are missing")
    try:
        stored_experiment(connection, sweep).check()
    except InputError as error:
        raise DamagedError(f"sweep {sweep.id}", str(error)) from None
    if misfit := misfit_inputs(connection, sweep) or misfit_counts(connection, sweep):
        raise DamagedError(f"sweep {sweep.id}", misfit)
    return sweep
