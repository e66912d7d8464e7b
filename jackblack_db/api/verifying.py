"""Checking the database against replays."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from jackblack_db.analysis.repair import Repairs, repair_file
from jackblack_db.analysis.verify import MismatchError, verify_file, verify_run
from jackblack_db.analysis.verify_sweep import verify_sweep
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.store.database import Database
from jackblack_db.store.history import matching_ids
from jackblack_db.store.lookup import RunRef, find_run_id
from jackblack_db.store.sweeps import find_sweep_id, sweep_ids

Check = Callable[[Progress], int | None]


@dataclass(frozen=True)
class Finding:
    """One thing checked. `problem` is its first difference, and None if it is sound."""

    subject: str
    problem: str | None = None
    rows: int | None = None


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
        return list(_findings(checks, progress))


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
