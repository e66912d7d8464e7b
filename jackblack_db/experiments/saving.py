"""Playing a stored sweep, and saving its counts as they come."""

import time

from jackblack_db.core.batch import Progress
from jackblack_db.experiments.figures import Counts
from jackblack_db.experiments.grid import Experiment, Seating, Sweep
from jackblack_db.experiments.ledger import CountsSoFar
from jackblack_db.experiments.progress import save_progress, saved_progress
from jackblack_db.experiments.schedule import play_points
from jackblack_db.experiments.storage import insert_points
from jackblack_db.experiments.workers import Workers
from jackblack_db.store.file.database import Database

# Points that end faster than this share a transaction.
_SECONDS_BETWEEN_POINTS = 0.5
_SECONDS_BETWEEN_SAVES_WITHIN_A_POINT = 2


def play_and_save(
    database: Database, sweep: Sweep, experiment: Experiment, workers: Workers, progress: Progress
) -> None:
    """Play what the sweep lacks. However that ends, all that has been counted is saved."""
    with database.reading() as connection:
        saved = saved_progress(connection, sweep, experiment)
    finished: dict[int, Counts] = {}
    further: dict[Seating, CountsSoFar] = {}

    def save() -> None:
        if finished or further:
            unfinished = {s: so_far for s, so_far in further.items() if s.point_no not in finished}
            with database.writing() as connection:
                insert_points(connection, sweep, experiment, finished)
                save_progress(connection, sweep, unfinished)
            finished.clear()
            further.clear()

    last_save = time.monotonic() - _SECONDS_BETWEEN_POINTS
    try:
        for step in play_points(experiment, sweep.unfinished, workers, saved=saved):
            finished |= step.finished
            further |= step.further
            progress(step.share_done)
            pause = _SECONDS_BETWEEN_POINTS if finished else _SECONDS_BETWEEN_SAVES_WITHIN_A_POINT
            if time.monotonic() >= last_save + pause:
                save()
                last_save = time.monotonic()
    finally:
        save()
