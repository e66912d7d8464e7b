"""Each listed run's main figure, seat by seat."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from jackblack_db.core.errors import DamagedError
from jackblack_db.core.runs import Record
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.studies.runs.standings import stored_standings


def with_main_results(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> list[Record]:
    """Add to each row of a list of runs its objective as `measure`, and each seat's `results`.

    `better` says which end of the measure that is. `plans` says how each seat counts and bets,
    in a game that has such things.
    """
    standings, listed = stored_standings(connection, [row["id"] for row in rows]), []
    for row in rows:
        own = standings[row["id"]]
        figures = {
            "measure": own[0].objective if own else None,
            "better": own[0].better if own else None,
            "results": [standing.value for standing in own],
            "plans": _plans(connection, row),
        }
        listed.append({**row, **figures})
    return listed


def main_measure(row: Mapping[str, Any]) -> Measure:
    """Return the measure that a listed run names, without loading a user's game."""
    name = row["measure"]
    if row["game"] in BUILT_IN_GAMES:
        return game_named(row["game"]).objective.named(name)
    return WIN_RATE if name == WIN_RATE.name else Measure(name, "mean", better=row["better"])


def _plans(connection: Connection, row: Mapping[str, Any]) -> list[str]:
    # A damaged run is still listed, so that it can be found and deleted.
    with suppress(DamagedError, TypeError):
        if row["game"] in BUILT_IN_GAMES and (plan_of := game_named(row["game"]).plan_of):
            return list(map(plan_of, find_run(connection, row["id"]).players))
    return []
