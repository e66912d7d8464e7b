"""Checking, mending and backing up the database."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial

from sqlalchemy import select

from jackblack_db.analysis.repairs import Repairs, repair_file
from jackblack_db.analysis.replay import MismatchError, verify_file, verify_run
from jackblack_db.analysis.sweep_replay import verify_sweep
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.core.paths import FilePath, as_path, claim_database, keeping_outputs_off_inputs
from jackblack_db.experiments.storage import find_sweep_id, sweep_ids
from jackblack_db.render.output import check_output, is_stream, refuse_existing, replacing
from jackblack_db.store.file.connection import explained_errors
from jackblack_db.store.file.database import Database, copy_database
from jackblack_db.store.file.upkeep import is_in_use
from jackblack_db.store.queries.history import matching_ids
from jackblack_db.store.queries.lookup import RunRef, find_run_id
from jackblack_db.store.schema.models import PlayerRow

_NOT_ASKED = "It was replayed from its stored decisions; no strategy was asked again."

Check = Callable[[Progress], int | None]


@dataclass(frozen=True)
class Finding:
    """One thing checked. `problem` is its first difference, and None if it is sound."""

    subject: str
    problem: str | None = None
    rows: int | None = None
    note: str | None = None


def verify(
    database: Database,
    run: RunRef | None = None,
    *,
    sweep: int | str | None = None,
    progress: Progress = ignore_progress,
) -> list[Finding]:
    """Replay a run, a sweep, or with neither everything in the file, and compare every row."""
    with database.reading() as connection:
        everything = run is None and sweep is None
        if everything:
            runs, sweeps = matching_ids(connection, EVERY_RUN), sweep_ids(connection)
        else:
            runs = [] if run is None else [find_run_id(connection, run)]
            sweeps = [] if sweep is None else [find_sweep_id(connection, sweep)]
        checks: dict[str, Check] = {f"Run {n}": partial(verify_run, connection, n) for n in runs}
        checks |= {f"Sweep {n}": partial(verify_sweep, connection, n) for n in sweeps}
        if everything:
            checks["The file"] = lambda _progress: verify_file(connection)
        own = select(PlayerRow.run_id).where(PlayerRow.settings.like('%"sha256"%'))
        notes = {f"Run {run_id}": _NOT_ASKED for run_id in connection.scalars(own)}
        found = _findings(checks, progress)
        return [changed(finding, note=notes.get(finding.subject)) for finding in found]


def _findings(checks: dict[str, Check], progress: Progress) -> Iterator[Finding]:
    def report_share(done: int, share: float) -> None:
        progress((done + share) / len(checks))

    for done, (subject, check) in enumerate(checks.items()):
        try:
            yield Finding(subject, rows=check(partial(report_share, done)))
        except MismatchError as mismatch:
            yield Finding(subject, str(mismatch))


def repair(database: Database, *, dry_run: bool = False) -> Repairs:
    """Remove the rows that another program's deletions left, and recount stale tallies."""
    with database.reading() if dry_run else database.writing(deleting=True) as connection:
        return repair_file(connection, dry_run=dry_run)


def backup(database: Database, target: FilePath, *, replace: bool = False) -> None:
    """Copy the database as it stands at one moment, even while it is being written."""
    path = as_path(target)
    with keeping_outputs_off_inputs():
        claim_database(database.path)
        check_output(path, may_be_database=True)
    if is_stream(path):
        raise InputError(f"{path} is no ordinary file. Back up to a file.")
    if not replace:
        refuse_existing(path)
    with database.snapshot() as connection:
        if is_in_use(path):
            raise InputError(f"{path} is a database in use. Back up to another file.")
        with replacing(path) as unfinished, explained_errors(path):
            copy_database(connection, unfinished)
