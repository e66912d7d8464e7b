"""The schema described for people, with example queries."""

import tomllib
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from jackblack_db.core.installation import shipped_folder
from jackblack_db.store.schema.families import metadata


class ExampleQuery(TypedDict):
    """A query from the manual.

    `sql` is about the latest run that the query suits. `sql_for_run` takes the parameter `run`
    instead, which is an id, a label, or empty for the latest.
    """

    title: str
    description: str
    sql: str
    sql_for_run: str


class Catalogue(NamedTuple):
    """Descriptions in Markdown of the tables, columns and views, and example queries, by name."""

    tables: dict[str, str]
    columns: dict[str, dict[str, str]]
    views: dict[str, str]
    queries: dict[str, ExampleQuery]


def load_catalogue() -> Catalogue:
    tables = metadata.tables
    written = tomllib.loads((shipped_folder("data") / "catalogue.toml").read_text("utf-8"))
    return Catalogue(
        tables={name: table.info["doc"] for name, table in tables.items()},
        columns={name: {c.name: c.doc or "" for c in table.c} for name, table in tables.items()},
        views=written["views"],
        queries={name: _query(**query) for name, query in written["queries"].items()},
    )


def _query(title: str, sql: str, games: Sequence[str] = ()) -> ExampleQuery:
    latest = "SELECT max(id) FROM runs"
    named = "SELECT id FROM runs WHERE :run IN (CAST(id AS TEXT), label)"
    if games:
        suits = f"game IN ({', '.join(map(repr, games))})"
        latest += f" WHERE {suits}"
        named += f" AND {suits}"
    chosen = f"(CASE WHEN :run IN ('', 'latest') THEN ({latest})\n    ELSE ({named}) END)"
    description = f"Suits {', '.join(games) or 'every game'}."
    if ":run" in sql:
        description += " Give a run's id or label, or nothing for the latest run that it suits."
    if ":run" in sql and games:
        description += " A run of another game gives no rows."
    return {
        "title": f"{title} ({', '.join(games)})" if games else title,
        "description": description,
        "sql": sql.replace(":run", f"({latest})"),
        "sql_for_run": sql.replace(":run", chosen),
    }
