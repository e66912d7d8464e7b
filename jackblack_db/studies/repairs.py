"""Mending what can be mended after another program has changed the file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sqlalchemy import Connection

from jackblack_db.core.batch import Progress
from jackblack_db.core.errors import DamagedError
from jackblack_db.core.runs import Run
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.integrity import broken_key, find_orphans
from jackblack_db.store.rows.naming import all_ids
from jackblack_db.store.schema.families import RUNS, SWEEPS, TOURNAMENTS, Family
from jackblack_db.studies.runs.damage import intact_run
from jackblack_db.studies.runs.replay import MismatchError, check_tallies
from jackblack_db.studies.runs.standings import store_tallies
from jackblack_db.studies.standings import store_missing_standings
from jackblack_db.studies.sweeps.replay import intact_sweep
from jackblack_db.studies.tournaments.replay import intact_tournament


@dataclass
class Repairs:
    """What `repair` did, or would do.

    `orphans` maps what was deleted, such as "run 1", to the number of rows that it left behind.
    `recounted` has the runs whose tallies were stale. `damaged` maps each run that has lost rows
    of its own, which no repair can bring back, to the sign of it, and `damaged_sweeps` and
    `damaged_tournaments` do the same for those.
    """

    orphans: dict[str, int] = field(default_factory=dict)
    recounted: list[int] = field(default_factory=list)
    damaged: dict[int, str] = field(default_factory=dict)
    damaged_sweeps: dict[int, str] = field(default_factory=dict)
    damaged_tournaments: dict[int, str] = field(default_factory=dict)


def repair_file(connection: Connection, progress: Progress, *, dry_run: bool) -> Repairs:
    repairs = Repairs()
    for orphans in list(find_orphans(connection)):
        repairs.orphans[str(orphans)] = orphans.row_count(connection)
        if not dry_run:
            writer.delete_whole(connection, orphans.owner_id, orphans.family)
    for run in _whole_runs(connection, repairs.damaged, progress):
        try:
            check_tallies(connection, run)
        except MismatchError:
            repairs.recounted.append(run.id)
            if not dry_run:
                store_tallies(connection, run)
    repairs.damaged_sweeps = dict(_damage(connection, SWEEPS, intact_sweep))
    repairs.damaged_tournaments = dict(_damage(connection, TOURNAMENTS, intact_tournament))
    if not dry_run:
        store_missing_standings(connection)
    if repairs.orphans and not dry_run:
        writer.drop_unused_decks(connection)
    return repairs


def _whole_runs(
    connection: Connection, damaged: dict[int, str], progress: Progress
) -> Iterator[Run]:
    run_ids = all_ids(connection, RUNS)
    for done, run_id in enumerate(run_ids):
        progress(done / len(run_ids))
        try:
            run = intact_run(connection, run_id)
        except DamagedError as error:
            damaged[run_id] = error.cause
            continue
        if broken := broken_key(connection, RUNS, run_id, but=("tallies", "run_standings")):
            damaged[run_id] = broken
        else:
            yield run


def _damage(
    connection: Connection, family: Family, check: Callable[[Connection, int], object]
) -> Iterator[tuple[int, str]]:
    for owner_id in all_ids(connection, family):
        try:
            check(connection, owner_id)
        except DamagedError as error:
            yield owner_id, error.cause
            continue
        if broken := broken_key(connection, family, owner_id):
            yield owner_id, broken
