"""Reading a run's rounds back: as plain data for reports, and as decisions for a replay."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict, cast

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Record, Run
from jackblack_db.games.blackjack.log import OUTCOME_NAMES
from jackblack_db.games.blackjack.questions import BlackjackView
from jackblack_db.games.blackjack.rules import TARGET
from jackblack_db.games.blackjack.table import outcome_of
from jackblack_db.store.queries import rounds
from jackblack_db.store.schema.game_models import (
    BlackjackBetRow,
    BlackjackMoveRow,
    BlackjackShoeRow,
)
from jackblack_db.store.schema.models import HandRow


class SplitHandRecord(TypedDict):
    cards: list[Record]
    total: int
    outcome: str
    busted: bool
    actions: str
    wagered_cents: int
    net_cents: int


class SeatRecord(TypedDict):
    """A seat's part in a round. The dealer has no money, and a seat that split has no total."""

    seat: int
    name: str
    total: int | None
    busted: bool
    outcome: str | None
    cards: list[Record]
    bet_cents: NotRequired[int]
    net_cents: NotRequired[int]
    bankroll_cents: NotRequired[int]
    actions: NotRequired[str]
    split_hands: NotRequired[list[SplitHandRecord]]


class RoundRecord(TypedDict):
    """A round. It has the last three keys only if its run stored the shoes."""

    round_no: int
    trial_no: int
    hands: list[SeatRecord]
    true_count: NotRequired[int]
    shuffled: NotRequired[bool]
    shuffled_after: NotRequired[int | None]


def round_records(connection: Connection, run: Run, span: range) -> Iterator[RoundRecord]:
    """Yield the records that every game has, with the money, split hands and shuffles added."""
    models = (BlackjackBetRow, BlackjackMoveRow, BlackjackShoeRow)
    bets, moves, shoes = (rounds.own_rows(connection, model, run, span) for model in models)
    for played in rounds.round_records(connection, run, span):
        round_moves = next(moves)
        for seat, bet in rounds.paired(run, played["hands"][:-1], next(bets)):
            seat.update(bet)
            own_moves = [move for move in round_moves if move["seat"] == seat["seat"]]
            if len(own_moves) > 1:
                seat["split_hands"] = [_split_hand(run, seat["cards"], move) for move in own_moves]
            elif seat["total"] is None:
                raise rounds.damaged(run)
            elif own_moves:
                seat["actions"] = own_moves[0]["actions"]
        record = cast(RoundRecord, played)
        for shoe in next(shoes):
            record["true_count"] = shoe["true_count"]
            record["shuffled"] = shoe["shuffled_after"] is not None
            record["shuffled_after"] = shoe["shuffled_after"]
        yield record


def _split_hand(run: Run, seat_cards: list[Record], move: Record) -> SplitHandRecord:
    start = move["first_position"] - 1
    cards = seat_cards[start : start + move["card_count"]]
    if len(cards) != move["card_count"]:
        raise rounds.damaged(run)
    return SplitHandRecord(
        cards=cards,
        total=move["total"],
        outcome=OUTCOME_NAMES[outcome_of(move["net_cents"])],
        busted=move["total"] > TARGET,
        actions=move["actions"],
        wagered_cents=move["stake_cents"],
        net_cents=move["net_cents"],
    )


def stored_decisions(connection: Connection, run: Run, seat: int) -> Code:
    """Return a strategy that repeats the bets and moves in one seat's stored rows.

    Where damaged rows give no legal answer it plays on, so that comparing the replay with the
    stored run can name the fault.
    """
    bets, card_counts, moves = (
        rounds.StoredRounds(
            connection, run, model, select(model.round_no, column).where(model.seat == seat)
        )
        for model, column in (
            (BlackjackBetRow, BlackjackBetRow.bet_cents),
            (HandRow, HandRow.card_count),
            (BlackjackMoveRow, BlackjackMoveRow.actions),
        )
    )
    current_round, actions = (0, 0), iter([""])

    def actions_in(trial_no: int, round_no: int) -> Iterator[str]:
        if hands := moves.rows_at(trial_no, round_no):
            return (action for (words,) in hands for action in str(words).split())
        # A seat with no row of moves hit for each card after its first two.
        counts = card_counts.rows_at(trial_no, round_no)
        return ("hit" for (cards,) in counts for _ in range(_whole_or_zero(cards) - 2))

    def decide(view: BlackjackView) -> str:
        nonlocal current_round, actions
        if current_round != (view.trial_no, view.round_no):
            current_round = view.trial_no, view.round_no
            actions = actions_in(*current_round)
        action = next(actions, "")
        return action if action in view.legal else "stand"

    def bet(view: BlackjackView) -> float:
        rows = bets.rows_at(view.trial_no, view.round_no)
        cents = _whole_or_zero(rows[0][0]) if rows else 0
        return max(cents, 1) / 100

    return Code(decide, bet)


def _whole_or_zero(stored: object) -> int:
    return stored if isinstance(stored, int) else 0
