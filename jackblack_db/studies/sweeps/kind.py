"""Sweeps as a kind of study."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, delete, select

from jackblack_db.core.batch import Progress
from jackblack_db.core.limits import MAX_TRIALS
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import is_unknown
from jackblack_db.stats.intervals import why_no_interval
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.filtering import among
from jackblack_db.store.queries.history import rows_by_owner
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.rows.writer import drop_progress_of_finished_points
from jackblack_db.store.schema.families import POINT_TABLES, SWEEPS, table_named
from jackblack_db.store.schema.sweep_models import SweepPointRow, SweepProgressRow
from jackblack_db.studies.compare.sweeps import SweepComparison, compare_stored_sweeps
from jackblack_db.studies.kinds import (
    Headline,
    Kind,
    Replayed,
    Replaying,
    Unplayed,
    blaming_damage,
    games_by_id,
    reading,
)
from jackblack_db.studies.row_checks import SIGNS_OF_DAMAGE
from jackblack_db.studies.runs.finding import shell_command
from jackblack_db.studies.sweeps.grid import Sweep, describe_settings, focus_among
from jackblack_db.studies.sweeps.objective import MeasuredSweep
from jackblack_db.studies.sweeps.replay import SweepReplay, intact_sweep
from jackblack_db.studies.sweeps.results import SweepResult, sweep_result
from jackblack_db.studies.sweeps.storage import find_sweep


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

    def headlines(self, connection: Connection, games: Mapping[int, str]) -> dict[int, Headline]:
        standings = rows_by_owner(connection, SWEEPS.standings, games)
        headers = rows_by_owner(connection, SWEEPS.parent, games, "trials", "seed")
        players = rows_by_owner(connection, SWEEPS.players, games, "name")
        grids = rows_by_owner(connection, table_named("sweep_grid"), games, "point_no", "settings")
        headlines = {}
        for sweep_id, game in games_by_id(connection, SWEEPS, games).items():
            # A damaged sweep is still listed, so that it can be found and deleted.
            with suppress(*SIGNS_OF_DAMAGE):
                if cells := standings[sweep_id]:
                    [header] = headers[sweep_id]
                    headlines[sweep_id] = _headline(
                        game,
                        cells,
                        [player.name for player in players[sweep_id]],
                        {point.point_no: point.settings for point in grids[sweep_id]},
                        has_intervals=not why_no_interval(header.trials, header.seed),
                    )
        return headlines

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


def _headline(
    game: Game,
    cells: Sequence[Any],
    names: Sequence[str],
    settings: Mapping[int, str],
    *,
    has_intervals: bool,
) -> Headline:
    """Name the focus's best point, or with no axis the best player, from `sweep_standings`."""
    measure = game.objective.named(cells[0].objective)
    if measure.name != cells[0].objective:
        measure = game.counting.main
    focus = focus_among(list(json.loads(settings[1])), names, game.counting)
    rivals = [cell for cell in cells if focus.axis is None or cell.seat == focus.seat]
    measured = [cell for cell in rivals if cell.value is not None]
    if not game.counting.is_contest:
        return Headline(measure, None, measured[0].value if len(measured) == 1 else None)
    # As in the report, a figure with no sound interval does not lead.
    ranked = [cell for cell in measured if cell.low is not None]
    is_unsound = has_intervals and measure.kind == "return" and len(measured) > 1
    if not ranked and not is_unsound:
        ranked = measured
    if not ranked:
        return Headline(measure)
    best = max(ranked, key=lambda cell: measure.merit(cell.value))
    if focus.axis is None:
        return Headline(measure, names[best.seat - 1] if best.seat else None, best.value)
    return Headline(measure, describe_settings(json.loads(settings[best.point_no])), best.value)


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
