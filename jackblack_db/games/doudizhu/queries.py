"""The figures of a report on Dou Dizhu."""

from collections.abc import Iterator

from sqlalchemy import Connection, func, literal, select

from jackblack_db.core.charts import Chart
from jackblack_db.core.runs import Record, Run
from jackblack_db.games.doudizhu.engine import PASS
from jackblack_db.games.doudizhu.patterns import PATTERNS
from jackblack_db.games.doudizhu.rules import CARDS_EACH
from jackblack_db.games.protocol import Summary
from jackblack_db.store import rounds
from jackblack_db.store.aggregates import Query, count_where, hand_tally, pairs, record, records
from jackblack_db.store.game_models import DouDizhuPlayRow as Play
from jackblack_db.store.models import HandRow
from jackblack_db.store.samples import WHOLE_TABLE, Sample, hands_by_trial, outcome_rates
from jackblack_db.store.series import counts_series, win_rate_chart

_IS_LANDLORD = HandRow.card_count > CARDS_EACH
_WON = HandRow.outcome == "win"


def tally(run: Run) -> Query:
    return hand_tally(run.id, count_where(_IS_LANDLORD & _WON).label("wins_as_landlord"))


def summarise(connection: Connection, run: Run) -> Summary:
    sides = select(
        count_where(_WON).label("landlord_wins"),
        count_where(~_WON).label("peasant_wins"),
        func.avg(_WON).label("landlord_win_rate"),
    ).where(HandRow.run_id == run.id, _IS_LANDLORD)
    length = select(
        func.avg(_plays_by_deal(run).subquery().c.plays).label("average_plays_per_game")
    )
    made = select(Play.pattern, func.count()).where(Play.run_id == run.id, Play.pattern != PASS)
    patterns = dict.fromkeys(PATTERNS, 0) | pairs(connection, made.group_by(Play.pattern))
    analysis = record(connection, sides) | record(connection, length) | {"patterns": patterns}
    return Summary(records(connection, tally(run)), analysis)


def samples(run: Run) -> list[Sample]:
    landlords = hands_by_trial(run.id, count_where(_WON).label("wins"), by_seat=False)
    return [
        outcome_rates(run.id, with_busts=False),
        Sample(landlords.where(_IS_LANDLORD), {"landlord_win_rate": ("wins", "hands")}),
        Sample(_plays_by_deal(run), {"average_plays_per_game": ("plays", "games")}),
    ]


def charts(connection: Connection, run: Run, summary: Summary) -> list[Chart]:
    patterns = [counts_series("", summary.analysis["patterns"])]
    return [
        Chart("bars", "Patterns played", "plays", "pattern", patterns),
        win_rate_chart(connection, run, "games"),
    ]


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    names = run.names
    plays = rounds.own_rows(connection, Play, run, span)
    for deal in rounds.round_records(connection, run, span):
        for hand in deal["hands"]:
            hand["side"] = "landlord" if len(hand["cards"]) > CARDS_EACH else "peasant"
        yield deal | {"plays": [play | {"name": names.get(play["seat"])} for play in next(plays)]}


def _plays_by_deal(run: Run) -> Query:
    """A trial has one round, so the two have the same number."""
    return (
        select(
            literal(WHOLE_TABLE).label("subject"),
            Play.round_no.label("trial_no"),
            literal(1).label("games"),
            count_where(Play.pattern != PASS).label("plays"),
        )
        .where(Play.run_id == run.id)
        .group_by(Play.round_no)
    )
