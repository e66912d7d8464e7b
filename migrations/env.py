"""Alembic's entry point, both for the program and for the `alembic` command."""

from typing import Any

from alembic import context
from alembic.util import CommandError
from sqlalchemy import Connection

import jackblack_db
from jackblack_db.core.errors import TrackerError
from jackblack_db.store.schema.families import HEAD, metadata


def is_ours(name: str | None, kind: str, _parents: Any) -> bool:
    """Users may keep tables of their own in the file; never propose to drop them."""
    return kind != "table" or name in metadata.tables


def migrate(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=metadata, include_name=is_ours)
    was_at = context.get_context().get_current_revision()
    context.run_migrations()
    if was_at not in (None, HEAD) and context.get_context().get_current_revision() == HEAD:
        from jackblack_db.studies.kinds import store_missing_standings

        store_missing_standings(connection)


def migrate_from_command_line() -> None:
    database = jackblack_db.open(context.get_x_argument(as_dictionary=True).get("db"))
    try:
        with database.connected(create=True) as connection:
            database.lock(connection)
            migrate(connection)
            connection.commit()
    except TrackerError as error:
        raise CommandError(str(error)) from error


if "connection" in context.config.attributes:
    migrate(context.config.attributes["connection"])
else:
    migrate_from_command_line()
