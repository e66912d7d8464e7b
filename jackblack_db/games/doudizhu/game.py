"""Dou Dizhu as a `Game`: its figures in SQL, its report, and what a sweep counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from jackblack_db.core.cards import Face, plain_face
from jackblack_db.core.pages import Plot
from jackblack_db.core.runs import Code, Recipe, Record, Run, Setup, numbered_players
from jackblack_db.core.text import counted
from jackblack_db.engine.counting import STRATEGY, Counting, Engine, one_by_one
from jackblack_db.engine.french_deck import SUITS
from jackblack_db.engine.game import Game, player_options
from jackblack_db.engine.reporting import (
    Breakdown,
    Reporting,
    Summary,
    Terms,
    analysis_text,
    as_texts,
    most_wins,
    shares_text,
    tally_text,
)
from jackblack_db.engine.user_code import seated
from jackblack_db.games.doudizhu import cards, engine, rules
from jackblack_db.games.doudizhu.engine import DealRunner, DouDizhuView
from jackblack_db.games.doudizhu.loop import SeatTotals
from jackblack_db.games.doudizhu.plays import PASS, PATTERNS
from jackblack_db.games.doudizhu.rules import CARDS_EACH, SEATS, strategy_text
from jackblack_db.stats.measures import OUTCOME_RATES, WIN_RATE, Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import count_where, counts_series, pairs, win_rate_chart
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.queries.samples import Source, hands, hands_by_seat, outcome_rates
from jackblack_db.store.schema.game_models import DouDizhuPlayRow
from jackblack_db.store.schema.models import HandRow

_IS_LANDLORD = HandRow.card_count > CARDS_EACH
_WON = HandRow.outcome == "win"
_IS_PLAY = DouDizhuPlayRow.pattern != PASS

_TALLY = "{name}. WINS: {wins} ({wins_as_landlord} as landlord). LOSSES: {losses}."
_BY_SIDE = (
    "{name}. AS LANDLORD: {wins_as_landlord} of {games_as_landlord}. "
    "AS PEASANT: {wins_as_peasant} of {games_as_peasant}."
)

_SPECIAL_FACES = {
    "T": Face("10"),
    "B": Face("☆", "joker", meaning="black joker, which beats a 2"),
    "R": Face("★", "joker", "red", meaning="red joker, the highest card"),
}

# A sweep judges by the cards dealt, but a deal is slow for its cards, so compiling pays sooner.
_DEALS_WORTH_COMPILING = 600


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


def opening_text(run: Run) -> str:
    if _has_strategies(run):
        players = "".join(
            f"{p.name} (Strategy: {strategy_text(p, run.rules)})\n" for p in run.players
        )
        return f"Dou Dizhu: {counted(run.trials, 'deal')}.\n{players}\n"
    return f"Dou Dizhu: {counted(run.trials, 'deal')}, with the {run.rules['policy']} policy.\n\n"


def round_text(deal: Record) -> str:
    lines = [f"DEAL {deal['round_no']}"]
    for hand in deal["hands"]:
        cards = sorted(hand["cards"], key=lambda card: card["min_value"])
        lines.append(f"{hand['name']} ({hand['side']}): {''.join(card['face'] for card in cards)}.")
    for play in deal["plays"]:
        made = f"plays {play['cards']} ({play['pattern']})" if play["cards"] else "passes"
        lines.append(f"{play['name']} {made}.")
    winners = [hand["name"] for hand in deal["hands"] if hand["outcome"] == "win"]
    lines.append(f"{'WINNER' if len(winners) == 1 else 'WINNERS'}: {', '.join(winners)}.")
    return "\n".join(lines) + "\n\n"


def closing_text(run: Run, summary: Summary) -> str:
    return (
        tally_text(summary.tally, _TALLY)
        + (tally_text(summary.tally, _BY_SIDE, "WINS BY SIDE") if _has_strategies(run) else "")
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


def stored_decisions(connection: Connection, run: Run, _seat: int) -> Code:
    """Return a strategy that makes whichever play was stored for the turn."""
    plays = select(DouDizhuPlayRow.round_no, DouDizhuPlayRow.cards)
    stored = StoredRounds(connection, run, DouDizhuPlayRow, plays)

    def decide(view: DouDizhuView) -> object:
        turns, turn = stored.rows_at(view.trial_no, view.round_no), len(view.history)
        if turn < len(turns):
            (cards,) = turns[turn]
            if (action := cards or PASS) in view.legal:
                return action
        # The stored turn is missing or illegal. Play on, and comparing the rows will name it.
        return view.legal[0]

    return Code(decide)


class PlayerCounts(NamedTuple):
    wins: int
    ties: int
    losses: int
    wins_as_landlord: int
    games_as_landlord: int
    wins_as_peasant: int
    games_as_peasant: int


class TableCounts(NamedTuple):
    """`won` and `lost` are the landlord's games, and `plays` leaves out passes."""

    games: int
    won: int
    lost: int
    plays: int


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    runner = DealRunner(setup, compiled=compiled or setup.trials >= _DEALS_WORTH_COMPILING)
    for piece in pieces:
        totals = runner.play(piece)
        players = [number for seat in range(SEATS) for number in _player_counts(totals, seat)]
        yield [*players, *_table_counts(totals)]


def _player_counts(totals: SeatTotals, seat: int) -> PlayerCounts:
    wins = totals.wins_as_landlord[seat] + totals.wins_as_peasant[seat]
    games = totals.games_as_landlord[seat] + totals.games_as_peasant[seat]
    return PlayerCounts(
        wins=wins,
        ties=0,
        losses=games - wins,
        wins_as_landlord=totals.wins_as_landlord[seat],
        games_as_landlord=totals.games_as_landlord[seat],
        wins_as_peasant=totals.wins_as_peasant[seat],
        games_as_peasant=totals.games_as_peasant[seat],
    )


def _table_counts(totals: SeatTotals) -> TableCounts:
    games, won = sum(totals.games_as_landlord[:SEATS]), sum(totals.wins_as_landlord[:SEATS])
    return TableCounts(games=games, won=won, lost=games - won, plays=sum(totals.plays[:SEATS]))


COUNTING = Counting(
    counters=PlayerCounts._fields,
    measures=[*OUTCOME_RATES, *BY_SIDE.measures],
    table_counters=TableCounts._fields,
    table_measures=[*LANDLORD_RESULTS.measures, *PLAYS_PER_GAME.measures],
    main=WIN_RATE,
    beside_main=[measure for measure in BY_SIDE.measures if measure.kind == "rate"],
    traits={STRATEGY: lambda player, strategy: seated(player.name, strategy)},
    entrant=seated,
)


def _table_arguments(recipe: Recipe) -> list[str]:
    if list(recipe.players) == numbered_players(SEATS):
        return []
    return player_options(f"{p.name}={strategy_text(p, recipe.rules)}" for p in recipe.players)


GAME = Game(
    "doudizhu",
    title="Dou Dizhu",
    cards=cards.DECK,
    rules=rules.Rules,
    seats=[player.name for player in numbered_players(rules.SEATS)],
    play=Engine(
        rows=engine.play,
        own_tables=("doudizhu_plays",),
        stored_decisions=stored_decisions,
        counter=one_by_one(count),
        compiles=True,
        draws_per_task=500_000,
        draws_per_trial=lambda _setup: len(cards.DECK),
    ),
    custom_counting=COUNTING,
    custom_learning=engine.LEARNING,
    custom_report=Reporting(
        sources=SOURCES,
        add_details=add_patterns,
        terms=Terms(
            round="Deal",
            total="cards left",
            ties="",
            about_cards="Each hand is shown as it was dealt, and the plays follow it.",
            sorts_hands=True,
            face=face,
            play_faces=play_faces,
            breakdowns={"patterns": Breakdown("pattern", "plays")},
        ),
        charts=charts,
        round_records=round_records,
        round_texts=as_texts(round_records, round_text),
        opening_text=opening_text,
        closing_text=closing_text,
    ),
    check_players=rules.check_players,
    table_arguments=_table_arguments,
    strategy_of=rules.strategy_text,
)
