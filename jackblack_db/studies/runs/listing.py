"""The list of runs as people read it."""

from collections.abc import Sequence
from itertools import starmap, zip_longest

from jackblack_db.core.runs import Record
from jackblack_db.output.tables import Row, columns_that_fit
from jackblack_db.studies.runs.main_results import main_measure

_COLUMNS = (
    "id", "created_at", "game", "label", "tags", "deck",
    "players", "trials", "rounds", "leader", "result",
)  # fmt: skip
_DROPPED_IN_ORDER = ("deck", "rounds", "leader", "created_at", "tags")
_MOST_PLAYERS_NAMED = 10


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
    return list(starmap(_seat_text, zip_longest(row["players"], row["strategies"], row["plans"])))


def _seat_text(name: str, strategy: object, plan: str | None) -> str:
    text = f"{name}={strategy}" if strategy else name
    return f"{text} ({plan})" if plan else text


def _result_cell(row: Row) -> str | None:
    """Name who did best by the game's main figure, or give its range if no end is better."""
    seats = zip(row["players"], row["results"], strict=False)
    if not (values := {name: value for name, value in seats if value is not None}):
        return None
    measure = main_measure(row)
    label = measure.label.removeprefix("average ")
    lowest, highest = min(values.values()), max(values.values())
    if not measure.direction:
        return f"{label} {measure.shown(lowest)} to {measure.shown(highest)}"
    best = max(values.values(), key=measure.merit)
    names = [name for name, value in values.items() if value == best]
    who = f"{len(names)} players" if len(names) > 1 else names[0]
    return f"{who}: {label} {measure.shown(best)}"
