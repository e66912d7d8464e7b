"""Getting data out of the database, and into it from another."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sqlalchemy import Boolean, Integer, Table

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.extras import require_extra
from jackblack_db.core.text import check_choice
from jackblack_db.games.registry import game_named
from jackblack_db.render.output import refuse_existing, replacing, write_text_file
from jackblack_db.render.tables import Rows, render_rows
from jackblack_db.store.connection import stream
from jackblack_db.store.database import Database
from jackblack_db.store.lookup import RunRef, find_run
from jackblack_db.store.merging import Merged, Merger
from jackblack_db.store.schema import rows_of_run
from jackblack_db.store.user_sql import user_query

ExportFormat = Literal["csv", "json", "parquet"]


class Answer(NamedTuple):
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


@contextmanager
def query(database: Database, sql: str) -> Iterator[Answer]:
    """Run one read-only statement. The rows stream, so read them inside the `with` block."""
    with database.reading() as connection, user_query(connection, sql) as cursor:
        yield Answer(_distinct([column[0] for column in cursor.description]), cursor)


def export(
    database: Database,
    run: RunRef,
    folder: str | os.PathLike[str],
    format: ExportFormat = "csv",
    *,
    replace: bool = False,
    progress: Progress = ignore_progress,
) -> list[Path]:
    """Write the run's rows to `folder`, a file a table. Returns the files."""
    check_choice("The format", format, ("csv", "json", "parquet"))
    if format == "parquet":
        require_extra("parquet")
    folder = Path(folder)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder.")
    with database.reading() as connection, ExitStack() as unfinished:
        found = find_run(connection, run)
        queries = rows_of_run(found, game_named(found.game).own_tables)
        paths = {table: folder / f"{table.name}.{format}" for table in queries}
        if not replace:
            for path in paths.values():
                refuse_existing(path)
        folder.mkdir(parents=True, exist_ok=True)
        for done, (table, rows) in enumerate(queries.items(), 1):
            partial = unfinished.enter_context(replacing(paths[table]))
            _write_table(partial, table, stream(connection, rows), format)
            progress(done / len(queries))
    return list(paths.values())


def merge(database: Database, other: Database, *, progress: Progress = ignore_progress) -> Merged:
    """Bring in, in one transaction, what `other` has and `database` lacks. `other` is only read."""
    if database.path.exists() and other.path.exists() and database.path.samefile(other.path):
        raise InputError(f"{other.path} is the database itself. Name another file to bring in.")
    with other.reading(leave_unchanged=True) as source, database.writing(create=True) as target:
        return Merger(source, other.path, target).run(progress)


def _write_table(path: Path, table: Table, rows: Rows, format: ExportFormat) -> None:
    if format == "parquet":
        from jackblack_db.render.parquet import write_parquet

        write_parquet(path, {c.name: isinstance(c.type, Integer | Boolean) for c in table.c}, rows)
    else:
        write_text_file(path, render_rows(table.c.keys(), rows, format))


def _distinct(names: list[str]) -> list[str]:
    """Number repeated column names, or a JSON object would keep only the last of them."""
    uses: Counter[str] = Counter()
    distinct = []
    for name in names:
        uses[name] += 1
        distinct.append(name if uses[name] == 1 else f"{name}:{uses[name]}")
    return distinct
