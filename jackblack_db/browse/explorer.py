"""Datasette, set up for this schema: our own pages, descriptions, saved queries and links."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from datasette import hookimpl
from datasette.app import Datasette
from datasette.plugins import pm
from datasette.utils import escape_sqlite
from datasette.utils.asgi import BadRequest, Response
from markupsafe import Markup

from jackblack_db.browse import site
from jackblack_db.browse.filters import compared_values, misreading
from jackblack_db.core.errors import InputError, NotFoundError, TrackerError
from jackblack_db.core.runs import Record
from jackblack_db.store.file.database import Database
from jackblack_db.store.schema.catalogue import Catalogue, load_catalogue

# Datasette's defaults suit small tables, and these have millions of rows.
_SETTINGS = {"sql_time_limit_ms": 30_000, "facet_time_limit_ms": 30_000, "suggest_facets": False}
# Datasette has no dark theme, so its own is turned inside out, with the hues kept.
_DARK_MODE = """@media (prefers-color-scheme: dark) {
  html { background: #fff; filter: invert(0.92) hue-rotate(180deg); }
}"""
_HANDS = "hands"
_VIEWS_OF_A_RUN = {
    "results": "player_results",
    "rounds": "rounds",
    "hands": _HANDS,
    "cards": "draw_details",
}
# Each of these columns links to a view, filtered by the listed keys of the cell's own row.
_LINKS = {
    "run_id": ("run_summary", ("run_id",)),
    "trial_no": ("rounds", ("run_id", "trial_no")),
    "round_no": (_HANDS, ("run_id", "round_no")),
    "card_count": ("draw_details", ("run_id", "round_no", "seat")),
    "hand_no": ("draw_details", ("run_id", "round_no", "seat")),
}
_LINK = Markup('<a href="{}">{}</a>')

View = Callable[[Any], Awaitable[Any]]


class _Plugin:
    """Adds our pages, checks filters, and links rows, since Datasette follows no composite key."""

    def __init__(self, database: Database, drawing: Executor) -> None:
        self.datasette: Any = None
        self._database, self._drawing = database, drawing
        self._games: dict[int, str] = {}
        # Datasette takes every plugin for a module, with a name of its own.
        self.__name__ = f"{__name__}.{id(self)}"

    @hookimpl  # type: ignore[untyped-decorator]
    def register_routes(self, datasette: Any) -> list[tuple[str, View]]:
        if datasette is not self.datasette:
            return []
        database = self._database

        def front(request: Any) -> Any:
            asked = {name: request.args[name] for name in request.args}
            return Response.html(site.front_html(database, asked))

        def report(request: Any) -> Any:
            reference = unquote(request.url_vars["study"])
            return Response.html(site.study_html(database, reference, request.args.get("from")))

        def compare(request: Any) -> Any:
            return Response.html(site.comparison_html(database, request.args.getlist("of")))

        def ticked(request: Any) -> Any:
            return Response.redirect(site.oldest_first(database, request.args.getlist("of")))

        def history(request: Any) -> Any:
            name = unquote(request.url_vars.get("name") or "") or request.args.get("of") or ""
            return Response.html(site.history_html(database, name, request.args.get("game")))

        routes = {
            r"^/$": front,
            r"^/report/(?P<study>.*)$": report,
            r"^/compare$": compare,
            r"^/ticked$": ticked,
            r"^/history(?:/(?P<name>.*))?$": history,
            r"^/dark\.css$": lambda _: Response(_DARK_MODE, content_type="text/css"),
        }
        return [(pattern, self._view(draw)) for pattern, draw in routes.items()]

    def _view(self, draw: Callable[[Any], Any]) -> View:
        def explained(request: Any) -> Any:
            try:
                return draw(request)
            except NotFoundError as error:
                return Response.html(site.error_html("Not found", str(error)), status=404)
            except TrackerError as error:
                status = 400 if isinstance(error, InputError) else 500
                return Response.html(site.error_html("That cannot be shown", str(error)), status)

        async def view(request: Any) -> Any:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._drawing, explained, request)

        return view

    @hookimpl  # type: ignore[untyped-decorator]
    async def filters_from_request(
        self, request: Any, database: str, table: str, datasette: Any
    ) -> None:
        """Refuse a filter that SQLite would answer with the wrong rows."""
        if datasette is not self.datasette:
            return
        file = datasette.get_database(database)
        columns = await file.table_columns(table)
        filters = list(compared_values(request.args))
        objectives = []
        if table == "results" and filters:
            objectives = [v for c, o, v in filters if c == "objective" and o in ("", "exact")]
            if not objectives:
                stored = await file.execute(
                    "SELECT DISTINCT objective FROM results WHERE value NOTNULL"
                )
                objectives = [row[0] for row in stored.rows]
        for column, operator, value in filters:
            if column in columns:
                name, source = escape_sqlite(column), escape_sqlite(table)
                found = await file.execute(
                    f"SELECT {name} FROM {source} WHERE {name} NOTNULL LIMIT 1"
                )
                sample = found.rows[0][0] if found.rows else None
                if why := misreading(column, sample, operator, value, objectives):
                    raise BadRequest(why)

    @hookimpl  # type: ignore[untyped-decorator]
    def render_cell(
        self, row: Any, value: Any, column: str, table: str | None, datasette: Any
    ) -> Markup | Awaitable[Markup] | None:
        if datasette is not self.datasette or not isinstance(value, int):
            return None
        if column == "id" and table in ("results", "study_results") and "kind" in row.keys():  # noqa: SIM118
            return _LINK.format(f"/report/{row['kind']}:{value}", value)
        if (table, column) in (("runs", "id"), ("run_summary", "run_id")):
            return self._links_of_run(value)
        target, keys = _LINKS.get(column, ("", ()))
        if target and set(keys) <= set(row.keys()):
            return self._link(value, target, {key: _cell_value(row[key]) for key in keys})
        return None

    async def _links_of_run(self, run_id: int) -> Markup:
        links = [_LINK.format(f"/report/run:{run_id}", "report")]
        for text, view in _VIEWS_OF_A_RUN.items():
            links.append(await self._link(text, view, {"run_id": run_id}))
        return Markup("{}: {}").format(run_id, Markup(", ").join(links))

    async def _link(self, text: object, view: str, keys: Record) -> Markup:
        if view == _HANDS:
            view = site.view_of_hands(await self._game_of(keys["run_id"]))
        return _LINK.format(site.rows_address(view, **keys), text)

    async def _game_of(self, run_id: int) -> str:
        """An id is never used again, so its game can be remembered."""
        if run_id not in self._games:
            file = self.datasette.get_database(site.DATABASE)
            found = await file.execute("SELECT game FROM runs WHERE id = ?", [run_id])
            self._games[run_id] = found.single_value() if found.rows else ""
        return self._games[run_id]


@contextmanager
def explorer(database: Database, path: Path) -> Iterator[Any]:
    """Provide the ASGI application that browses a database, whose file Datasette has at `path`."""
    # Where it finds Rich, Datasette prints a traceback for every mistake that its page explains.
    pm.get_plugin("datasette.handle_exception").rich = None
    datasette = Datasette([str(path)], metadata=_metadata(), settings=_SETTINGS)
    # Pages are drawn one at a time, since Matplotlib's settings are shared by all threads.
    with ThreadPoolExecutor(1) as drawing:
        pm.register(plugin := _Plugin(database, drawing))
        plugin.datasette = datasette
        try:
            yield datasette.app()
        finally:
            pm.unregister(plugin)


def _cell_value(value: Any) -> Any:
    """Return the plain value, since Datasette turns a foreign key into a value and a label."""
    return value["value"] if isinstance(value, dict) else value


def _metadata() -> Record:
    catalogue = load_catalogue()
    tables: Record = {
        name: {
            "description": _without_backticks(description),
            "columns": _column_descriptions(catalogue, name),
        }
        for name, description in (catalogue.tables | catalogue.views).items()
    }
    for name in ("alembic_version", "sqlite_sequence"):
        tables[name] = {"hidden": True}
    queries = {
        name: {"title": q["title"], "description": q["description"], "sql": q["sql_for_run"]}
        for name, q in catalogue.queries.items()
    }
    start = Markup("Start at {}, which has every player's figure, or go back to {}.").format(
        _LINK.format(f"/{site.DATABASE}/results", "results"), _LINK.format("/", "the studies")
    )
    about = {"description_html": start, "tables": tables, "queries": queries}
    databases = {site.DATABASE: about}
    return {"title": "jackblack-db", "extra_css_urls": ["/dark.css"], "databases": databases}


def _column_descriptions(catalogue: Catalogue, table: str) -> dict[str, str]:
    return {
        column: _without_backticks(text)
        for column, text in catalogue.columns.get(table, {}).items()
    }


def _without_backticks(markdown: str) -> str:
    return markdown.replace("`", "")
