"""Datasette, set up for this schema: its descriptions, saved queries and links."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from datasette import hookimpl
from datasette.app import Datasette
from datasette.plugins import pm
from datasette.utils import escape_sqlite
from datasette.utils.asgi import BadRequest
from markupsafe import Markup

from jackblack_db.core.runs import Record
from jackblack_db.core.text import quoted
from jackblack_db.store.queries.conditions import is_number
from jackblack_db.store.schema.catalogue import Catalogue, load_catalogue

# Datasette's defaults suit small tables, and these have millions of rows.
_SETTINGS = {"sql_time_limit_ms": 30_000, "facet_time_limit_ms": 30_000, "suggest_facets": False}
_COMPARISONS = ("", "exact", "not", "lt", "lte", "gt", "gte")
_VIEWS_OF_A_RUN = {
    "results": "player_results",
    "rounds": "rounds",
    "hands": "hand_details",
    "cards": "draw_details",
}
# Each of these columns links to a view, filtered by the listed keys of the cell's own row.
_LINKS = {
    "run_id": ("run_summary", ("run_id",)),
    "trial_no": ("rounds", ("run_id", "trial_no")),
    "round_no": ("hand_details", ("run_id", "round_no")),
    "card_count": ("draw_details", ("run_id", "round_no", "seat")),
}


class _Plugin:
    """Checks filters, and adds links: Datasette follows no composite key, and none from a view."""

    def __init__(self, datasette: Datasette) -> None:
        self.datasette = datasette
        # Datasette takes every plugin for a module, with a name of its own.
        self.__name__ = f"{__name__}.{id(self)}"

    @hookimpl  # type: ignore[untyped-decorator]
    async def filters_from_request(
        self, request: Any, database: str, table: str, datasette: Any
    ) -> None:
        """Refuse to compare a number with text, since SQLite puts every number below any text."""
        if datasette is not self.datasette:
            return
        file = datasette.get_database(database)
        columns = await file.table_columns(table)
        for column, value in _compared_texts(request.args):
            if column in columns:
                name, source = escape_sqlite(column), escape_sqlite(table)
                found = await file.execute(
                    f"SELECT {name} FROM {source} WHERE {name} NOTNULL LIMIT 1"
                )
                if found.rows and isinstance(found.rows[0][0], int | float):
                    raise BadRequest(
                        f"{column} holds numbers, and {quoted(value)} is not one. "
                        "Write a plain number, such as 0.45 for 45% or 1000 for 1,000."
                    )

    @hookimpl  # type: ignore[untyped-decorator]
    def render_cell(
        self, row: Any, value: Any, column: str, table: str | None, database: str, datasette: Any
    ) -> Markup | None:
        if datasette is not self.datasette or not isinstance(value, int):
            return None

        def link(text: object, target: str, keys: dict[str, object]) -> Markup:
            address = f"{datasette.urls.table(database, target)}?{urlencode(keys)}"
            return Markup('<a href="{}">{}</a>').format(address, text)

        if (table, column) in (("runs", "id"), ("run_summary", "run_id")):
            parts = (link(text, name, {"run_id": value}) for text, name in _VIEWS_OF_A_RUN.items())
            return Markup("{}: {}").format(value, Markup(", ").join(parts))
        target, keys = _LINKS.get(column, ("", ()))
        if target and set(keys) <= set(row.keys()):
            return link(value, target, {key: _cell_value(row[key]) for key in keys})
        return None


@contextmanager
def explorer(path: Path) -> Iterator[Any]:
    """Provide the ASGI application that browses a database file."""
    # Where it finds Rich, Datasette prints a traceback for every mistake that its page explains.
    pm.get_plugin("datasette.handle_exception").rich = None
    datasette = Datasette([str(path)], metadata=_metadata(path.stem), settings=_SETTINGS)
    pm.register(plugin := _Plugin(datasette))
    try:
        yield datasette.app()
    finally:
        pm.unregister(plugin)


def _compared_texts(arguments: Any) -> Iterator[tuple[str, str]]:
    """Yield the column and value of each filter, such as `seat__lt=2`, whose value is no number."""
    for key in arguments:
        column, _, operator = key.partition("__")
        if operator in _COMPARISONS:
            texts = (text for text in arguments.getlist(key) if text and not is_number(text))
            yield from ((column, text) for text in texts)


def _cell_value(value: Any) -> Any:
    """Return the plain value, since Datasette turns a foreign key into a value and a label."""
    return value["value"] if isinstance(value, dict) else value


def _metadata(database: str) -> Record:
    catalogue = load_catalogue()
    tables: Record = {
        name: {
            "description": _without_backticks(description),
            "columns": _column_descriptions(catalogue, name),
        }
        for name, description in (catalogue.tables | catalogue.views).items()
    }
    tables["alembic_version"] = tables["sqlite_sequence"] = {"hidden": True}
    queries = {
        name: {"title": q["title"], "description": q["description"], "sql": q["sql_for_run"]}
        for name, q in catalogue.queries.items()
    }
    start = Markup('Start at <a href="/{}/run_summary">run_summary</a>, which has a row a run.')
    about = {"description_html": start.format(database), "tables": tables, "queries": queries}
    return {"title": "jackblack-db", "databases": {database: about}}


def _column_descriptions(catalogue: Catalogue, table: str) -> dict[str, str]:
    return {
        column: _without_backticks(text)
        for column, text in catalogue.columns.get(table, {}).items()
    }


def _without_backticks(markdown: str) -> str:
    return markdown.replace("`", "")
