"""Playing, resuming, showing and deleting sweeps."""

import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from jackblack_db.analysis.damage import blaming_damage, intact_sweep
from jackblack_db.analysis.sweep_replay import verify_sweep
from jackblack_db.api.runs import shell_command
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import NotFoundError
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.engine.registry import checked_setup
from jackblack_db.experiments import storage as stored
from jackblack_db.experiments.grid import Counts, Sweep, checked_grid
from jackblack_db.experiments.results import SweepResult, sweep_result
from jackblack_db.experiments.schedule import play_points
from jackblack_db.experiments.storage import setup_of
from jackblack_db.experiments.workers import Workers, open_workers
from jackblack_db.store.file.database import Database
from jackblack_db.store.rows import writer
from jackblack_db.store.schema.families import SWEEPS

log = logging.getLogger(__name__)

# Points that end faster than this share a transaction.
_SECONDS_BETWEEN_SAVES = 0.5


def sweep(
    database: Database,
    setup: Setup,
    vary: Mapping[str, range],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = ignore_progress,
) -> SweepResult:
    """Play a setup at every combination of the max hits in `vary`, and store the counts.

    It uses `jobs` cores, by default all, or the Dask cluster whose `scheduler` has that address.
    """
    _, setup = checked_setup(replace(setup, seed=seed_or_new(setup.seed)), is_stored=False)
    grid = checked_grid(setup, vary)
    with open_workers(jobs, scheduler) as workers:
        with database.writing(create=True) as connection:
            started = stored.find_sweep(connection, stored.insert_sweep(connection, setup, grid))
        _finish(database, started, setup, workers, progress)
    return sweep_report(database, started.id)


def resume_sweep(
    database: Database,
    sweep: int | str = "latest",
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = ignore_progress,
) -> SweepResult:
    """Play the points that a stored sweep still lacks."""
    with database.reading() as connection:
        found = intact_sweep(connection, sweep)
        setup = setup_of(connection, found)
    if found.unfinished:
        with open_workers(jobs, scheduler) as workers:
            _finish(database, found, setup, workers, progress)
    return sweep_report(database, found.id)


def matching_sweep(database: Database, setup: Setup, vary: Mapping[str, range]) -> int:
    """The id of the newest sweep with these inputs. A setup without a seed matches any seed."""
    grid = checked_grid(replace(setup, seed=setup.seed or 0), vary)
    wanted = (setup.deck.fingerprint, setup.trials, setup.rules, grid.players, grid.describe())
    for found in _newest_first(database):
        inputs = (found.trials, found.rules, found.grid.players, found.grid.describe())
        if (found.deck_fingerprint, *inputs) == wanted and setup.seed in (None, found.seed):
            return found.id
    raise NotFoundError("No stored sweep has these inputs. Leave out --resume to start one.")


def get_sweep(database: Database, sweep: int | str = "latest") -> Sweep:
    """Everything that determined a sweep, and which of its points are finished."""
    with database.reading() as connection:
        return stored.find_sweep(connection, sweep)


def sweep_report(database: Database, sweep: int | str = "latest") -> SweepResult:
    """The figures of a stored sweep, finished or not."""
    with database.reading() as connection:
        found = intact_sweep(connection, sweep)
        with blaming_damage(connection, found.id, noun="sweep", verify=verify_sweep):
            return sweep_result(connection, found, partial(shell_command, database=database))


def sweeps(database: Database) -> list[Record]:
    """A row for each stored sweep, newest first."""
    return [
        {
            "id": found.id,
            "created_at": found.created_at,
            "deck": found.deck_source,
            "players": [player.name for player in found.grid.players],
            "vary": found.grid.describe(),
            "trials": found.trials,
            "seed": found.seed,
            "points": len(found.grid.points),
            "finished": len(found.finished),
        }
        for found in _newest_first(database)
    ]


def select_sweeps(database: Database, sweeps: Sequence[int | str]) -> list[int]:
    """The ids of these sweeps."""
    with database.reading() as connection:
        return sorted({stored.find_sweep_id(connection, sweep) for sweep in sweeps})


def delete_sweeps(database: Database, sweeps: Sequence[int | str]) -> list[int]:
    """Delete all of these sweeps or none, and any deck left unused. Returns their ids."""
    with database.writing(deleting=True) as connection:
        sweep_ids = sorted({stored.find_sweep_id(connection, sweep) for sweep in sweeps})
        for sweep_id in sweep_ids:
            writer.delete_whole(connection, sweep_id, SWEEPS)
        writer.drop_unused_decks(connection)
    return sweep_ids


def _newest_first(database: Database) -> list[Sweep]:
    with database.reading() as connection:
        return [stored.find_sweep(connection, n) for n in reversed(stored.sweep_ids(connection))]


def _finish(
    database: Database, sweep: Sweep, setup: Setup, workers: Workers, progress: Progress
) -> None:
    unsaved: dict[int, Counts] = {}
    next_save = 0.0

    def save() -> None:
        if unsaved:
            with database.writing() as connection:
                stored.insert_points(connection, sweep, unsaved)
            unsaved.clear()

    try:
        for finished, share_done in play_points(setup, sweep.grid, sweep.unfinished, workers):
            unsaved |= finished
            progress(share_done)
            if unsaved and time.monotonic() >= next_save:
                save()
                next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
    except BaseException:
        resume = shell_command(["sweep", "--resume", str(sweep.id)], database)
        log.warning("Stopped. The finished points are kept; for the rest, run: %s", resume)
        raise
    finally:
        save()
