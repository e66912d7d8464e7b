"""Rebuilding a table in a migration, which SQLite needs for most changes to a column."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

from jackblack_db.store.queries.user_sql import tokens_of
from jackblack_db.store.schema.families import table_named


class _AsWritten(sa.types.UserDefinedType[Any]):
    """All that follows a column's name, with its default and its constraints."""

    cache_ok = True

    def __init__(self, definition: str) -> None:
        self.definition = definition

    def get_col_spec(self, **_options: Any) -> str:
        return self.definition


@contextmanager
def rebuilding(table: str) -> Iterator[BatchOperations]:
    """Alembic's batch mode, made to keep what it would otherwise lose without a word.

    That is AUTOINCREMENT and its counter, WITHOUT ROWID, and users' triggers, indexes, checks
    and added columns.
    """
    execute = op.get_bind().exec_driver_sql
    # SQLite's names ignore case, but sqlite_master keeps the case that was typed.
    attached = "SELECT type, name, sql FROM sqlite_master WHERE lower(tbl_name) = ? AND sql != ''"
    parts = execute(attached, (table,)).all()
    definition = next(part.sql for part in parts if part.type == "table")
    extras = [part for part in parts if part.type != "table"]
    last_id = execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).scalar()
    for kind, name, _ in extras:
        execute(f"DROP {kind} {op.get_bind().dialect.identifier_preparer.quote_identifier(name)}")

    described, generated_columns = _described(table, definition)
    # Otherwise SQLite checks every view at the rename, while the table is briefly missing.
    execute("PRAGMA legacy_alter_table = ON")
    with op.batch_alter_table(
        table,
        recreate="always",
        copy_from=described,
        table_kwargs={
            "sqlite_autoincrement": "AUTOINCREMENT" in definition,
            "sqlite_with_rowid": "WITHOUT ROWID" not in definition,
        },
    ) as batch:
        for column in generated_columns:
            batch.add_column(column)
        yield batch
    execute("PRAGMA legacy_alter_table = OFF")

    for extra in extras:
        execute(extra.sql)
    if last_id is not None:
        execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id))


def _described(table: str, definition: str) -> tuple[sa.Table, list[sa.Column[Any]]]:
    """The table, and apart from it any generated columns, into which nothing can be copied.

    SQLAlchemy's reflection misreads or drops some of what users can write. So their columns, and
    every check, are taken word for word from the definition.
    """
    connection, clauses = op.get_bind(), _clauses(definition)
    stored = connection.exec_driver_sql("SELECT * FROM pragma_table_xinfo(?)", (table,)).all()
    # The columns come first in a definition, in their order.
    users = {column.cid: column for column in stored if column.name not in table_named(table).c}
    as_written = {
        column.name: sa.Column(column.name, _AsWritten("".join(clauses[place][1:]).strip()))
        for place, column in users.items()
    }
    generated = [as_written.pop(column.name) for column in users.values() if column.hidden]
    described = sa.Table(
        table,
        sa.MetaData(),
        *as_written.values(),
        autoload_with=connection,
        include_columns=[column.name for column in stored if not column.hidden],
    )
    described.constraints -= {c for c in described.constraints if isinstance(c, sa.CheckConstraint)}
    for place, clause in enumerate(clauses):
        for check in _checks_in(clause) if place not in users else ():
            described.append_constraint(check)
    return described, generated


def _clauses(definition: str) -> list[list[str]]:
    """The tokens of each column and constraint of a CREATE TABLE, without any comments."""
    clauses: list[list[str]] = [[]]
    for token, depth in _inside_brackets(tokens_of(definition)):
        if token == "," and depth == 1:
            clauses.append([])
        elif clauses[-1] or not token.isspace():
            clauses[-1].append(token)
    return clauses


def _checks_in(clause: list[str]) -> Iterator[sa.CheckConstraint]:
    for place, token in enumerate(clause):
        if token.upper() == "CHECK":
            condition = "".join(token for token, _ in _inside_brackets(clause[place:]))
            before = [word for word in clause[:place] if not word.isspace()][-2:]
            is_named = [word.upper() for word in before[:1]] == ["CONSTRAINT"]
            name = sa.sql.quoted_name(before[1], quote=False) if is_named else None
            # SQLAlchemy would take a colon for the start of a parameter.
            yield sa.CheckConstraint(condition.replace(":", r"\:"), name=name)


def _inside_brackets(tokens: list[str]) -> Iterator[tuple[str, int]]:
    """The tokens within the first pair of brackets, each with its depth."""
    rest = tokens[tokens.index("(") + 1 :]
    depths = accumulate((token == "(") - (token == ")") for token in rest)
    for token, depth in zip(rest, depths, strict=True):
        if depth < 0:
            return
        yield token, depth + 1
