"""The list of runs, with each one's main figure seat by seat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import starmap, zip_longest
from typing import Any, NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.errors import DamagedError
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.notebooks import data_frame
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named
from jackblack_db.output.result import Result
from jackblack_db.output.tables import Row, columns_that_fit
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import LISTED, list_runs, results_of
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.schema.families import RUNS
from jackblack_db.studies.listing import check_limit, rule_columns, table_of
from jackblack_db.studies.references import check_filter
from jackblack_db.studies.runs.standings import stored_measure, stored_standings
from jackblack_db.studies.showings import strategy_text

_COLUMNS = (
    "id", "created_at", "game", "label", "tags", "deck",
    "players", "trials", "rounds", "leader", "result",
)  # fmt: skip
_DROPPED_IN_ORDER = ("deck", "rounds", "leader", "created_at", "tags")
_MOST_PLAYERS_NAMED = 10


class _ListedRuns(NamedTuple):
    rows: list[Record]
    more: int


class RunList(_ListedRuns, Result):
    """The runs that are listed, and how many `more` the limit left out.

    A row's `strategies` and `results` are in seat order, and leave out a dealer. `results` holds
    the values of the game's main `measure`.
    """

    @property
    def columns(self) -> tuple[str, ...]:
        return LISTED

    def records(self) -> list[Record]:
        return self.rows

    def page(self) -> Page:
        rows, columns, _ = run_table(self.rows, None)
        return Page("Runs", sections=[table_of("", rows, columns)])

    def to_pandas(self) -> Any:
        """A row for each run and player, with the columns of `results` and one for each rule."""
        by_seat = {
            "players": "name",
            "strategies": "strategy",
            "plans": "plan",
            "results": "result",
            "strategy_hashes": "strategy_hash",
            "lows": "low",
            "highs": "high",
        }
        rows = []
        for run in self.rows:
            shared = {key: value for key, value in run.items() if key not in by_seat}
            for seat, own in enumerate(zip_longest(*(run[key] for key in by_seat)), 1):
                row = shared | {"seat": seat, **dict(zip(by_seat.values(), own, strict=True))}
                row |= {"objective": run["measure"], "value": row["result"]}
                rows.append(row | rule_columns(run["rules"], taken=row))
        frame = data_frame(rows, [name for name in LISTED if name not in by_seat])
        return frame.astype({"created_at": "datetime64[s]"})

    def __repr__(self) -> str:
        more = f", and {self.more:,} beyond the limit" if self.more else ""
        return f"<RunList: {counted(len(self.rows), 'run')}{more}>"


def runs(
    database: Database,
    wanted: RunFilter = EVERY_RUN,
    *,
    sort: str | None = None,
    descending: bool = False,
    limit: int | None = None,
) -> RunList:
    """A row for each run that passes the filter, newest first unless `sort` names a column."""
    check_limit(limit)
    with database.reading() as connection:
        check_filter(connection, wanted)
        rows, more = list_runs(connection, wanted, sort or "id", descending or not sort, limit)
        return RunList(_with_main_results(connection, rows), more)


def _with_main_results(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> list[Record]:
    """Add to each row of a list of runs its objective as `measure`, and each seat's `results`.

    `better` says which end of the measure that is. `plans` says how each seat counts and bets,
    in a game that has such things.
    """
    standings, listed = stored_standings(connection, [row["id"] for row in rows]), []
    rules = {row["id"]: row["rules"] for row in results_of(connection, RUNS, standings)}
    for row in rows:
        own = standings[row["id"]]
        figures = {
            "measure": own[0].objective if own else None,
            "better": own[0].better if own else None,
            "results": [standing.value for standing in own],
            "lows": [standing.low for standing in own],
            "highs": [standing.high for standing in own],
            "strategy_hashes": [standing.strategy_hash for standing in own],
            "rules": rules.get(row["id"]),
            "plans": _plans(connection, row),
        }
        listed.append({**row, **figures})
    return listed


def _plans(connection: Connection, row: Mapping[str, Any]) -> list[str]:
    # A damaged run is still listed, so that it can be found and deleted.
    with suppress(DamagedError, TypeError):
        if row["game"] in BUILT_IN_GAMES and (plan_of := game_named(row["game"]).plan_of):
            return list(map(plan_of, find_run(connection, row["id"]).players))
    return []


def run_table(rows: Sequence[Row], width: int | None) -> tuple[list[Record], list[str], list[str]]:
    """Return the rows, the columns to show, and the columns for which `width` has no room."""
    shown = [{**row, "players": _players_cell(row), "result": _result_cell(row)} for row in rows]
    if width is None:
        return shown, list(_COLUMNS), []
    filled = [name for name in _COLUMNS if not rows or any(row[name] for row in shown)]
    spare = [name for name in _DROPPED_IN_ORDER if name in filled]
    columns = columns_that_fit(shown, filled, spare, width)
    return shown, columns, [name for name in filled if name not in columns]


def _players_cell(row: Row) -> list[str] | str:
    if len(row["players"]) > _MOST_PLAYERS_NAMED:
        return f"{len(row['players'])} players"
    columns = (row[key] for key in ("players", "strategies", "strategy_hashes", "plans"))
    return list(starmap(_seat_text, zip_longest(*columns)))


def _seat_text(name: str, strategy: str | None, hashed: str | None, plan: str | None) -> str:
    text = f"{name}={strategy_text(strategy, hashed)}" if strategy else name
    return f"{text} ({plan})" if plan else text


def _result_cell(row: Row) -> str | None:
    """Name who did best by the game's main figure, or give its range if no end is better."""
    seats = zip(row["players"], row["results"], strict=False)
    if not (values := {name: value for name, value in seats if value is not None}):
        return None
    measure = stored_measure(row["game"], row["measure"], row["better"])
    label = measure.label.removeprefix("average ")
    lowest, highest = min(values.values()), max(values.values())
    if not measure.direction:
        return f"{label} {measure.shown(lowest)} to {measure.shown(highest)}"
    best = max(values.values(), key=measure.merit)
    names = [name for name, value in values.items() if value == best]
    who = f"{len(names)} players" if len(names) > 1 else names[0]
    return f"{who}: {label} {measure.shown(best)}"
