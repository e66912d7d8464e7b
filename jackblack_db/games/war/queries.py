"""The figures of a report on War."""

from collections.abc import Iterator

from sqlalchemy import Connection, Subquery, and_, case, func, literal, select

from jackblack_db.core.runs import Record, Run
from jackblack_db.games.protocol import Summary
from jackblack_db.store import rounds
from jackblack_db.store.aggregates import Query, for_every_seat, outcome_counts, record, records
from jackblack_db.store.game_models import WarDrawRow, WarRow
from jackblack_db.store.models import HandRow, PlayerRow, TrialRow
from jackblack_db.store.samples import WHOLE_TABLE, Sample, rates_of_outcomes

_LAST_ROUND = TrialRow.first_round + TrialRow.round_count - 1
_RATIOS = {
    "average_turns_in_finished_games": ("turns", "finished"),
    "average_wars_in_finished_games": ("wars", "finished"),
    "cycle_rate": ("cycles", "games"),
    "turn_limit_rate": ("cut_short", "games"),
}


def tally(run: Run) -> Query:
    """Games, not turns."""
    results = game_results(run).c
    counts = select(results.seat, *outcome_counts(results.outcome)).group_by(results.seat)
    return for_every_seat(run.id, counts)


def summarise(connection: Connection, run: Run) -> Summary:
    games = _games(run).subquery().c
    ratios = [(func.total(games[x]) / func.sum(games[y])).label(n) for n, (x, y) in _RATIOS.items()]
    longest = func.max(games.turns).filter(games.finished == 1).label("longest_finished_game")
    analysis = record(connection, select(func.count().label("games"), longest, *ratios))
    return Summary(records(connection, tally(run)), analysis)


def samples(run: Run) -> list[Sample]:
    return [rates_of_outcomes(game_results(run)), Sample(_games(run), _RATIOS)]


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    laid = rounds.own_rows(connection, WarDrawRow, run, span)
    wars = rounds.own_rows(connection, WarRow, run, span)
    for turn in rounds.round_records(connection, run, span):
        cards = (card for hand in turn["hands"] for card in hand["cards"])
        for card, row in rounds.paired(run, cards, next(laid)):
            card.update(war_no=row["war_no"], face_up=bool(row["face_up"]))
        yield turn | {"wars": len(next(wars))}


def game_results(run: Run) -> Subquery:
    """Each player's outcome in each game: whoever holds cards after the last turn wins or ties."""
    outcome = case(
        (func.coalesce(HandRow.total, 0) == 0, "loss"),
        (TrialRow.ending == "winner", "win"),
        else_="tie",
    )
    last_hand = and_(
        HandRow.run_id == run.id, HandRow.round_no == _LAST_ROUND, HandRow.seat == PlayerRow.seat
    )
    return (
        select(TrialRow.trial_no, PlayerRow.seat, outcome.label("outcome"))
        .join_from(TrialRow, PlayerRow, PlayerRow.run_id == TrialRow.run_id)
        .outerjoin(HandRow, last_hand)
        .where(TrialRow.run_id == run.id)
        .subquery()
    )


def _games(run: Run) -> Query:
    """A row a game. Turns and wars are counted only in games that someone won."""
    finished, cycles, cut_short = (
        case((TrialRow.ending == ending, 1), else_=0)
        for ending in ("winner", "cycle", "turn-limit")
    )
    wars = select(func.count()).where(
        WarRow.run_id == run.id, WarRow.round_no.between(TrialRow.first_round, _LAST_ROUND)
    )
    return select(
        literal(WHOLE_TABLE).label("subject"),
        TrialRow.trial_no,
        literal(1).label("games"),
        finished.label("finished"),
        cycles.label("cycles"),
        cut_short.label("cut_short"),
        (finished * TrialRow.round_count).label("turns"),
        (finished * wars.scalar_subquery()).label("wars"),
    ).where(TrialRow.run_id == run.id)
