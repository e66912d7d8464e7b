"""Rebuilding a table in a migration, which SQLite needs for most changes to a column."""

from collections.abc import Iterator
from contextlib import contextmanager

from alembic import op
from alembic.operations import BatchOperations

from jackblack_db.store.schema.models import CONSTRAINT_NAMES


@contextmanager
def rebuilding(table: str) -> Iterator[BatchOperations]:
    """Alembic's batch mode, made to keep what it would otherwise lose without a word.

    That is AUTOINCREMENT and its counter, WITHOUT ROWID, and users' triggers and indexes.
    """
    execute = op.get_bind().exec_driver_sql
    attached = "SELECT type, name, sql FROM sqlite_master WHERE tbl_name = ? AND sql IS NOT NULL"
    parts = execute(attached, (table,)).all()
    definition = next(part.sql for part in parts if part.type == "table")
    extras = [part for part in parts if part.type != "table"]
    last_id = execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).scalar()
    for kind, name, _ in extras:
        execute(f"DROP {kind} {op.get_bind().dialect.identifier_preparer.quote_identifier(name)}")

    # Otherwise SQLite checks every view at the rename, while the table is briefly missing.
    execute("PRAGMA legacy_alter_table = ON")
    with op.batch_alter_table(
        table,
        recreate="always",
        naming_convention=CONSTRAINT_NAMES,
        table_kwargs={
            "sqlite_autoincrement": "AUTOINCREMENT" in definition,
            "sqlite_with_rowid": "WITHOUT ROWID" not in definition,
        },
    ) as batch:
        yield batch
    execute("PRAGMA legacy_alter_table = OFF")

    for extra in extras:
        execute(extra.sql)
    if last_id is not None:
        execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id))
