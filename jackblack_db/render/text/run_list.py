"""The list of runs as people read it."""

from collections.abc import Sequence
from itertools import zip_longest

from jackblack_db.analysis.main_results import main_measure
from jackblack_db.core.runs import Record
from jackblack_db.render.text.tables import columns_that_fit

_COLUMNS = (
    *("id", "created_at", "game", "label", "tags", "deck"),
    *("players", "trials", "rounds", "leader", "result"),
)
_FIRST_TO_GO = ("deck", "rounds", "leader", "created_at", "tags")
_MOST_PLAYERS_NAMED = 10


def run_table(
    rows: Sequence[Record], width: int | None
) -> tuple[list[Record], list[str], list[str]]:
    """The rows, the columns to show, and those for which `width` has no room."""
    shown = [row | {"players": _players(row), "result": _result(row)} for row in rows]
    if width is None:
        return shown, list(_COLUMNS), []
    filled = [name for name in _COLUMNS if not rows or any(row[name] for row in shown)]
    spare = [name for name in _FIRST_TO_GO if name in filled]
    columns = columns_that_fit(shown, filled, spare, width)
    return shown, columns, [name for name in filled if name not in columns]


def _players(row: Record) -> list[str] | str:
    if len(row["players"]) > _MOST_PLAYERS_NAMED:
        return f"{len(row['players'])} players"
    seats = zip_longest(row["players"], row["strategies"])
    return [f"{name}={strategy}" if strategy else name for name, strategy in seats]


def _result(row: Record) -> str | None:
    """The game's main figure, for whoever did best by it, or else its range."""
    seats = zip(row["players"], row["results"], strict=False)
    if not (values := {name: value for name, value in seats if value is not None}):
        return None
    measure = main_measure(row["game"], row["measure"])
    label = measure.label.removeprefix("average ")
    lowest, highest = min(values.values()), max(values.values())
    if not measure.direction:
        return f"{label} {measure.shown(lowest)} to {measure.shown(highest)}"
    best = highest if measure.direction > 0 else lowest
    names = [name for name, value in values.items() if value == best]
    who = f"{len(names)} players" if names[1:] else names[0]
    return f"{who}: {label} {measure.shown(best)}"
