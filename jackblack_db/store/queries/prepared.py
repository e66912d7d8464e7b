"""Queries that are compiled once, and then run for each of many runs.

Building and compiling a query takes SQLAlchemy far longer than SQLite takes to run it on a small
run, and a file may hold many thousands of those.
"""

import sqlite3
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table, bindparam
from sqlalchemy.dialects import sqlite

from jackblack_db.store.file.connection import driver_of
from jackblack_db.store.schema.families import owned_rows
from jackblack_db.store.schema.models import Query

OWNER: Any = bindparam("owner_id", 0)
"""Stands for the id of a run, a sweep or a deck, in a query that is to be prepared."""

_DIALECT = sqlite.dialect(paramstyle="named")


class Prepared:
    """A query that uses `OWNER`. Its rows are the driver's tuples, so JSON stays text."""

    def __init__(self, query: Query) -> None:
        compiled = query.compile(dialect=_DIALECT, compile_kwargs={"render_postcompile": True})
        self._sql, self._constants = str(compiled), compiled.params
        self.names: list[str] = query.selected_columns.keys()

    def rows(self, connection: Connection, owner_id: object) -> sqlite3.Cursor:
        values = {**self._constants, OWNER.key: owner_id}
        return driver_of(connection).cursor().execute(self._sql, values)

    def row(self, connection: Connection, owner_id: object) -> Any:
        """The only row, or None."""
        return next(iter(self.rows(connection, owner_id).fetchall()), None)

    def value(self, connection: Connection, owner_id: object) -> Any:
        row = self.row(connection, owner_id)
        return row[0] if row else None


@cache
def rows_of_owner(table: Table) -> Prepared:
    return Prepared(owned_rows(table, OWNER))
