"""A run by its objective: each player's figure, and who leads."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Run
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named, game_of
from jackblack_db.stats.intervals import Sums
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.store.queries.filtering import among
from jackblack_db.store.queries.prepared import rows_of_owner
from jackblack_db.store.rows import writer
from jackblack_db.store.schema.families import RUNS
from jackblack_db.store.schema.models import RunStandingRow, TallyRow


class Standing(NamedTuple):
    """A row of `run_standings`."""

    seat: int
    objective: str
    better: str
    value: float | None
    weight: float
    is_leader: bool


class _Figure(NamedTuple):
    value: float | None
    weight: float


def store_tallies(connection: Connection, run: Run) -> None:
    """Count the run's tallies from its hands, and then its standings."""
    writer.store_tally(connection, run.id, game_of(run).report.tally(run))
    store_standings(connection, run)


def store_standings(connection: Connection, run: Run) -> None:
    rows = [standing._asdict() for standing in standings_of(connection, run)]
    writer.store_standings(connection, RUNS, run.id, rows)


def standings_of(
    connection: Connection, run: Run, measure: Measure | None = None
) -> list[Standing]:
    """Work out the standings from the run's rows, by its own objective unless given another's."""
    measure = measure or game_of(run).objective.measure_for(run.players)
    figures = _figures(connection, run, measure)
    best = max((figure.value for figure in figures.values()), key=measure.merit, default=None)
    has_leader = best is not None and (measure != WIN_RATE or best > 0)
    better = "lower" if measure.direction < 0 else "higher"
    return [
        Standing(seat, measure.name, better, value, weight, has_leader and value == best)
        for seat, (value, weight) in figures.items()
    ]


def stored_standings(connection: Connection, run_ids: Iterable[int]) -> dict[int, list[Standing]]:
    """Return each run's standings in seat order. A damaged run may have none."""
    row = RunStandingRow
    query = select(row.__table__).where(among(row.run_id, run_ids)).order_by(row.run_id, row.seat)
    standings = defaultdict(list)
    for run_id, *columns in connection.execute(query):
        standings[run_id].append(Standing(*columns))
    return standings


def stored_measure(game: str, name: str, better: Any) -> Measure:
    """Return the measure that a stored standing names, without loading a user's game."""
    if game in BUILT_IN_GAMES:
        return game_named(game).objective.named(name)
    return WIN_RATE if name == WIN_RATE.name else Measure(name, "mean", better=better)


def _figures(connection: Connection, run: Run, measure: Measure) -> dict[int, _Figure]:
    game, figures = game_of(run), {}
    tallies: list[Any] = rows_of_owner(TallyRow.__table__).rows(connection, run.id).fetchall()
    if measure == WIN_RATE:
        for seat, wins, ties, losses in tallies:
            played = wins + ties + losses
            figures[seat] = _Figure(Sums(wins, played).ratio, played)
    elif measure == game.objective.ratio:
        source = next(source for source in game.report.sources if measure in source.measures)
        for seat, sums in source.totals(connection, run, measure).items():
            figures[seat] = _Figure(sums.ratio, sums.y)
    elif game.objective.derived:
        for seat, tangent in game.objective.derived.in_run(connection, run).items():
            figures[seat] = _Figure(tangent.value, tangent.weight)
    return {seat: figures.get(seat, _Figure(None, 0)) for seat, *_ in tallies}
