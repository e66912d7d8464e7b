"""Running Alembic. It is slow to import, so only a file that needs upgrading gets here."""

import re
import threading

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from jackblack_db.core.errors import StorageError
from jackblack_db.core.installation import shipped_folder

# Alembic keeps the migration in progress in module globals.
_ONE_AT_A_TIME = threading.Lock()
_NAME_TAKEN = re.compile(
    r'(?:table|view) "?(\w+)"? already exists|there is already an index named (\w+)'
)


def alembic_config() -> Config:
    config = Config()
    # Alembic's configuration treats % as the start of a substitution.
    config.set_main_option("script_location", str(shipped_folder("migrations")).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Apply every missing migration, inside the caller's transaction."""
    config = alembic_config()
    config.attributes["connection"] = connection
    try:
        with _ONE_AT_A_TIME:
            command.upgrade(config, "head")
    except OperationalError as error:
        if taken := _NAME_TAKEN.fullmatch(str(error.orig)):
            raise StorageError(_advice_on_taken_name(taken[0], taken[1] or taken[2])) from error
        raise


def _advice_on_taken_name(cause: str, name: str) -> str:
    fix = "Drop yours with any SQLite program, and make it again under another name."
    if cause.startswith("table"):
        rename = f"ALTER TABLE {name} RENAME TO my_{name};"
        fix = f"Rename yours with any SQLite program, and try again:\n  {rename}"
    return (
        f"The database cannot be upgraded: {cause}.\n"
        f"This release needs that name for itself. Nothing was changed.\n{fix}"
    )
