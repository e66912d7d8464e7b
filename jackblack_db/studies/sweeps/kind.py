"""Sweeps as a kind of study, and the checks and the replay that verify one."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from math import prod
from typing import Any

import numpy as np
from sqlalchemy import Connection, delete, func, select

from jackblack_db.core.batch import Batch, Columns, Progress, columns_of
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.limits import MAX_TRIALS
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import game_of, is_unknown, playable_game_of
from jackblack_db.stats import pooling
from jackblack_db.stats.measures import Measure
from jackblack_db.store.file.connection import stream
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.aggregates import records
from jackblack_db.store.queries.filtering import among
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.rows.integrity import deck_is_whole
from jackblack_db.store.rows.writer import drop_progress_of_finished_points
from jackblack_db.store.schema.families import POINT_TABLES, SWEEPS, owned_rows, table_named
from jackblack_db.store.schema.sweep_models import (
    SweepCountRow,
    SweepPointRow,
    SweepProgressRow,
    SweepRotationRow,
    SweepSampleRow,
)
from jackblack_db.studies.compare.sweeps import SweepComparison, compare_stored_sweeps
from jackblack_db.studies.kinds import (
    Kind,
    Replayed,
    Replaying,
    Unplayed,
    blaming_damage,
    reading,
)
from jackblack_db.studies.references import StudyId
from jackblack_db.studies.row_checks import (
    MismatchError,
    compare_rows,
    unplayable_as_mismatch,
)
from jackblack_db.studies.runs.finding import shell_command
from jackblack_db.studies.showings import Showing
from jackblack_db.studies.sweeps.figures import Counts, point_columns
from jackblack_db.studies.sweeps.grid import (
    Experiment,
    Seating,
    Sweep,
    blocks_of,
)
from jackblack_db.studies.sweeps.objective import MeasuredSweep
from jackblack_db.studies.sweeps.repeatability import unrepeatable_strategies, why_a_replay_differs
from jackblack_db.studies.sweeps.results import SweepResult, sweep_result
from jackblack_db.studies.sweeps.resuming import lacking_code, with_files
from jackblack_db.studies.sweeps.saving import saved_progress
from jackblack_db.studies.sweeps.schedule import play_first_trials, play_points, workers_for
from jackblack_db.studies.sweeps.storage import (
    find_sweep,
    player_rows,
    stored_decks,
    stored_experiment,
    stored_figures,
)


class SweepReplay:
    """What a sweep has saved is played again, but for points `skipped` for lack of their code."""

    def __init__(self, sweep: Sweep, given: Replaying) -> None:
        self.sweep = sweep
        self._connection = connection = given.connection
        with unplayable_as_mismatch():
            for deck_id in stored_decks(connection, self.sweep).values():
                given.verified_deck(deck_id)
            experiment = stored_experiment(connection, self.sweep)
            experiment.check()
            self._figures = stored_figures(connection, self.sweep)
            self._saved = saved_progress(connection, self.sweep, experiment)
        if misfit := misfit_inputs(connection, self.sweep):
            raise MismatchError(misfit)
        self._game = playable_game_of(self.sweep, given.games)
        self._experiment = with_files(
            experiment._replace(game=self._game or experiment.game), given.strategies
        )
        self.begun = sorted({*self.sweep.finished, *(seating.point_no for seating in self._saved)})
        self.skipped = [n for n in self.begun if not self._can_play(n)]
        self._trials_so_far = {
            seating: so_far.trials
            for seating, so_far in self._saved.items()
            if self._can_play(seating.point_no)
        }
        self.unfinished_trials = sum(self._trials_so_far.values())
        """How many trials the replay plays at points that are not finished."""
        self.lacking = lacking_code(self._experiment.grid, self.skipped)

    def _can_play(self, point_no: int) -> bool:
        return self._game is not None and not lacking_code(self._experiment.grid, [point_no])

    def compare(self, progress: Progress) -> int:
        """The number of rows that match. Raises `MismatchError` at the first that does not."""
        connection, sweep = self._connection, self.sweep
        if self.skipped and (misfit := misfit_counts(connection, sweep, self._experiment)):
            raise MismatchError(misfit)
        try:
            with closing(self._replay()) as batches:
                rows = compare_rows(connection, POINT_TABLES, sweep.id, batches, progress)
            rows += self._compare_progress()
        except MismatchError as mismatch:
            raise MismatchError(f"{mismatch}{self._likely_cause(mismatch)}") from None
        return rows - sum(_row_count(self._as_stored(point_no)) for point_no in self.skipped)

    def _compare_progress(self) -> int:
        experiment, trials = self._experiment, self._trials_so_far
        replayed: dict[Seating, Counts] = {}
        with workers_for(experiment, [seating.point_no for seating in trials]) as workers:
            for step in play_first_trials(experiment, trials, workers):
                replayed |= {seating: so_far.counts for seating, so_far in step.further.items()}
        for seating in trials:
            if not np.array_equal(replayed.get(seating, ()), self._saved[seating].counts):
                place = f"the row of sweep_progress with point_no {seating.point_no}"
                raise MismatchError(f"{place} has other counts than its replay", seating)
        return len(trials)

    def _likely_cause(self, mismatch: MismatchError) -> str:
        """A sentence to follow the mismatch, if a user's strategy played at its point."""
        points = [n for n in mismatch.key[:1] if self._experiment.grid.at[n].own_players]
        if not points:
            return ""
        with workers_for(self._experiment, points, jobs=1) as workers:
            return why_a_replay_differs(unrepeatable_strategies(self._experiment, points, workers))

    def _as_stored(self, point_no: int) -> dict[str, Columns]:
        """The stored rows of a skipped point, which stand in for its replay."""
        tables = {}
        for table in POINT_TABLES:
            query = owned_rows(table, self.sweep.id).where(table.c.point_no == point_no)
            rows = list(stream(self._connection, query))
            tables[table.name] = columns_of(query.selected_columns.keys(), rows)
        return tables

    def _replay(self) -> Generator[Batch, None, None]:
        """Yield the points' rows in key order, though the workers may finish them in another."""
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
                    step = next(steps)
                    early, share_done = early | step.finished, step.share_done
                    yield Batch({}, share_done)
                tables = point_columns(experiment, self._figures, point_no, early.pop(point_no))
                yield Batch(tables, share_done)


def _row_count(tables: dict[str, Columns]) -> int:
    return sum(len(columns["point_no"]) for columns in tables.values())


def intact_sweep(connection: Connection, sweep_id: int) -> Sweep:
    """The sweep, once it is known to have playable inputs and as many rows as it should."""
    sweep = find_sweep(connection, sweep_id)
    for deck_id in stored_decks(connection, sweep).values():
        if not deck_is_whole(connection, deck_id):
            raise DamagedError(f"sweep {sweep.id}", f"cards of its deck {deck_id} are missing")
    if is_unknown(sweep):
        return sweep
    try:
        experiment = stored_experiment(connection, sweep)
        experiment.check()
    except InputError as error:
        raise DamagedError(f"sweep {sweep.id}", str(error)) from None
    if misfit := misfit_inputs(connection, sweep) or misfit_counts(connection, sweep, experiment):
        raise DamagedError(f"sweep {sweep.id}", misfit)
    saved_progress(connection, sweep, experiment)
    return sweep


def misfit_inputs(connection: Connection, sweep: Sweep) -> str | None:
    """Say where the sweep's players, grid and rules contradict each other, if they do."""
    grid = sweep.grid
    if stray := set(sweep.finished) - grid.at.keys():
        return f"sweep_points has the point_no {stray.pop()!r}, which is off the grid"
    if (sweep.rules, sweep.deck_fingerprint) != (grid.at[1].rules, grid.at[1].deck_fingerprint):
        return "its rules or its deck are not those of its first point"
    stored = records(connection, owned_rows(table_named("sweep_players"), sweep.id))
    # Which axis names a player has no bearing on what was played.
    expected = [row | {"vary_no": None} for row in player_rows(grid)]
    found = [row | {"vary_no": None} for row in stored]
    is_whole = prod(map(len, grid.varied.values())) == len(grid.at) == max(grid.at)
    return (
        None if expected == found and is_whole else "its players and its grid do not fit together"
    )


def misfit_counts(connection: Connection, sweep: Sweep, experiment: Experiment) -> str | None:
    """Say so if the finished points have more or fewer rows than they should."""
    blocks, figures = len(blocks_of(sweep.trials)), stored_figures(connection, sweep)
    expected: Counter[Any] = Counter()
    for seats in map(experiment.seats_at, sweep.finished):
        expected[SweepPointRow] += seats
        if any(figure.is_outcome_rate for figure in figures):
            expected[SweepCountRow] += seats * blocks
        for figure in figures:
            subjects = 1 if figure.scope == "table" else seats
            if not figure.is_outcome_rate:
                expected[SweepSampleRow] += subjects * (blocks if figure.measure.denominator else 1)
            if figure.measure.denominator and experiment.grid.keeps_rotations_apart:
                expected[SweepRotationRow] += subjects * seats * blocks
    for model in (SweepPointRow, SweepCountRow, SweepSampleRow, SweepRotationRow):
        found = connection.scalar(select(func.count()).where(model.sweep_id == sweep.id))
        if found != expected[model]:
            return "its points and its counts do not fit together"
    return None


class _Sweeps(Kind[Sweep]):
    family = SWEEPS
    takes_strategies = True

    def load(self, connection: Connection, study_id: int) -> Sweep:
        return find_sweep(connection, study_id)

    def intact(self, connection: Connection, study_id: int) -> Sweep:
        return intact_sweep(connection, study_id)

    def replay(self, study: Sweep, given: Replaying, progress: Progress) -> Replayed:
        if is_unknown(study):
            return Replayed()
        replay = SweepReplay(study, given)
        rows = replay.compare(progress)
        if replay.skipped:
            points = counted(len(replay.begun), "point")
            return Replayed(rows, unplayed=Unplayed(len(replay.skipped), points, replay.lacking))
        so_far = counted(replay.unfinished_trials, "trial")
        note = f"It is unfinished. The replay included {so_far} of unfinished points."
        return Replayed(rows, note if replay.unfinished_trials else None)

    def standings(self, connection: Connection, study: Sweep) -> list[Record] | None:
        if is_unknown(study):
            return None
        return [] if study.unfinished else MeasuredSweep(connection, study).standing_rows()

    def showings(self, study: Sweep) -> list[Showing]:
        study_id, showings = StudyId(SWEEPS, study.id), []
        seating = "each in turn" if study.grid.rotates_seats else None
        for point_no, point in study.grid.at.items():
            table = study.recipe_at(point_no)
            for seat in range(1, len(point.players) - game_of(study).house_seats + 1):
                showings.append(Showing(study_id, study, table, seat, point_no, seating))
        return showings

    def counts(
        self, connection: Connection, showings: Sequence[Showing], measure: Measure
    ) -> list[pooling.Counts]:
        sweep: Any = showings[0].study
        measured = MeasuredSweep(connection, sweep)
        return [measured.counts((one.point_no or 1, one.seat), measure) for one in showings]

    def result(self, database: Database, study_id: StudyRef) -> SweepResult:
        with reading(database, self, study_id) as (connection, sweep):
            return sweep_result(connection, sweep, partial(shell_command, database=database))

    def inputs(self, database: Database, study: Sweep) -> Mapping[str, str]:
        return {"vary": " ".join(study.grid.describe()), **study.inputs().facts}

    def compare(
        self, database: Database, ids: Sequence[int], measures: Sequence[str]
    ) -> SweepComparison:
        with database.reading() as connection, blaming_damage(connection, SWEEPS, ids):
            sweeps = [intact_sweep(connection, sweep_id) for sweep_id in ids]
            return compare_stored_sweeps(connection, sweeps, measures)

    def has_gone_further(self, copier: Copier, source_id: int, own_id: int) -> bool:
        return any(_further_play(copier, source_id, own_id))

    def extend(self, copier: Copier, source_id: int, own_id: int) -> None:
        finished, further = _further_play(copier, source_id, own_id)
        for table in POINT_TABLES:
            copier.copy_rows(table, source_id, own_id, among(table.c.point_no, finished))
        progress = table_named("sweep_progress")
        for point_no, rotation_no in further:
            key = progress.c.point_no == point_no, progress.c.rotation_no == rotation_no
            copier.target.execute(delete(progress).where(progress.c.sweep_id == own_id, *key))
            copier.copy_rows(progress, source_id, own_id, *key)
        drop_progress_of_finished_points(copier.target, own_id)


def _further_play(
    copier: Copier, source_id: int, own_id: int
) -> tuple[set[int], list[tuple[int, int]]]:
    """Return the points that only the source has finished, and its rotations that are ahead."""
    points = select(SweepPointRow.point_no)
    finished_here = set(copier.target.scalars(points.filter_by(sweep_id=own_id)))
    finished = set(copier.source.scalars(points.filter_by(sweep_id=source_id))) - finished_here
    here, further = _trials_so_far(copier.target, own_id), []
    for (point_no, rotation_no), trials in _trials_so_far(copier.source, source_id).items():
        if point_no not in finished_here and trials > here.get((point_no, rotation_no), 0):
            further.append((point_no, rotation_no))
    return finished, further


def _trials_so_far(connection: Connection, sweep_id: int) -> dict[tuple[int, int], int]:
    """How many trials each rotation of each unfinished point has had."""
    columns = SweepProgressRow.point_no, SweepProgressRow.rotation_no, SweepProgressRow.trials
    # A damaged row must reach the check that names it, and not fail in a comparison.
    rows = connection.execute(select(*columns).filter_by(sweep_id=sweep_id))
    return {
        (point_no, rotation_no): trials if isinstance(trials, int) else MAX_TRIALS
        for point_no, rotation_no, trials in rows
    }


KIND = _Sweeps()
