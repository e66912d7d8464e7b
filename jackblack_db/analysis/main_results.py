"""Each listed run's main figure, seat by seat."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from jackblack_db.core.errors import DamagedError
from jackblack_db.core.intervals import Sums
from jackblack_db.core.measures import OUTCOME_RATES
from jackblack_db.core.runs import Record
from jackblack_db.engine.registry import GAME_NAMES, game_named
from jackblack_db.store.queries.history import tallies_of
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.queries.samples import main_figure


def with_main_results(connection: Connection, rows: Sequence[Record]) -> list[Record]:
    tallies = tallies_of(connection, [row["id"] for row in rows])
    return [row | _main_results(connection, row, tallies[row["id"]]) for row in rows]


def _main_results(connection: Connection, row: Record, tally: Sequence[Record]) -> Record:
    """A damaged run has none, but it is still listed, so that it can be found and deleted."""
    if row["game"] in GAME_NAMES:
        source, measure = main_figure(game_named(row["game"]).sources)
        with suppress(DamagedError, TypeError):
            if measure in OUTCOME_RATES:
                results = [Sums(seat[measure.numerator], seat["played"]).ratio for seat in tally]
            else:
                values = source.values(connection, find_run(connection, row["id"]), [measure])
                results = [values.get(seat["seat"], {}).get(measure.name) for seat in tally]
            return {"measure": measure.name, "results": results}
    return {"measure": None, "results": []}
