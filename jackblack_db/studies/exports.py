"""The tables of some studies as the files of a folder."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

from sqlalchemy import Boolean, Column, Connection, Double, Integer, Table, select

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.paths import (
    FilePath,
    as_path,
    claim_database,
    keeping_outputs_off_inputs,
)
from jackblack_db.core.text import check_choice
from jackblack_db.output.files import check_output, joined, output_file, refuse_existing, write_text
from jackblack_db.output.tables import BOM, Rows, check_bom, render_rows
from jackblack_db.store.file.connection import stream
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.filtering import among
from jackblack_db.store.queries.lookup import Study, StudyRef
from jackblack_db.store.rows.integrity import broken_key
from jackblack_db.store.schema.families import DECKS, FAMILIES
from jackblack_db.store.schema.models import Query
from jackblack_db.studies.kinds import blaming_damage, kind_of
from jackblack_db.studies.references import Selection, StudyId, ids_by_family, require
from jackblack_db.studies.row_checks import MismatchError

ExportFormat = Literal["csv", "json", "parquet"]

_BYTES_EXAMINED = 100_000


def export(
    database: Database,
    run: StudyRef | Selection,
    folder: FilePath,
    format: ExportFormat = "csv",
    *,
    replace: bool = False,
    bom: bool = False,
    progress: Progress = ignore_progress,
) -> list[Path]:
    """Write the rows of one or more studies to `folder`, a file a table. Returns the files.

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
        studies = require(connection, run)
        uids, queries = _checked_rows(connection, studies, lambda share: progress(share / 2))
        paths = {table: export_files(folder, format)[table] for table in queries}
        stale = set(stale_files(folder, format, uids, in_any_format=replace))
        if not replace:
            for path in sorted({*paths.values(), *stale}):
                refuse_existing(path)
        folder.mkdir(parents=True, exist_ok=True)
        for family, ids in ids_by_family(studies).items():
            unfinished.enter_context(blaming_damage(connection, family, ids))
        for done, (table, query) in enumerate(queries.items(), 1):
            file = unfinished.enter_context(output_file(paths[table]))
            write_table(file, table, stream(connection, query), format, bom=bom)
            progress((1 + done / len(queries)) / 2)
    for path in stale - set(paths.values()):
        path.unlink()
    return list(paths.values())


def _checked_rows(
    connection: Connection, studies: Sequence[StudyId], progress: Progress
) -> tuple[list[str], dict[Table, Query]]:
    """Refuse any damaged study. Return their uids, and a query for their rows in each table."""
    uids: list[str] = []
    tables: dict[Table, None] = {}
    for done, study in enumerate(studies, 1):
        stored = _whole(connection, study)
        uids.append(stored.uid)
        tables |= dict.fromkeys(kind_of(study.family).tables(stored))
        progress(done / len(studies))
    owners = ids_by_family(studies)
    deck_ids: list[int] = []
    for family, ids in owners.items():
        decks = select(family.decks.c.deck_id).distinct().where(among(family.decks.c[0], ids))
        deck_ids += connection.scalars(decks).all()
    queries = {}
    for family, ids in (owners | {DECKS: deck_ids}).items():
        for table in (family.parent, *family.children):
            rows = select(table).where(among(table.c[0], ids))
            queries[table] = rows.order_by(*table.primary_key)
    return uids, {table: queries[table] for table in tables}


def _whole(connection: Connection, study: StudyId) -> Study:
    """Load a study, and check that its rows fit together. This reads every one of them."""
    kind = kind_of(study.family)
    stored: Study = kind.intact(connection, study.id)
    if broken := broken_key(connection, *study):
        raise DamagedError(str(study), broken)
    try:
        with blaming_damage(connection, study.family, [study.id]):
            kind.check_sums(connection, stored)
    except MismatchError:
        cause = f"its {kind.sums} differ from its rows. `jackblack-db db repair` recounts them"
        raise DamagedError(str(study), cause) from None
    return stored


def export_files(folder: Path, format: ExportFormat) -> dict[Table, Path]:
    """Return the path of every file that an export could have, by table."""
    files = {}
    for family in (*FAMILIES, DECKS):
        for table in (family.parent, *family.children):
            files[table] = folder / f"{table.name}.{format}"
    return files


def stale_files(
    folder: Path, format: ExportFormat, uids: Sequence[str], *, in_any_format: bool
) -> Iterator[Path]:
    """Yield the files that an earlier export left, but not users' own files of the same names.

    Files in another format are stale only if that export lacks one of the studies in `uids`.
    """
    formats = get_args(ExportFormat) if in_any_format else [format]
    for old_format in formats:
        files = export_files(folder, old_format)
        exported = b"".join(_some_bytes(files[family.parent]) for family in FAMILIES)
        if old_format == format or not all(uid.encode() in exported for uid in uids):
            yield from (
                path for table, path in files.items() if _is_export(path, table, old_format)
            )


def write_table(
    file: BinaryIO, table: Table, rows: Rows, format: ExportFormat, *, bom: bool = False
) -> None:
    if format == "parquet":
        from jackblack_db.output.parquet import write_parquet

        write_parquet(file, {column.name: _stored_type(column) for column in table.c}, rows)
    else:
        if bom:
            write_text(file, [BOM])
        write_text(file, joined(render_rows(table.c.keys(), rows, format)))
    # A full disk must show now, before any file of the folder is replaced.
    file.flush()


def _stored_type(column: Column[Any]) -> type:
    if isinstance(column.type, Integer | Boolean):
        return int
    return float if isinstance(column.type, Double) else str


def _is_export(path: Path, table: Table, format: ExportFormat) -> bool:
    """Tell by its columns whether the file is an export of this table."""
    names = table.c.keys()
    if format == "parquet":
        footer = _some_bytes(path, from_end=True)
        return footer.endswith(b"PAR1") and all(name.encode() in footer for name in names)
    start = _some_bytes(path).decode("utf-8-sig", "replace")
    if format == "csv":
        return start.startswith(",".join(names))
    return bool(re.match(rf'\[\]\n|\[\n  \{{"{names[0]}": \d+, "{names[1]}": ', start))


def _some_bytes(path: Path, *, from_end: bool = False) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        if from_end:
            file.seek(max(path.stat().st_size - _BYTES_EXAMINED, 0))
        return file.read(_BYTES_EXAMINED)
