"""Backups."""

import os
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.render.output import refuse_existing, replacing
from jackblack_db.store.connection import explained_errors
from jackblack_db.store.database import Database, copy_database
from jackblack_db.store.upkeep import is_in_use


def backup(database: Database, target: str | os.PathLike[str], *, replace: bool = False) -> None:
    """Copy the database as it stands at one moment, even while it is being written."""
    path = Path(target)
    if not replace:
        refuse_existing(path)
    with database.snapshot() as connection:
        if is_in_use(path) or (path.exists() and path.samefile(database.path)):
            raise InputError(f"{path} is a database in use. Back up to another file.")
        with replacing(path) as partial, explained_errors(path):
            copy_database(connection, partial)
