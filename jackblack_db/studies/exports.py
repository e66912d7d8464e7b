"""The tables of some runs as the files of a folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

from sqlalchemy import Boolean, Column, Double, Integer, Table

from jackblack_db.output.files import joined, write_text
from jackblack_db.output.tables import BOM, Rows, render_rows
from jackblack_db.store.schema.families import DECKS, RUNS

ExportFormat = Literal["csv", "json", "parquet"]

_BYTES_EXAMINED = 100_000


def export_files(folder: Path, format: ExportFormat) -> dict[Table, Path]:
    """Return the path of every file that an export could have, by table."""
    tables = [table for family in (RUNS, DECKS) for table in (family.parent, *family.children)]
    return {table: folder / f"{table.name}.{format}" for table in tables}


def stale_files(
    folder: Path, format: ExportFormat, uids: Sequence[str], *, in_any_format: bool
) -> Iterator[Path]:
    """Yield the files that an earlier export left, but not users' own files of the same names.

    Files in another format are stale only if that export lacks one of the runs in `uids`.
    """
    formats = get_args(ExportFormat) if in_any_format else [format]
    for old_format in formats:
        files = export_files(folder, old_format)
        runs_file = _first_bytes(files[RUNS.parent])
        if old_format == format or not all(uid.encode() in runs_file for uid in uids):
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
    """Tell whether the file starts as an export of this table does."""
    starts = {
        "csv": (",".join(table.c.keys()),),
        "json": ("[]\n", f'[\n  {{"{table.c[0].name}": '),
        "parquet": ("PAR1",),
    }
    return _first_bytes(path).decode("utf-8-sig", "replace").startswith(starts[format])


def _first_bytes(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(_BYTES_EXAMINED)
