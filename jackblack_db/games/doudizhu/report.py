"""A run of Dou Dizhu: its figures in SQL, its text, and how its cards are drawn."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from sqlalchemy import Connection, func, select

from jackblack_db.core.cards import Face, plain_face
from jackblack_db.core.pages import Plot
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.french_deck import SUITS
from jackblack_db.engine.reporting import (
    Breakdown,
    Reporting,
    Summary,
    Terms,
    analysis_text,
    as_texts,
    most_wins,
    shares_text,
    sorted_hand,
    tally_text,
)
from jackblack_db.games.doudizhu.plays import PASS, PATTERNS
from jackblack_db.games.doudizhu.rules import CARDS_EACH, strategy_text
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import count_where, counts_series, pairs, win_rate_chart
from jackblack_db.store.queries.samples import Source, hands, hands_by_seat, outcome_rates
from jackblack_db.store.schema.game_models import DouDizhuPlayRow
from jackblack_db.store.schema.models import HandRow

_IS_LANDLORD = HandRow.card_count > CARDS_EACH
_IS_PEASANT = ~_IS_LANDLORD & (HandRow.outcome != "tie")
_WON = HandRow.outcome == "win"
_IS_PLAY = DouDizhuPlayRow.pattern != PASS

_TALLY = "{name}. WINS: {wins} ({wins_as_landlord} as landlord). LOSSES: {losses}."
WINS_BY_SIDE = (
    "{name}. AS LANDLORD: {wins_as_landlord} of {games_as_landlord}. "
    "AS PEASANT: {wins_as_peasant} of {games_as_peasant}."
)

_SPECIAL_FACES = {
    "T": Face("10"),
    "B": Face("☆", "joker", meaning="black joker, which beats a 2"),
    "R": Face("★", "joker", "red", meaning="red joker, the highest card"),
}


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
        "games_as_peasant": count_where(_IS_PEASANT),
        "wins_as_peasant": count_where(_IS_PEASANT & _WON),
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
    summary.answer = by_side_text(run, summary)
    if run.trials > 1:
        summary.answer += f" {most_wins(run, summary.tally, 'deal')}"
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
            side = "landlord" if len(hand["cards"]) > CARDS_EACH else "peasant"
            hand["side"] = None if hand["outcome"] == "tie" else side
        yield deal | {"plays": [play | {"name": names.get(play["seat"])} for play in next(plays)]}


def by_side_text(run: Run, summary: Summary) -> str:
    won, rate = summary.analysis["landlord_wins"], summary.analysis["landlord_win_rate"]
    if not (played := won + summary.analysis["peasant_wins"]):
        return "Nobody bid, so no deal was played."
    if run.trials == 1:
        winners = " and ".join(row["name"] for row in summary.tally if row["wins"])
        return f"{winners} won the deal, as {'the landlord' if won else 'the peasants'}."
    return f"The landlord won {won:,} of {played:,} deals ({rate:.2%})."


def opening_text(run: Run) -> str:
    if _has_strategies(run):
        players = "".join(
            f"{p.name} (Strategy: {strategy_text(p, run.rules)})\n" for p in run.players
        )
        return f"Dou Dizhu: {counted(run.trials, 'deal')}.\n{players}\n"
    return f"Dou Dizhu: {counted(run.trials, 'deal')}, with the {run.rules['policy']} policy.\n\n"


def round_text(deal: Record, auction: Sequence[str] = (), score: Sequence[str] = ()) -> str:
    """The lines of an `auction` go before the plays, and those of a `score` after."""
    lines = [f"DEAL {deal['round_no']}"]
    for hand in deal["hands"]:
        side = f" ({hand['side']})" if hand["side"] else ""
        lines.append(f"{hand['name']}{side}: {ranks_text(hand['cards'])}.")
    lines += auction
    for play in deal["plays"]:
        made = f"plays {play['cards']} ({play['pattern']})" if play["cards"] else "passes"
        lines.append(f"{play['name']} {made}.")
    if winners := [hand["name"] for hand in deal["hands"] if hand["outcome"] == "win"]:
        lines.append(f"{'WINNER' if len(winners) == 1 else 'WINNERS'}: {', '.join(winners)}.")
    return "\n".join([*lines, *score]) + "\n\n"


def ranks_text(cards: Sequence[Record]) -> str:
    return "".join(card["face"] for card in sorted(cards, key=itemgetter("min_value")))


def closing_text(run: Run, summary: Summary) -> str:
    return (
        tally_text(summary.tally, _TALLY)
        + (tally_text(summary.tally, WINS_BY_SIDE, "WINS BY SIDE") if _has_strategies(run) else "")
        + analysis_text(summary.analysis, SOURCES)
        + shares_text("PATTERNS PLAYED", summary.analysis["patterns"])
    )


def _has_strategies(run: Run) -> bool:
    return any(player.settings for player in run.players)


def face(card: Record) -> Face:
    rank = _rank_face(card["face"])
    if card["kind"] not in SUITS:
        return rank
    return plain_face(card)._replace(text=rank.text, note=SUITS[card["kind"]])


def play_faces(play: Record) -> list[Face]:
    """Draw a play's cards without suits, since only their ranks are stored."""
    return [_rank_face(letter) for letter in play["cards"] or ""]


def _rank_face(letter: str) -> Face:
    return _SPECIAL_FACES.get(letter, Face(letter))


REPORTING = Reporting(
    sources=SOURCES,
    add_details=add_patterns,
    terms=Terms(
        round="Deal",
        total="cards left",
        ties="",
        about_cards="Each hand is shown as it was dealt, and the plays follow it.",
        piles=sorted_hand,
        face=face,
        play_faces=play_faces,
        breakdowns={"patterns": Breakdown("pattern", "plays")},
    ),
    charts=charts,
    round_records=round_records,
    round_texts=as_texts(round_records, round_text),
    opening_text=opening_text,
    closing_text=closing_text,
)
