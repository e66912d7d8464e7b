"""The schema as a whole: its tables, and the revisions that lead to it."""

from pathlib import Path

from sqlalchemy import Connection, Table

from jackblack_db.core.errors import ForeignFileError
from jackblack_db.core.text import quoted
from jackblack_db.store.models import Base

# Listed here so that opening a current file never has to import Alembic.
REVISIONS = ("0001",)
HEAD = REVISIONS[-1]

metadata = Base.metadata


def table_named(name: str) -> Table:
    return metadata.tables[name]


def stored_revision(connection: Connection, path: Path) -> str | None:
    """The file's revision, or None if it has no tables yet. A newer file is refused."""
    has_tables = "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
    if not connection.exec_driver_sql(has_tables).scalar():
        return None
    found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if found is None:
        return None
    if found not in REVISIONS:
        raise ForeignFileError(
            f"{path} was written by a newer release (schema revision {quoted(str(found))}; "
            f"this release knows up to {HEAD}). Upgrade jackblack-db to open it."
        )
    return str(found)
