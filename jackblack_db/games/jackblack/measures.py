"""The figures of a JackBlack report, as SQL aggregates over `hands`, `draws` and `cards`."""

from sqlalchemy import Connection, column, distinct, func, literal, select, union_all

from jackblack_db.core.pages import Plot
from jackblack_db.core.runs import Run
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.jackblack.rules import KINDS, Rules
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.store.file.connection import stream
from jackblack_db.store.queries.aggregates import (
    count_where,
    final_totals,
    for_every_seat,
    hands_with_cards,
    outcome_counts,
    totals_chart,
    win_rate_chart,
)
from jackblack_db.store.queries.samples import Source, hands, outcome_rates
from jackblack_db.store.schema.models import (
    CardRow,
    DrawRow,
    HandRow,
    PlayerRow,
    Query,
    RoundRow,
    TrialRow,
)

_WON = HandRow.outcome == "win"
_LOST = HandRow.outcome == "loss"


def _winning_draws(run: Run) -> Query:
    return hands(run).select_from(hands_with_cards(run)).where(_WON)


def _average(name: str, what: str, numerator: str, denominator: str) -> Measure:
    return Measure(f"average_{name}", "mean", numerator, denominator, f"Average number of {what}")


def _wins_and_rounds(run: Run) -> Query:
    """Select a row for each hand won, and one for each seat and trial with its rounds.

    Every run that is stored needs these sums. Every seat has a hand in every round, so SQLite is
    spared from grouping the hands that did not win.
    """
    last_round = TrialRow.first_round + TrialRow.round_count - 1
    in_trial = (HandRow.run_id == run.id) & HandRow.round_no.between(
        TrialRow.first_round, last_round
    )
    won = select(
        TrialRow.trial_no, HandRow.seat, literal(1).label("won"), literal(0).label("dealt")
    )
    won = won.outerjoin(HandRow, in_trial).where(TrialRow.run_id == run.id, _WON)
    dealt = select(TrialRow.trial_no, PlayerRow.seat, literal(0), TrialRow.round_count)
    dealt = dealt.join(PlayerRow, PlayerRow.run_id == TrialRow.run_id).where(
        TrialRow.run_id == run.id
    )
    rows = union_all(won, dealt).subquery().c
    return select(rows.trial_no, rows.seat)


OUTCOMES = outcome_rates(with_busts=True)
WINS = Source(
    _wins_and_rounds,
    {"wins": func.total(column("won")), "played": func.total(column("dealt"))},
    [WIN_RATE],
)
OTHER_OUTCOMES = OUTCOMES._replace(measures=[m for m in OUTCOMES.measures if m != WIN_RATE])
HAND_SIZES = Source(
    hands,
    {
        "hands": func.count(),
        "hits": func.total(HandRow.card_count) - func.count(),
        "winning_cards": func.total(HandRow.card_count).filter(_WON),
        "losing_cards": func.total(HandRow.card_count).filter(_LOST),
        **outcome_counts(),
    },
    [
        _average("hits_per_hand", "hits per player per round", "hits", "hands"),
        _average("cards_in_winning_hands", "cards in winning hands", "winning_cards", "wins"),
        _average("cards_in_losing_hands", "cards in losing hands", "losing_cards", "losses"),
    ],
)
WINNING_KINDS = Source(
    _winning_draws,
    {"wins": count_where(DrawRow.position == 1)}
    | {kind: count_where(CardRow.kind == kind) for kind in KINDS},
    [
        _average(f"{kind}_cards_in_winning_hands", f"{kind} cards in winning hands", kind, "wins")
        for kind in KINDS
    ],
)
SOURCES = (WINS, OTHER_OUTCOMES, HAND_SIZES, WINNING_KINDS)


def tally(run: Run) -> Query:
    """Count each seat's wins, ties and losses.

    Every seat has a hand in every round, so the losses are the rounds left over. That spares
    SQLite from grouping the losing hands, which are most of them.
    """
    wins, ties, _ = outcome_counts().values()
    not_lost = select(HandRow.seat, wins, ties).where(HandRow.run_id == run.id, ~_LOST)
    seats = for_every_seat(run.id, not_lost.group_by(HandRow.seat))
    rounds = select(func.count()).where(RoundRow.run_id == run.id).scalar_subquery()
    counts = seats.selected_columns
    return seats.add_columns((rounds - counts.wins - counts.ties).label("losses"))


def add_winning_words(connection: Connection, run: Run, summary: Summary) -> None:
    summary.analysis["words_from_winning_hands"] = _winning_words(connection, run)


def charts(connection: Connection, run: Run, _summary: Summary) -> list[Plot]:
    target = Rules.read(run.rules).target
    return [
        totals_chart(connection, run, target, final_totals(run).subquery()),
        win_rate_chart(connection, run, "rounds"),
    ]


def _winning_words(connection: Connection, run: Run) -> list[str]:
    """Return each word of a winning hand once, in the order in which they first won."""
    is_word = CardRow.kind == "word"
    # Over many trials every word in the deck soon wins, and then the search can stop early.
    word_count = select(func.count(distinct(CardRow.face))).where(CardRow.deck_id == run.deck_id)
    in_deck = connection.scalar(word_count.where(is_word)) if run.trials > 1 else None
    if in_deck == 0:
        return []
    query = (
        select(CardRow.face)
        .select_from(hands_with_cards(run))
        .where(HandRow.run_id == run.id, _WON, is_word)
        .order_by(HandRow.round_no, HandRow.seat, DrawRow.position)
    )
    words: dict[str, None] = {}
    for (word,) in stream(connection, query):
        words[word] = None
        if len(words) == in_deck:
            break
    return list(words)
