"""Backups."""

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath, as_path, claim_database, keeping_outputs_off_inputs
from jackblack_db.render.output import check_output, is_stream, refuse_existing, replacing
from jackblack_db.store.connection import explained_errors
from jackblack_db.store.database import Database, copy_database
from jackblack_db.store.upkeep import is_in_use


def backup(database: Database, target: FilePath, *, replace: bool = False) -> None:
    """Copy the database as it stands at one moment, even while it is being written."""
    path = as_path(target)
    with keeping_outputs_off_inputs():
        claim_database(database.path)
        check_output(path, may_be_database=True)
    if is_stream(path):
        raise InputError(f"{path} is no ordinary file. Back up to a file.")
    if not replace:
        refuse_existing(path)
    with database.snapshot() as connection:
        if is_in_use(path):
            raise InputError(f"{path} is a database in use. Back up to another file.")
        with replacing(path) as unfinished, explained_errors(path):
            copy_database(connection, unfinished)
