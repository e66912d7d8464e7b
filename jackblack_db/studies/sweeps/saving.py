"""Playing a stored sweep, and saving its counts as they come, so that a stop loses little."""

import json
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import numpy as np
from sqlalchemy import Connection, select
from sqlalchemy.dialects.sqlite import insert

from jackblack_db.core.batch import Progress
from jackblack_db.core.errors import DamagedError
from jackblack_db.store.file.database import Database
from jackblack_db.store.rows.writer import drop_progress_of_finished_points, store_standings
from jackblack_db.store.schema.families import SWEEPS
from jackblack_db.store.schema.sweep_models import SweepProgressRow
from jackblack_db.studies.sweeps.figures import Counts
from jackblack_db.studies.sweeps.grid import Experiment, Seating, Sweep, blocks_of
from jackblack_db.studies.sweeps.objective import MeasuredSweep
from jackblack_db.studies.sweeps.schedule import CountsSoFar, Step, play_points
from jackblack_db.studies.sweeps.storage import insert_points, is_finished
from jackblack_db.studies.sweeps.workers import Workers

# Points that end faster than this share a transaction.
_SECONDS_BETWEEN_POINTS = 0.5
_SECONDS_BETWEEN_SAVES_WITHIN_A_POINT = 2

Save = Callable[[Mapping[int, Counts], Mapping[Seating, CountsSoFar]], None]
"""It stores the points that are finished, and the seatings of others that have got further."""


def play_and_save(
    database: Database, sweep: Sweep, experiment: Experiment, workers: Workers, progress: Progress
) -> None:
    """Play what the sweep lacks. However that ends, all that has been counted is saved."""
    with database.reading() as connection:
        saved = saved_progress(connection, sweep, experiment)

    def save(finished: Mapping[int, Counts], further: Mapping[Seating, CountsSoFar]) -> None:
        with database.writing() as connection:
            insert_points(connection, sweep, experiment, finished)
            save_progress(connection, sweep, further)
            if finished and is_finished(connection, sweep):
                whole = MeasuredSweep(connection, replace(sweep, finished=list(sweep.grid.at)))
                store_standings(connection, SWEEPS, sweep.id, whole.standing_rows())

    save_as_played(play_points(experiment, sweep.unfinished, workers, saved=saved), save, progress)


def save_as_played(steps: Iterable[Step], save: Save, progress: Progress) -> None:
    """Gather the steps' counts, and save them now and then, and at the end however that comes."""
    finished: dict[int, Counts] = {}
    further: dict[Seating, CountsSoFar] = {}

    def save_any() -> None:
        if finished or further:
            save(
                finished, {s: so_far for s, so_far in further.items() if s.point_no not in finished}
            )
            finished.clear()
            further.clear()

    last_save = time.monotonic() - _SECONDS_BETWEEN_POINTS
    try:
        for step in steps:
            finished |= step.finished
            further |= step.further
            progress(step.share_done)
            pause = _SECONDS_BETWEEN_POINTS if finished else _SECONDS_BETWEEN_SAVES_WITHIN_A_POINT
            if time.monotonic() >= last_save + pause:
                save_any()
                last_save = time.monotonic()
    finally:
        save_any()


def save_progress(
    connection: Connection, sweep: Sweep, further: Mapping[Seating, CountsSoFar]
) -> None:
    """Store these counts, unless another process that plays the same sweep has got further."""
    blocks = blocks_of(sweep.trials)
    for (point_no, rotation), (trials, counts) in further.items():
        begun = counts[: _blocks_begun(blocks, trials)].tolist()
        values = {"trials": trials, "counts": json.dumps(begun, separators=(",", ":"))}
        key = {"sweep_id": sweep.id, "point_no": point_no, "rotation_no": rotation + 1}
        upsert = insert(SweepProgressRow).values(key | values)
        is_further = SweepProgressRow.trials < trials
        connection.execute(upsert.on_conflict_do_update(list(key), set_=values, where=is_further))
    drop_progress_of_finished_points(connection, sweep.id)


def saved_progress(
    connection: Connection, sweep: Sweep, experiment: Experiment
) -> dict[Seating, CountsSoFar]:
    counting, blocks, saved = experiment.counting, blocks_of(sweep.trials), {}
    seatings = {s for point_no in sweep.unfinished for s in experiment.seatings_at(point_no)}
    for row in connection.execute(select(SweepProgressRow).filter_by(sweep_id=sweep.id)):
        try:
            seating = Seating(row.point_no, row.rotation_no - 1)
            begun = np.array(json.loads(row.counts), np.int64)
            fits = seating in seatings and row.trials in range(1, sweep.trials + 1)
            if not fits or begun.shape[:-1] != (_blocks_begun(blocks, row.trials),):
                raise ValueError
        except (OverflowError, TypeError, ValueError):
            raise DamagedError(f"sweep {sweep.id}", "its saved progress cannot be read") from None
        width = experiment.seats_at(row.point_no) * counting.counts_per_seat
        # A release that counts other things cannot go on from these, and plays the trials again.
        if begun.shape[1] == width + len(counting.table_counters):
            counts = np.pad(begun, [(0, len(blocks) - len(begun)), (0, 0)])
            saved[seating] = CountsSoFar(row.trials, counts)
    return saved


def _blocks_begun(blocks: list[range], trials: int) -> int:
    return sum(block.start < trials for block in blocks)
