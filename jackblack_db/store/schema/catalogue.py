"""The schema described for people, with example queries."""

import tomllib
from collections.abc import Sequence
from typing import NamedTuple

from jackblack_db.core.installation import shipped_folder
from jackblack_db.store.schema.families import metadata


class Catalogue(NamedTuple):
    """Descriptions in Markdown, by name.

    A query has a `title`, a `description` and its `sql`, which is about the latest run that it
    suits. `sql_for_run` is the same with the parameter `run`: an id, a label, or nothing.
    """

    tables: dict[str, str]
    columns: dict[str, dict[str, str]]
    views: dict[str, str]
    queries: dict[str, dict[str, str]]


def load_catalogue() -> Catalogue:
    tables = metadata.tables
    written = tomllib.loads((shipped_folder("data") / "catalogue.toml").read_text("utf-8"))
    return Catalogue(
        tables={name: table.info["doc"] for name, table in tables.items()},
        columns={name: {c.name: c.doc or "" for c in table.c} for name, table in tables.items()},
        views=written["views"],
        queries={name: _query(**query) for name, query in written["queries"].items()},
    )


def _query(title: str, sql: str, games: Sequence[str] = ()) -> dict[str, str]:
    suits = f"game IN ({', '.join(map(repr, games))})" if games else ""
    latest = f"(SELECT max(id) FROM runs{f' WHERE {suits}' if games else ''})"
    is_named = ":run IN (CAST(id AS TEXT), label)"
    named = f"(SELECT id FROM runs WHERE {is_named}{f' AND {suits}' if games else ''})"
    chosen = f"(CASE WHEN :run IN ('', 'latest') THEN {latest}\n    ELSE {named} END)"
    description = f"Suits {', '.join(games) or 'every game'}."
    if ":run" in sql:
        description += " Give a run's id or label, or nothing for the latest run that it suits."
    if ":run" in sql and games:
        description += " A run of another game gives no rows."
    return {
        "title": f"{title} ({', '.join(games)})" if games else title,
        "description": description,
        "sql": sql.replace(":run", latest),
        "sql_for_run": sql.replace(":run", chosen),
    }
