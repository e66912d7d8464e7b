"""Moving runs: out to files, and in from another database."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Table, select

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import DamagedError, InputError, StorageError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.paths import (
    FilePath,
    as_path,
    claim_database,
    is_same_file,
    keeping_outputs_off_inputs,
)
from jackblack_db.core.runs import Run
from jackblack_db.core.text import check_choice
from jackblack_db.engine.registry import Stored, game_of, playable_game_of
from jackblack_db.output.files import check_output, output_file, refuse_existing
from jackblack_db.output.tables import check_bom
from jackblack_db.store.file.connection import explained_errors, stream
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.filtering import among
from jackblack_db.store.queries.lookup import RunRef
from jackblack_db.store.rows.integrity import broken_key, find_orphans
from jackblack_db.store.rows.merger import Merged, Merger
from jackblack_db.store.schema.families import (
    DECKS,
    RUNS,
    SWEEPS,
    TOURNAMENTS,
    Family,
    tables_of_run,
)
from jackblack_db.store.schema.models import Query
from jackblack_db.studies.exports import ExportFormat, export_files, stale_files, write_table
from jackblack_db.studies.runs.damage import blaming_damage, intact_run, whole_run
from jackblack_db.studies.runs.finding import Selection, required_ids
from jackblack_db.studies.runs.replay import MismatchError, verify_run
from jackblack_db.studies.standings import store_missing_standings
from jackblack_db.studies.sweeps.replay import intact_sweep, verify_sweep
from jackblack_db.studies.tournaments.replay import intact_tournament, verify_tournament

log = logging.getLogger(__name__)

# For each kind of thing, its quick check for damage and its replay.
_CHECKS: dict[Family, tuple[Callable[..., Stored], Callable[..., int]]] = {
    RUNS: (intact_run, verify_run),
    SWEEPS: (intact_sweep, verify_sweep),
    TOURNAMENTS: (intact_tournament, verify_tournament),
}


def export(
    database: Database,
    run: RunRef | Selection,
    folder: FilePath,
    format: ExportFormat = "csv",
    *,
    replace: bool = False,
    bom: bool = False,
    progress: Progress = ignore_progress,
) -> list[Path]:
    """Write the rows of a run, or of several, to `folder`, a file a table. Returns the files.

    With `replace`, what is left there of another export is removed. `bom` marks CSV for Excel.
    """
    check_choice("The format", format, ("csv", "json", "parquet"))
    check_bom(bom, format)
    if format == "parquet":
        require_extra("parquet")
    folder = as_path(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    with keeping_outputs_off_inputs():
        claim_database(database.path)
        for path in export_files(folder, format).values():
            check_output(path)
    with database.reading() as connection, ExitStack() as unfinished:
        chosen = [run] if isinstance(run, int | str | Run) else run
        run_ids = sorted(required_ids(connection, chosen))
        uids, queries = _checked_rows(connection, run_ids, lambda share: progress(share / 2))
        paths = {table: export_files(folder, format)[table] for table in queries}
        stale = set(stale_files(folder, format, uids, in_any_format=replace))
        if not replace:
            for path in sorted({*paths.values(), *stale}):
                refuse_existing(path)
        folder.mkdir(parents=True, exist_ok=True)
        with blaming_damage(connection, *run_ids):
            for done, (table, query) in enumerate(queries.items(), 1):
                file = unfinished.enter_context(output_file(paths[table]))
                write_table(file, table, stream(connection, query), format, bom=bom)
                progress((1 + done / len(queries)) / 2)
    for path in stale - set(paths.values()):
        path.unlink()
    return list(paths.values())


def merge(
    database: Database,
    other: Database,
    *,
    runs: Selection | None = None,
    verify: bool = False,
    progress: Progress = ignore_progress,
) -> Merged:
    """Bring in, in one transaction, what `other` has and `database` lacks. `other` is only read.

    Damaged runs are refused. With `verify`, so is any that differs from its replay. Given
    `runs`, only those runs of `other` come in, and nothing else.
    """
    if is_same_file(database.path, other.path):
        raise InputError(f"{other.path} is the database itself. Name another file to bring in.")
    with other.snapshot(leave_unchanged=True):
        pass
    if runs is not None:
        # A mistake in the choice must not leave a new, empty database behind.
        with other.reading(leave_unchanged=True) as source:
            required_ids(source, runs)
    with ExitStack() as held:
        # Locking in the order of the paths keeps opposite merges from waiting for each other.
        both = {other: other.reading(leave_unchanged=True), database: database.writing(create=True)}
        order = sorted(both, key=lambda either: either.path.resolve())
        connections = {either: held.enter_context(both[either]) for either in order}
        source = connections[other]
        if orphans := next(find_orphans(source), None):
            raise StorageError(
                f"{other.path} holds rows of the deleted {orphans}, so nothing was merged. "
                "Run `jackblack-db db repair` on that file first."
            )
        vet = partial(_refuse_if_damaged, source, other.path, verify)
        run_ids = None if runs is None else set(required_ids(source, runs))
        merged = Merger(source, other.path, connections[database], vet, run_ids).run(progress)
        store_missing_standings(connections[database])
        return merged


def _checked_rows(
    connection: Connection, run_ids: Sequence[int], progress: Progress
) -> tuple[list[str], dict[Table, Query]]:
    """Refuse any damaged run. Return their uids, and a query for their rows in each table."""
    uids, deck_ids = [], set()
    tables: dict[Table, None] = {}
    for done, run_id in enumerate(run_ids, 1):
        run = whole_run(connection, run_id)
        uids.append(run.uid)
        deck_ids.add(run.deck_id)
        tables |= dict.fromkeys(tables_of_run(game_of(run).engine.own_tables))
        progress(done / len(run_ids))

    def rows_in(table: Table) -> Query:
        owners = deck_ids if table in (DECKS.parent, *DECKS.children) else run_ids
        return select(table).where(among(table.c[0], owners)).order_by(*table.primary_key)

    return uids, {table: rows_in(table) for table in tables}


def _refuse_if_damaged(
    source: Connection, path: Path, replay: bool, family: Family, owner_id: int
) -> None:
    find, verify = _CHECKS[family]
    try:
        with explained_errors(path):
            found = find(source, owner_id)
            problem = broken_key(source, family, owner_id)
            if replay and not problem:
                verify(source, owner_id, ignore_progress)
                if playable_game_of(found) is None:
                    unplayed = f"{family.noun} {owner_id} of {path}"
                    log.warning("Warning: %s was not replayed, for lack of its game.", unplayed)
    except DamagedError as error:
        problem = error.cause
    except MismatchError as mismatch:
        problem = str(mismatch)
    if problem:
        raise StorageError(
            f"{path}: {family.noun} {owner_id} is damaged, so nothing was merged: {problem}."
        )
