"""Playing, resuming, showing, editing and deleting sweeps."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypedDict

from sqlalchemy import Connection

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.checks import checked_naming
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.notebooks import Listing
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Naming, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import counted
from jackblack_db.engine.game import Game
from jackblack_db.engine.inputs import shared, unusual_rules
from jackblack_db.engine.registry import game_of, own_game
from jackblack_db.engine.rules import warn_of_unused_rules
from jackblack_db.stats.precision import checked_precision
from jackblack_db.store.file.database import Database
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.naming import all_ids, delete_named, edit_naming, find_id, find_ids
from jackblack_db.store.schema.families import SWEEPS, Family
from jackblack_db.studies.runs.damage import blaming_damage
from jackblack_db.studies.runs.finding import ids_of_listed, shell_command
from jackblack_db.studies.sweeps import storage as stored
from jackblack_db.studies.sweeps.axes import experiment_of
from jackblack_db.studies.sweeps.cautions import resume_command
from jackblack_db.studies.sweeps.grid import Experiment, Sweep
from jackblack_db.studies.sweeps.pilot import forecast, pilot_of
from jackblack_db.studies.sweeps.repeatability import warn_if_unrepeatable
from jackblack_db.studies.sweeps.replay import intact_sweep, verify_sweep
from jackblack_db.studies.sweeps.results import SweepResult, headline, sweep_result
from jackblack_db.studies.sweeps.resuming import (
    first_match,
    require_code,
    with_code_from,
    with_files,
    with_game,
)
from jackblack_db.studies.sweeps.saving import play_and_save
from jackblack_db.studies.sweeps.schedule import workers_for
from jackblack_db.studies.sweeps.workers import Workers

log = logging.getLogger(__name__)


class ListedSweep(TypedDict):
    """A row of `sweeps`. `points` and `finished` are numbers of points.

    `rules` has those that were changed from their usual values. `result` is the best value of
    the game's main `measure`, and `result_text` also says whose it is and at which point.
    """

    id: int
    created_at: str
    deck: str
    players: list[str]
    vary: list[str]
    trials: int
    seed: int
    points: int
    finished: int
    game: str
    label: str | None
    tags: Sequence[str]
    note: str | None
    rules: dict[str, str]
    measure: str
    result: float | None
    result_text: str | None


def sweep(
    database: Database,
    setup: Setup,
    vary: Mapping[str, Any],
    *,
    rotate_seats: bool = False,
    precision: float | str | None = None,
    rules: Mapping[str, Any] | None = None,
    label: str | None = None,
    tags: Iterable[str] = (),
    note: str | None = None,
    resume: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = ignore_progress,
) -> SweepResult:
    """Play a setup at every combination of the values in `vary`, and store the counts.

    `vary` gives each axis a list, a range, or text as `--vary` takes it; `{}` is one point. To
    name strategies, give a dictionary of them. With a `precision`, such as "0.1%" or 0.001, a
    pilot chooses the trials; for a game with a `goal` it is a number in that counter's unit. The
    `rules` hold even against a varied `table` or `edition`. `resume` finishes the newest sweep with
    these inputs.

    It uses `jobs` cores, by default all, or the Dask cluster whose `scheduler` has that address.
    """
    naming = checked_naming(label, tags, note)
    main = game_of(setup).counting.main
    width = None if precision is None else checked_precision(precision, main)
    seeded = replace(setup, seed=seed_or_new(setup.seed))
    experiment = experiment_of(seeded, vary, rotate_seats=rotate_seats, rules=rules)
    points = list(experiment.grid.at)
    require_code(experiment.grid, points)
    read_rules = experiment.game.rules.read
    warn_of_unused_rules((read_rules(at.rules), at.players) for at in experiment.grid.at.values())
    if resume:
        found = first_match(_newest_first(database), experiment, setup.seed, width)
        found, as_stored = _stored_sweep(database, found.id)
        experiment = with_code_from(as_stored, experiment)
        return _resume(database, found, experiment, jobs, scheduler, progress)
    first_job = pilot_of(experiment) if width else experiment
    with workers_for(first_job, points, jobs, scheduler) as workers:
        if width:
            check_storable(database, SWEEPS, naming)
            planned = forecast(first_job, width, workers)
            experiment = experiment._replace(trials=planned.trials)
            experiment.check()
            log.warning("%s", planned)
        with database.writing(create=True) as connection:
            sweep_id = stored.insert_sweep(connection, experiment, naming, width)
            started = stored.find_sweep(connection, sweep_id)
        _finish(database, started, experiment, workers, progress, is_new=True)
    return sweep_report(database, started.id)


def resume_sweep(
    database: Database,
    sweep: int | str = "latest",
    *,
    strategies: Sequence[FilePath] = (),
    game: Game | FilePath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = ignore_progress,
) -> SweepResult:
    """Play the trials that a stored sweep lacks. Name your own `strategies` and `game` again."""
    found, experiment = _stored_sweep(database, sweep)
    experiment = with_game(experiment, found, [] if game is None else [own_game(game)])
    return _resume(database, found, with_files(experiment, strategies), jobs, scheduler, progress)


def matching_sweep(
    database: Database, setup: Setup, vary: Mapping[str, Any], *, rotate_seats: bool = False
) -> int:
    """The id of the newest sweep with these inputs. A setup without a seed matches any seed."""
    wanted = experiment_of(replace(setup, seed=setup.seed or 0), vary, rotate_seats=rotate_seats)
    return first_match(_newest_first(database), wanted, setup.seed, None).id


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


def sweeps(
    database: Database,
    wanted: RunFilter = EVERY_RUN,
    *,
    game: str | None = None,
    tags: Iterable[str] = (),
) -> Listing[ListedSweep]:
    """A row for each sweep that passes the filter, `game` and `tags`, newest first."""
    with database.reading() as connection:
        ids = ids_of_listed(connection, SWEEPS, wanted, game, tags)
        return Listing([_listed(connection, sweep_id) for sweep_id in reversed(ids)])


def _listed(connection: Connection, sweep_id: int) -> ListedSweep:
    found = stored.find_sweep(connection, sweep_id)
    best = headline(connection, found)
    return {
        "id": found.id,
        "created_at": found.created_at,
        "deck": found.deck_source,
        "players": [player.name for player in found.grid.players],
        "vary": found.grid.describe(),
        "trials": found.trials,
        "seed": found.seed,
        "points": len(found.grid.at),
        "finished": len(found.finished),
        "game": found.game,
        "label": found.label,
        "tags": found.tags,
        "note": found.note,
        "rules": shared([unusual_rules(game_of(found), p.rules) for p in found.grid.at.values()]),
        "measure": best.measure,
        "result": best.value,
        "result_text": best.text,
    }


def select_sweeps(database: Database, sweeps: Sequence[int | str]) -> list[int]:
    """The ids of these sweeps."""
    with database.reading() as connection:
        return find_ids(connection, SWEEPS, sweeps)


def edit_sweep(
    database: Database,
    sweep: int | str,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> Sweep:
    """Change a sweep's label, note or tags. None leaves a label or note alone; "" removes it."""
    with database.writing() as connection:
        sweep_id = find_id(connection, SWEEPS, sweep)
        edit_naming(connection, SWEEPS, sweep_id, label, note, add_tags, remove_tags)
        return stored.find_sweep(connection, sweep_id)


def delete_sweeps(database: Database, sweeps: Sequence[int | str]) -> list[int]:
    """Delete all of these sweeps or none, and any deck left unused. Returns their ids."""
    with database.writing(deleting=True) as connection:
        return delete_named(connection, SWEEPS, sweeps)


def _newest_first(database: Database) -> list[Sweep]:
    with database.reading() as connection:
        return [stored.find_sweep(connection, n) for n in reversed(all_ids(connection, SWEEPS))]


def check_storable(database: Database, family: Family, naming: Naming) -> None:
    """Find out that the result cannot be stored before any pilot is played, and not after."""
    if database.check_writable(create=True):
        with database.reading() as connection:
            writer.refuse_taken_label(connection, naming.label, family)


def _stored_sweep(database: Database, sweep: int | str) -> tuple[Sweep, Experiment]:
    with database.reading() as connection:
        found = intact_sweep(connection, sweep)
        return found, stored.stored_experiment(connection, found)


def _resume(
    database: Database,
    sweep: Sweep,
    experiment: Experiment,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress,
) -> SweepResult:
    if sweep.unfinished:
        require_code(experiment.grid, sweep.unfinished)
        with workers_for(experiment, sweep.unfinished, jobs, scheduler) as workers:
            _finish(database, sweep, experiment, workers, progress, is_new=False)
    else:
        log.warning("Sweep %d is finished already, so nothing is played.", sweep.id)
    return sweep_report(database, sweep.id)


def _finish(
    database: Database,
    sweep: Sweep,
    experiment: Experiment,
    workers: Workers,
    progress: Progress,
    *,
    is_new: bool,
) -> None:
    as_command = partial(shell_command, database=database)
    try:
        warn_if_unrepeatable(experiment, sweep.unfinished, workers)
        play_and_save(database, sweep, experiment, workers, progress)
    except InputError:
        if finished := get_sweep(database, sweep.id).finished:
            failed = counted(len(sweep.grid.at) - len(finished), "point")
            show = as_command(["sweeps", "show", str(sweep.id)])
            log.warning("%s of %d failed. The rest is kept: %s", failed, len(sweep.grid.at), show)
        elif is_new:
            # Once its inputs are mended it is another sweep, so this one could never be resumed.
            delete_sweeps(database, [sweep.id])
        raise
    except BaseException:
        resume = resume_command(sweep, as_command)
        log.warning("Stopped. To go on from the trials that were saved, run: %s", resume)
        raise
