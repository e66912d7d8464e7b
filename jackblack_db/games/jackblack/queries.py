"""The figures of a JackBlack report, as SQL aggregates over `hands`, `draws` and `cards`."""

from sqlalchemy import Connection, distinct, func, select

from jackblack_db.core.charts import Chart
from jackblack_db.core.runs import Record, Run
from jackblack_db.games.jackblack.rules import KINDS, TARGET
from jackblack_db.games.protocol import Summary
from jackblack_db.store.aggregates import (
    Query,
    card_of_draw,
    count_where,
    for_every_seat,
    hands_with_cards,
    outcome_counts,
    record,
    records,
)
from jackblack_db.store.connection import stream
from jackblack_db.store.models import CardRow, DrawRow, HandRow, RoundRow
from jackblack_db.store.samples import Sample, hands_by_trial, outcome_rates
from jackblack_db.store.series import totals_chart, win_rate_chart

_WON = HandRow.outcome == "win"
_LOST = HandRow.outcome == "loss"


def tally(run: Run) -> Query:
    """Every seat has a hand in every round, so only the hands that did not lose need sorting."""
    wins, ties, _ = outcome_counts()
    leading = select(HandRow.seat, wins, ties).where(HandRow.run_id == run.id, ~_LOST)
    seats = for_every_seat(run.id, leading.group_by(HandRow.seat))
    rounds = select(func.count()).where(RoundRow.run_id == run.id).scalar_subquery()
    counts = seats.selected_columns
    return seats.add_columns((rounds - counts.wins - counts.ties).label("losses"))


def summarise(connection: Connection, run: Run) -> Summary:
    rows = records(connection, tally(run))
    analysis = {
        **_hand_averages(connection, run),
        **_kind_averages(connection, run, winning_hands=sum(row["wins"] for row in rows)),
        "words_from_winning_hands": _winning_words(connection, run),
    }
    return Summary(rows, analysis)


def charts(connection: Connection, run: Run, _summary: Summary) -> list[Chart]:
    return [totals_chart(connection, run, TARGET), win_rate_chart(connection, run, "rounds")]


def samples(run: Run) -> list[Sample]:
    kinds = [count_where(CardRow.kind == kind).label(kind) for kind in KINDS]
    winning_cards = (
        hands_by_trial(
            run.id, *kinds, count_where(DrawRow.position == 1).label("wins"), by_seat=False
        )
        .outerjoin_from(HandRow, DrawRow)
        .outerjoin(CardRow, card_of_draw(run))
        .where(_WON)
    )
    sizes = hands_by_trial(
        run.id,
        *outcome_counts(),
        func.sum(HandRow.card_count - 1).label("hits"),
        func.total(HandRow.card_count).filter(_WON).label("winning_cards"),
        func.total(HandRow.card_count).filter(_LOST).label("losing_cards"),
        by_seat=False,
    )
    averages = {
        "average_hits_per_hand": ("hits", "hands"),
        "average_cards_in_winning_hands": ("winning_cards", "wins"),
        "average_cards_in_losing_hands": ("losing_cards", "losses"),
    }
    return [
        outcome_rates(run.id, with_busts=True),
        Sample(sizes, averages),
        Sample(winning_cards, {_kind_average(kind): (kind, "wins") for kind in KINDS}),
    ]


def _kind_average(kind: str) -> str:
    return f"average_{kind}_cards_in_winning_hands"


def _hand_averages(connection: Connection, run: Run) -> Record:
    query = select(
        func.avg(HandRow.card_count - 1).label("average_hits_per_hand"),
        func.avg(HandRow.card_count).filter(_WON).label("average_cards_in_winning_hands"),
        func.avg(HandRow.card_count).filter(_LOST).label("average_cards_in_losing_hands"),
    )
    return record(connection, query.where(HandRow.run_id == run.id))


def _kind_averages(connection: Connection, run: Run, winning_hands: int) -> Record:
    # SQLite divides by zero to NULL, which is what an average over no hands is.
    averages = [
        (count_where(CardRow.kind == kind) / float(winning_hands)).label(_kind_average(kind))
        for kind in KINDS
    ]
    query = select(*averages).select_from(hands_with_cards(run))
    return record(connection, query.where(HandRow.run_id == run.id, _WON))


def _winning_words(connection: Connection, run: Run) -> list[str]:
    """Each word once, in order of first appearance."""
    is_word = CardRow.kind == "word"
    # Over many trials every word soon wins, and counting the deck's lets the search stop there.
    different = select(func.count(distinct(CardRow.face))).where(CardRow.deck_id == run.deck_id)
    in_deck = connection.scalar(different.where(is_word)) if run.trials > 1 else None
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
