"""The schema as a whole: its tables, and the revisions that lead to it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Table, select

from jackblack_db.core.errors import ForeignFileError
from jackblack_db.core.text import quoted
from jackblack_db.store.schema import (  # noqa: F401 (they declare tables)
    game_models,
    log_models,
    marking_models,
    sweep_models,
)
from jackblack_db.store.schema.declaration import metadata as metadata
from jackblack_db.store.schema.models import Query

# The revisions are listed here so that opening a current file never has to import Alembic.
REVISIONS = tuple(f"{number:04}" for number in range(1, 20))
HEAD = REVISIONS[-1]


def table_named(name: str) -> Table:
    return metadata.tables[name]


@cache
def _tables_keyed_by(key: str) -> list[Table]:
    return [table for table in metadata.tables.values() if table.c[0].name == key]


class Family(NamedTuple):
    """A parent table, such as `runs`, with the tables whose first column is its `key`.

    For a kind of study, two of those are named: the one with each player's `name`, and the one
    with each `deck_id` that was played.
    """

    parent: Table
    key: str
    player_table: str = ""
    deck_table: str = ""

    @property
    def children(self) -> list[Table]:
        return _tables_keyed_by(self.key)

    @property
    def games(self) -> Table:
        """The table that keeps the definitions of users' games."""
        return table_named(f"{self.noun}_games")

    @property
    def labels(self) -> Table:
        """The table that has the `game`, `label` and `note`. Its first column is the owner's id."""
        return self.parent if "label" in self.parent.c else table_named(f"{self.noun}_details")

    @property
    def tags(self) -> Table:
        return table_named("tags" if self.noun == "run" else f"{self.noun}_tags")

    @property
    def players(self) -> Table:
        return table_named(self.player_table)

    @property
    def decks(self) -> Table:
        return table_named(self.deck_table)

    @property
    def standings(self) -> Table:
        """The table that keeps each player's objective, so that lists need not work it out."""
        return table_named(f"{self.noun}_standings")

    @property
    def noun(self) -> str:
        return self.key.removesuffix("_id")


RUNS = Family(table_named("runs"), "run_id", "players", "runs")
SWEEPS = Family(table_named("sweeps"), "sweep_id", "sweep_players", "sweep_grid")
TOURNAMENTS = Family(
    table_named("tournaments"), "tournament_id", "tournament_entrants", "tournaments"
)
MARKINGS = Family(table_named("markings"), "marking_id", "marking_students", "markings")
LOGS = Family(table_named("session_logs"), "log_id", "session_logs", "session_logs")
FAMILIES = (RUNS, SWEEPS, TOURNAMENTS, MARKINGS, LOGS)
DECKS = Family(table_named("decks"), "deck_id")

PLAY_TABLES = [table for table in RUNS.children if table.name != "tags"]
"""The tables that playing a run fills. Tags are left out, because the run's owner writes them."""

POINT_TABLES = list(
    map(
        table_named,
        ("sweep_points", "sweep_counts", "sweep_samples", "sweep_rotations", "sweep_cases"),
    )
)
"""The tables that a sweep fills when it finishes a point."""

FIELD_TABLES = list(
    map(table_named, ("tournament_entrants", "tournament_seats", "tournament_standings"))
)
"""The tables that playing a tournament changes."""

_SHARED_BY_GAMES = (
    "tags",
    "players",
    "trials",
    "rounds",
    "hands",
    "draws",
    "tallies",
    "run_standings",
)
GAME_TABLES = [table.name for table in RUNS.children if table.name not in _SHARED_BY_GAMES]
"""The tables of a run that only some games fill."""


def owned_rows(table: Table, owner_id: int) -> Query:
    """Select the rows whose key starts with `owner_id`, in key order and without that column."""
    owner, *others = table.c
    return select(*others).where(owner == owner_id).order_by(*table.primary_key)


def tables_of_run(own_tables: Sequence[str]) -> list[Table]:
    """The tables that hold part of a run, given those that are its game's own."""
    return list(map(table_named, ("runs", "decks", "cards", *_SHARED_BY_GAMES, *own_tables)))


def users_tables_refer_to_ours(connection: Connection) -> bool:
    """Whether a table that a user added has a foreign key to one of ours."""
    keys = 'SELECT t.name, lower(k."table") FROM sqlite_master t, pragma_foreign_key_list(t.name) k'
    links = connection.exec_driver_sql(f"{keys} WHERE t.type = 'table'").all()
    return any(
        child not in metadata.tables and parent in metadata.tables for child, parent in links
    )


def stored_revision(connection: Connection, path: Path) -> str | None:
    """Return the file's revision, or None if it has no tables yet. A newer file is refused."""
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
