"""Playing and resuming sweeps, and the public functions that are for sweeps alone."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypedDict

from sqlalchemy import Connection, insert

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.checks import checked_naming
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import counted
from jackblack_db.engine.game import Game
from jackblack_db.engine.inputs import shared, unusual_rules
from jackblack_db.engine.registry import game_of, own_game
from jackblack_db.engine.rules import warn_of_unused_rules
from jackblack_db.stats.blocks import estimate_of
from jackblack_db.stats.precision import checked_precision, half_width, pilot_seed, trials_needed
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.schema.families import SWEEPS
from jackblack_db.store.schema.sweep_models import SweepExactRow
from jackblack_db.studies.editing import Changes, delete_chosen, edit_and_load
from jackblack_db.studies.kinds import reading
from jackblack_db.studies.listing import StudyList, newest_first, table_of
from jackblack_db.studies.references import select_ids
from jackblack_db.studies.resuming import (
    Wanted,
    first_match,
    game_to_resume,
    offering_to_resume,
    warn_that_it_is_finished,
)
from jackblack_db.studies.resuming import check_storable as check_storable
from jackblack_db.studies.runs.finding import shell_command
from jackblack_db.studies.sweeps import storage as stored
from jackblack_db.studies.sweeps.axes import experiment_of
from jackblack_db.studies.sweeps.cautions import resume_command
from jackblack_db.studies.sweeps.exact import exact_rows
from jackblack_db.studies.sweeps.figures import Counts, PointCounts, main_figure
from jackblack_db.studies.sweeps.grid import Experiment, Sweep
from jackblack_db.studies.sweeps.kind import KIND
from jackblack_db.studies.sweeps.repeatability import warn_if_unrepeatable
from jackblack_db.studies.sweeps.results import SweepResult, headline
from jackblack_db.studies.sweeps.resuming import (
    edit_since,
    has_same_grid,
    require_code,
    with_code_from,
    with_files,
)
from jackblack_db.studies.sweeps.saving import play_and_save
from jackblack_db.studies.sweeps.schedule import draws_per_task, play_points, workers_for
from jackblack_db.studies.sweeps.workers import Workers

log = logging.getLogger(__name__)

# 1,000 blocks give an interval's width to about 2%, and 200 to about 5%.
_FEWEST_TRIALS, _MOST_TRIALS, _BLOCKS = 200, 4_000, 1_000
_TASKS_OF_WORK = 6
# The pilot is shorter where one trial is a good part of a task, as a million rounds is.
_FEWEST_LONG_TRIALS = 40
_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60}


class Forecast(NamedTuple):
    """The trials that a precision needs at each point, and how long they should take."""

    trials: int
    seconds: float

    def __str__(self) -> str:
        """What the user is told.

        >>> print(Forecast(52_000, 150))
        That precision takes 52,000 trials a point, and about 2 minutes.
        """
        unit, length = next((u for u in _UNITS.items() if self.seconds >= 2 * u[1]), ("second", 1))
        time = counted(max(1, round(self.seconds / length)), unit)
        return f"That precision takes {counted(self.trials, 'trial')} a point, and about {time}."


def pilot_of(experiment: Experiment) -> Experiment:
    """A short version of the experiment, to measure its spread.

    It has a seed of its own. If the trials that are counted also chose their own number, the
    intervals would be biased.
    """
    points = list(experiment.grid.at)
    affordable = _TASKS_OF_WORK * _trials_in_a_task(experiment, points)
    fewest = _FEWEST_TRIALS if _trials_in_a_task(experiment, [1]) >= 5 else _FEWEST_LONG_TRIALS
    return experiment._replace(
        seed=pilot_seed(experiment.seed),
        trials=min(max(affordable, fewest), _MOST_TRIALS),
        most_blocks=_BLOCKS,
    )


def forecast(pilot: Experiment, precision: float, workers: Workers) -> Forecast:
    """Play the pilot to learn what brings the main figure's widest interval to ±`precision`."""
    widths_at = _half_widths_by_point(pilot, workers)
    points, widths = sorted(widths_at), [width for own in widths_at.values() for width in own]
    if not widths:
        raise InputError(f"The pilot found no {pilot.counting.main.label}. Give --trials instead.")
    trials = trials_needed(pilot.trials, max(widths), precision)
    # The pilot's own time is mostly start-up and its many blocks, so one plain task is timed.
    timed = pilot._replace(trials=min(trials, max(1, _trials_in_a_task(pilot, points))))
    *_, last = play_points(timed._replace(most_blocks=1), points, workers, is_pilot=True)
    return Forecast(trials, last.seconds * trials / timed.trials / workers.cores)


def _trials_in_a_task(experiment: Experiment, points: list[int]) -> int:
    return draws_per_task(experiment, points) // experiment.draws_per_trial(points)


def _half_widths_by_point(pilot: Experiment, workers: Workers) -> dict[int, list[float]]:
    """A point that fails is left out, and reported when the sweep itself plays it."""
    widths: dict[int, list[float]] = {}
    try:
        for step in play_points(pilot, list(pilot.grid.at), workers, is_pilot=True):
            widths |= {n: list(_half_widths(pilot, counts)) for n, counts in step.finished.items()}
    except InputError:
        if not widths:
            raise
    return widths


def _half_widths(pilot: Experiment, counts: Counts) -> Iterator[float]:
    figure = main_figure(pilot.counting)
    for pairs in PointCounts(pilot.counting, counts).ratio(figure):
        estimate = estimate_of(pairs)
        if (width := half_width(figure.measure, estimate)) is not None:
            yield width


_SHOWN = ("id", "created_at", "game", "label", "vary", "trials", "points", "result_text")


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
    seeded = replace(setup, seed=seed_or_new(setup.seed))
    experiment = experiment_of(seeded, vary, rotate_seats=rotate_seats, rules=rules)
    width = None if precision is None else checked_precision(precision, experiment.counting.main)
    points = list(experiment.grid.at)
    require_code(experiment.grid, points)
    read_rules = experiment.game.rules.read
    warn_of_unused_rules((read_rules(at.rules), at.players) for at in experiment.grid.at.values())
    if resume:
        found = _first_match(database, experiment, setup.seed, width)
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
        exact = exact_rows(experiment)
        with database.writing(create=True) as connection:
            sweep_id = stored.insert_sweep(connection, experiment, naming, width)
            if exact:
                connection.execute(insert(SweepExactRow).values(sweep_id=sweep_id), exact)
            started = stored.find_sweep(connection, sweep_id)
        _finish(database, started, experiment, workers, progress, is_new=True)
    return sweep_report(database, started.id)


def resume_sweep(
    database: Database,
    sweep: StudyRef = "latest",
    *,
    strategies: Sequence[FilePath] = (),
    game: Game | FilePath | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = ignore_progress,
) -> SweepResult:
    """Play the trials that a stored sweep lacks. Name your own `strategies` and `game` again."""
    found, experiment = _stored_sweep(database, sweep)
    games = [] if game is None else [own_game(game)]
    experiment = experiment._replace(game=game_to_resume(SWEEPS, found, games))
    return _resume(database, found, with_files(experiment, strategies), jobs, scheduler, progress)


def matching_sweep(
    database: Database, setup: Setup, vary: Mapping[str, Any], *, rotate_seats: bool = False
) -> int:
    """The id of the newest sweep with these inputs. A setup without a seed matches any seed."""
    wanted = experiment_of(replace(setup, seed=setup.seed or 0), vary, rotate_seats=rotate_seats)
    return _first_match(database, wanted, setup.seed, None).id


def get_sweep(database: Database, sweep: StudyRef = "latest") -> Sweep:
    """Everything that determined a sweep, and which of its points are finished."""
    with database.reading() as connection:
        return stored.find_sweep(connection, sweep)


def sweep_report(database: Database, sweep: StudyRef = "latest") -> SweepResult:
    """The figures of a stored sweep, finished or not."""
    return KIND.result(database, sweep)


def sweeps(
    database: Database,
    wanted: RunFilter = EVERY_RUN,
    *,
    game: str | None = None,
    tags: Iterable[str] = (),
) -> StudyList[ListedSweep]:
    """A row for each sweep that passes the filter, `game` and `tags`, newest first."""
    with database.reading() as connection:
        found = newest_first(connection, SWEEPS, wanted, game, tags)
        rows = [_listed(connection, one) for one in found]
    return StudyList(rows, table_of("Sweeps", rows, _SHOWN))


def _listed(connection: Connection, found: Sweep) -> ListedSweep:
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


def select_sweeps(database: Database, sweeps: Sequence[StudyRef]) -> list[int]:
    """The ids of these sweeps."""
    return sorted(select_ids(database, sweeps, SWEEPS))


def edit_sweep(
    database: Database,
    sweep: StudyRef,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> Sweep:
    """Change a sweep's label, note or tags. None leaves a label or note alone; "" removes it."""
    changes = Changes(label, note, add_tags, remove_tags)
    edited: Sweep = edit_and_load(database, sweep, changes, SWEEPS)[0]
    return edited


def delete_sweeps(database: Database, sweeps: Sequence[StudyRef]) -> list[int]:
    """Delete all of these sweeps or none, and any deck left unused. Returns their ids."""
    return sorted(delete_chosen(database, sweeps, SWEEPS))


def _first_match(
    database: Database, wanted: Experiment, seed: int | None, precision: float | None
) -> Sweep:
    terms = Wanted(wanted.game, seed, wanted.trials, precision)
    return first_match(
        database, KIND, terms, partial(has_same_grid, wanted), partial(edit_since, wanted)
    )


def _stored_sweep(database: Database, sweep: StudyRef) -> tuple[Sweep, Experiment]:
    with reading(database, KIND, sweep) as (connection, found):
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
        warn_that_it_is_finished(SWEEPS, sweep)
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
        command = partial(resume_command, sweep, as_command)
        with offering_to_resume("trials", command, unless=(InputError,)):
            warn_if_unrepeatable(experiment, sweep.unfinished, workers)
            play_and_save(database, sweep, experiment, workers, progress)
    except InputError:
        if finished := get_sweep(database, sweep.id).finished:
            failed = counted(len(sweep.grid.at) - len(finished), "point")
            show = as_command(["report", f"sweep:{sweep.id}"])
            log.warning("%s of %d failed. The rest is kept: %s", failed, len(sweep.grid.at), show)
        elif is_new:
            # Once its inputs are mended it is another sweep, so this one could never be resumed.
            delete_sweeps(database, [sweep.id])
        raise
