"""The figures of a report on War, as SQL over the stored rows."""

from collections.abc import Iterator

from sqlalchemy import Connection, Subquery, and_, case, func, select

from jackblack_db.core.runs import Record, Run
from jackblack_db.stats.measures import OUTCOME_RATES, Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import (
    count_where,
    for_every_seat,
    outcome_counts,
    quantiles_by_subject,
)
from jackblack_db.store.queries.samples import Source
from jackblack_db.store.schema.game_models import WarDrawRow, WarRow
from jackblack_db.store.schema.models import HandRow, PlayerRow, Query, TrialRow

_LAST_ROUND = TrialRow.first_round + TrialRow.round_count - 1
FINISHED = TrialRow.ending == "winner"
_WARS = select(func.count()).where(
    WarRow.run_id == TrialRow.run_id, WarRow.round_no.between(TrialRow.first_round, _LAST_ROUND)
)
# Whoever holds cards after the last turn wins or ties.
_OUTCOME = case((func.coalesce(HandRow.total, 0) == 0, "loss"), (FINISHED, "win"), else_="tie")


def _games(run: Run) -> Query:
    return select(TrialRow.trial_no).where(TrialRow.run_id == run.id)


def _games_by_seat(run: Run) -> Query:
    """Select each game and seat, joined to the seat's hand in the last turn if it had one."""
    last_hand = and_(
        HandRow.run_id == run.id, HandRow.round_no == _LAST_ROUND, HandRow.seat == PlayerRow.seat
    )
    seats = _games(run).add_columns(PlayerRow.seat)
    return seats.join_from(TrialRow, PlayerRow, PlayerRow.run_id == run.id).outerjoin(
        HandRow, last_hand
    )


SOURCES = (
    Source(_games_by_seat, {"played": func.count(), **outcome_counts(_OUTCOME)}, OUTCOME_RATES),
    Source(
        _games,
        {
            "games": func.count(),
            "finished": count_where(FINISHED),
            "turns": func.total(TrialRow.round_count).filter(FINISHED),
            "longest": func.max(TrialRow.round_count).filter(FINISHED),
            "wars": func.total(_WARS.scalar_subquery()).filter(FINISHED),
            "cycles": count_where(TrialRow.ending == "cycle"),
            "cut_short": count_where(TrialRow.ending == "turn-limit"),
        },
        [
            Measure("games", "count", "games"),
            Measure("finished_games", "count", "finished"),
            Measure(
                "average_turns_in_finished_games",
                "mean",
                "turns",
                "finished",
                "Average turns in a finished game",
            ),
            Measure(
                "longest_finished_game",
                "count",
                "longest",
                sentence="Turns in the longest finished game",
            ),
            Measure(
                "average_wars_in_finished_games",
                "mean",
                "wars",
                "finished",
                "Average wars in a finished game",
            ),
            Measure("cycle_rate", "rate", "cycles", "games", "Games that ended in a cycle"),
            Measure(
                "turn_limit_rate", "rate", "cut_short", "games", "Games that reached the turn limit"
            ),
        ],
    ),
)

LENGTH_PERCENTILES = {
    percent: Measure(
        f"turns_in_finished_games_p{percent}",
        "count",
        title=f"turns that {percent}% of finished games end within",
    )
    for percent in (10, 25, 50, 75, 90)
}


def tally(run: Run) -> Query:
    """Count each player's games. The usual tally counts hands, which here would be turns."""
    results = game_results(run).c
    counts = select(results.seat, *outcome_counts(results.outcome).values())
    return for_every_seat(run.id, counts.group_by(results.seat))


def length_percentiles(connection: Connection, run: Run) -> dict[str, int | None]:
    """Return the fewest turns within which each percentage of the finished games ended."""
    percents = tuple(LENGTH_PERCENTILES)
    lengths = select(TrialRow.run_id.label("subject"), TrialRow.round_count.label("value"))
    finished = lengths.where(TrialRow.run_id == run.id, FINISHED).subquery()
    turns = quantiles_by_subject(connection, finished, percents).get(run.id, [None] * len(percents))
    return {m.name: found for m, found in zip(LENGTH_PERCENTILES.values(), turns, strict=True)}


def stopped_games(connection: Connection, run: Run) -> int:
    stopped = select(func.count()).where(TrialRow.run_id == run.id, TrialRow.ending == "stopped")
    return connection.execute(stopped).scalar_one()


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    """Yield the usual records, with each turn's number of wars and how each card was laid."""
    laid = rounds.own_rows(connection, WarDrawRow, run, span)
    wars = rounds.own_rows(connection, WarRow, run, span)
    for turn in rounds.round_records(connection, run, span):
        cards = (card for hand in turn["hands"] for card in hand["cards"])
        for card, row in rounds.paired(run, cards, next(laid)):
            card.update(war_no=row["war_no"], face_up=bool(row["face_up"]))
        yield turn | {"wars": len(next(wars))}


def game_results(run: Run) -> Subquery:
    """Select the `outcome` of each game for each seat."""
    return _games_by_seat(run).add_columns(_OUTCOME.label("outcome")).subquery()
