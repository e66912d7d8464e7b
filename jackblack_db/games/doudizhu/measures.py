"""The figures of a report on Dou Dizhu."""

from collections.abc import Iterator

from sqlalchemy import Connection, func, select

from jackblack_db.core.charts import Plot
from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.reporting import Summary
from jackblack_db.engine.wording import most_wins
from jackblack_db.games.doudizhu.patterns import PASS, PATTERNS
from jackblack_db.games.doudizhu.rules import CARDS_EACH
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import count_where, pairs
from jackblack_db.store.queries.samples import Source, hands, hands_by_seat, outcome_rates
from jackblack_db.store.queries.series import counts_series, win_rate_chart
from jackblack_db.store.schema.game_models import DouDizhuPlayRow
from jackblack_db.store.schema.models import HandRow

_IS_LANDLORD = HandRow.card_count > CARDS_EACH
_WON = HandRow.outcome == "win"
_IS_PLAY = DouDizhuPlayRow.pattern != PASS


def _side_measures(side: str) -> list[Measure]:
    wins, games = f"wins_as_{side}", f"games_as_{side}"
    return [
        Measure(wins, "count", wins),
        Measure(games, "count", games),
        Measure(f"win_rate_as_{side}", "rate", wins, games),
    ]


BY_SIDE = Source(
    hands_by_seat,
    {
        "games_as_landlord": count_where(_IS_LANDLORD),
        "wins_as_landlord": count_where(_IS_LANDLORD & _WON),
        "games_as_peasant": count_where(~_IS_LANDLORD),
        "wins_as_peasant": count_where(~_IS_LANDLORD & _WON),
    },
    [*_side_measures("landlord"), *_side_measures("peasant")],
)
LANDLORD_RESULTS = Source(
    lambda run: hands(run).where(_IS_LANDLORD),
    {"games": func.count(), "won": count_where(_WON), "lost": count_where(~_WON)},
    [
        Measure("landlord_wins", "count", "won", sentence="Games won by the landlord"),
        Measure("peasant_wins", "count", "lost", sentence="Games won by the peasants"),
        Measure("landlord_win_rate", "rate", "won", "games"),
    ],
)
PLAYS_PER_GAME = Source(
    lambda run: select(DouDizhuPlayRow.round_no).where(DouDizhuPlayRow.run_id == run.id),
    {"games": count_where(DouDizhuPlayRow.play_no == 1), "plays": count_where(_IS_PLAY)},
    [
        Measure(
            "average_plays_per_game",
            "mean",
            "plays",
            "games",
            "Average number of plays per game, without passes",
        )
    ],
)
SOURCES = (outcome_rates(with_busts=False), BY_SIDE, LANDLORD_RESULTS, PLAYS_PER_GAME)


def add_patterns(connection: Connection, run: Run, summary: Summary) -> None:
    """Add how often each pattern was played, and the sentence that opens the run's page."""
    made = select(DouDizhuPlayRow.pattern, func.count()).where(
        DouDizhuPlayRow.run_id == run.id, _IS_PLAY
    )
    counts = pairs(connection, made.group_by(DouDizhuPlayRow.pattern))
    summary.analysis["patterns"] = dict.fromkeys(PATTERNS, 0) | counts
    summary.answer = _answer(run, summary)
    if run.trials == 1:
        # The answer says who won and on which side, and each player has been on only one.
        by_side = [name for name in summary.tally[0] if "_as_" in name]
        summary.left_off_page = [*by_side, "landlord_wins", "peasant_wins", "landlord_win_rate"]


def charts(connection: Connection, run: Run, summary: Summary) -> list[Plot]:
    patterns = [counts_series("", summary.analysis["patterns"])]
    return [
        Plot("bars", "Patterns played", "plays", "pattern", patterns),
        win_rate_chart(connection, run, "games"),
    ]


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    """Yield the records that all games share, with each hand's side and the deal's plays."""
    names = run.names
    plays = rounds.own_rows(connection, DouDizhuPlayRow, run, span)
    for deal in rounds.round_records(connection, run, span):
        for hand in deal["hands"]:
            hand["side"] = "landlord" if len(hand["cards"]) > CARDS_EACH else "peasant"
        yield deal | {"plays": [play | {"name": names.get(play["seat"])} for play in next(plays)]}


def _answer(run: Run, summary: Summary) -> str:
    won, rate = summary.analysis["landlord_wins"], summary.analysis["landlord_win_rate"]
    if run.trials == 1:
        winners = " and ".join(row["name"] for row in summary.tally if row["wins"])
        return f"{winners} won the deal, as {'the landlord' if won else 'the peasants'}."
    by_side = f"The landlord won {won:,} of {run.trials:,} deals ({rate:.2%})."
    return f"{by_side} {most_wins(run, summary.tally, 'deal')}"
