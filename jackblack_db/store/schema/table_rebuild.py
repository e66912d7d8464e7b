"""Rebuilding a table in a migration, which SQLite needs for most changes to a column."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

from jackblack_db.store.queries.user_sql import tokens_of
from jackblack_db.store.schema.families import table_named


class _VerbatimType(sa.types.UserDefinedType[Any]):
    """A column's type given as all the SQL after its name, with its default and its constraints."""

    cache_ok = True

    def __init__(self, definition: str) -> None:
        self.definition = definition

    def get_col_spec(self, **_options: Any) -> str:
        return self.definition


@contextmanager
def rebuilding(table: str) -> Iterator[BatchOperations]:
    """Alter a table in Alembic's batch mode, keeping what that would silently lose.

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

    reflected, generated_columns = _reflected(table, definition)
    # Otherwise SQLite checks every view at the rename, while the table is briefly missing.
    execute("PRAGMA legacy_alter_table = ON")
    with op.batch_alter_table(
        table,
        recreate="always",
        copy_from=reflected,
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


def _reflected(table: str, definition: str) -> tuple[sa.Table, list[sa.Column[Any]]]:
    """Reflect the table. Generated columns are returned apart, since nothing is copied into them.

    SQLAlchemy's reflection misreads or drops some of what users can write. So their columns, and
    every check, are taken word for word from the definition.
    """
    connection, clauses = op.get_bind(), _clauses(definition)
    stored = connection.exec_driver_sql("SELECT * FROM pragma_table_xinfo(?)", (table,)).all()
    # The columns come first in a definition, in their order.
    added_by_users = {
        column.cid: column for column in stored if column.name not in table_named(table).c
    }
    verbatim = {
        column.name: sa.Column(column.name, _VerbatimType("".join(clauses[index][1:]).strip()))
        for index, column in added_by_users.items()
    }
    generated = [verbatim.pop(column.name) for column in added_by_users.values() if column.hidden]
    reflected = sa.Table(
        table,
        sa.MetaData(),
        *verbatim.values(),
        autoload_with=connection,
        include_columns=[column.name for column in stored if not column.hidden],
    )
    reflected.constraints -= {c for c in reflected.constraints if isinstance(c, sa.CheckConstraint)}
    for index, clause in enumerate(clauses):
        if index not in added_by_users:
            for check in _checks_in(clause):
                reflected.append_constraint(check)
    return reflected, generated


def _clauses(definition: str) -> list[list[str]]:
    """Split a CREATE TABLE into the tokens of each column and constraint, without comments."""
    clauses: list[list[str]] = [[]]
    for token, depth in _inside_brackets(tokens_of(definition)):
        if token == "," and depth == 1:
            clauses.append([])
        elif clauses[-1] or not token.isspace():
            clauses[-1].append(token)
    return clauses


def _checks_in(clause: list[str]) -> Iterator[sa.CheckConstraint]:
    """Yield the CHECK constraints in the tokens of one column or constraint."""
    for index, token in enumerate(clause):
        if token.upper() == "CHECK":
            condition = "".join(token for token, _ in _inside_brackets(clause[index:]))
            before = [word for word in clause[:index] if not word.isspace()][-2:]
            is_named = len(before) == 2 and before[0].upper() == "CONSTRAINT"
            name = sa.sql.quoted_name(before[1], quote=False) if is_named else None
            # SQLAlchemy would take a colon for the start of a parameter.
            yield sa.CheckConstraint(condition.replace(":", r"\:"), name=name)


def _inside_brackets(tokens: list[str]) -> Iterator[tuple[str, int]]:
    """Yield the tokens within the first pair of brackets, each with its depth, counted from 1."""
    depth = 1
    for token in tokens[tokens.index("(") + 1 :]:
        if token == "(":
            depth += 1
        elif token == ")":
            depth -= 1
        if depth == 0:
            return
        yield token, depth
