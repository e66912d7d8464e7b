"""Each listed run's main figure, seat by seat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypedDict

from sqlalchemy import Connection

from jackblack_db.core.errors import DamagedError
from jackblack_db.core.runs import Record
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named, game_of
from jackblack_db.stats.intervals import Sums
from jackblack_db.stats.measures import OUTCOME_RATES, WIN_RATE, Measure
from jackblack_db.store.queries.history import tallies_of
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.queries.samples import main_figure

_ENDS = {1: "higher", -1: "lower"}


class _MainResults(TypedDict):
    measure: str | None
    better: str | None
    results: list[float | None]
    plans: list[str]


def with_main_results(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> list[Record]:
    """Add to each row of a list of runs its game's main `measure`, and each seat's `results`.

    `better` says which end of the measure that is. `plans` says how each seat counts and bets,
    in a game that has such things.
    """
    tallies = tallies_of(connection, [row["id"] for row in rows])
    return [{**row, **_main_results(connection, row, tallies[row["id"]])} for row in rows]


def main_measure(row: Mapping[str, Any]) -> Measure:
    """Return the measure that a listed run names, without loading a user's game."""
    name = row["measure"]
    if row["game"] in BUILT_IN_GAMES:
        return game_named(row["game"]).report.measures[name]
    return WIN_RATE if name == WIN_RATE.name else Measure(name, "mean", better=row["better"])


def _main_results(
    connection: Connection, row: Mapping[str, Any], tally: Sequence[Mapping[str, Any]]
) -> _MainResults:
    # A damaged run has no results, but is still listed, so that it can be found and deleted.
    with suppress(DamagedError, TypeError):
        is_built_in = row["game"] in BUILT_IN_GAMES
        game = game_named(row["game"]) if is_built_in else game_of(find_run(connection, row["id"]))
        source, measure = main_figure(game.report.sources)
        if measure in OUTCOME_RATES:
            results = [Sums(seat[measure.numerator], seat["played"]).ratio for seat in tally]
        else:
            values = source.values(connection, find_run(connection, row["id"]), [measure])
            results = [values.get(seat["seat"], {}).get(measure.name) for seat in tally]
        plans = []
        if game.plan_of:
            plans = list(map(game.plan_of, find_run(connection, row["id"]).players))
        return {
            "measure": measure.name,
            "better": _ENDS.get(measure.direction),
            "results": results,
            "plans": plans,
        }
    return {"measure": None, "better": None, "results": [], "plans": []}
