"""Running Alembic. It is slow to import, so only a file that needs upgrading gets here."""

import threading

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from jackblack_db.core.installation import shipped_folder

# Alembic keeps the migration in progress in module globals.
_ONE_AT_A_TIME = threading.Lock()


def alembic_config() -> Config:
    config = Config()
    # Alembic's configuration treats % as the start of a substitution.
    config.set_main_option("script_location", str(shipped_folder("migrations")).replace("%", "%%"))
    return config


def upgrade(connection: Connection) -> None:
    """Apply every missing migration, inside the caller's transaction."""
    config = alembic_config()
    config.attributes["connection"] = connection
    with _ONE_AT_A_TIME:
        command.upgrade(config, "head")
