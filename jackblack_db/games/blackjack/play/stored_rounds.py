"""Reading a run's rounds back: as plain data for reports, and as decisions for a replay."""

from collections.abc import Iterator
from typing import Any, NotRequired, TypedDict, cast

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Record, Run
from jackblack_db.games.blackjack.charts.chart import points_for
from jackblack_db.games.blackjack.play.engine import BlackjackView
from jackblack_db.games.blackjack.play.log import OUTCOME_NAMES
from jackblack_db.games.blackjack.play.table import TableRules, is_surrender_before_peek, outcome_of
from jackblack_db.games.blackjack.rules import TARGET, Rules
from jackblack_db.store.queries import rounds
from jackblack_db.store.schema.game_models import (
    BlackjackBetRow,
    BlackjackCountRow,
    BlackjackInsuranceRow,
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
    sat_out: NotRequired[bool]
    count: NotRequired[int]
    hand_net_cents: NotRequired[int]
    """What an insured seat won on its cards. `net_cents` adds the insurance to that."""
    insurance_cents: NotRequired[int]
    insurance_net_cents: NotRequired[int]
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
    """Yield the records that every game has, with the money, the moves and the shuffles added."""
    bets = rounds.own_rows(connection, BlackjackBetRow, run, span)
    moves = rounds.own_rows(connection, BlackjackMoveRow, run, span)
    shoes = rounds.own_rows(connection, BlackjackShoeRow, run, span)
    insurance = rounds.own_rows(connection, BlackjackInsuranceRow, run, span)
    counts = rounds.own_rows(connection, BlackjackCountRow, run, span)
    peeks = Rules.read(run.rules).peeks
    for played in rounds.round_records(connection, run, span):
        round_moves, dealer = next(moves), played["hands"][-1]
        ended_at_peek = peeks and dealer["total"] == TARGET and len(dealer["cards"]) == 2
        insured = {row["seat"]: row for row in next(insurance)}
        counted = {row["seat"]: row for row in next(counts)}
        for seat, bet in rounds.paired(run, played["hands"][:-1], next(bets)):
            seat.update(bet)
            own_moves = [move for move in round_moves if move["seat"] == seat["seat"]]
            if len(own_moves) > 1:
                seat["split_hands"] = [_split_hand(run, seat["cards"], move) for move in own_moves]
            elif seat["total"] is None:
                raise rounds.damaged(run)
            elif own_moves:
                seat["actions"] = own_moves[0]["actions"]
            else:
                seat["actions"] = "" if ended_at_peek else _hits_and_stand(seat)
            seat.update(_side_details(seat, insured.get(seat["seat"]), counted.get(seat["seat"])))
        record = cast(RoundRecord, played)
        for shoe in next(shoes):
            record["true_count"] = shoe["true_count"]
            record["shuffled"] = shoe["shuffled_after"] is not None
            record["shuffled_after"] = shoe["shuffled_after"]
        yield record


def _hits_and_stand(seat: Record) -> str:
    """Read the moves from the cards. A hand that reaches 21, or busts, is not asked again."""
    stand = ["stand"] if seat["total"] < TARGET else []
    return " ".join(["hit"] * (len(seat["cards"]) - 2) + stand)


def _side_details(seat: Record, insurance: Record | None, counted: Record | None) -> Record:
    details: Record = {"sat_out": True} if seat["bet_cents"] == 0 else {}
    if counted:
        details["count"] = counted["count"]
    if insurance:
        details["hand_net_cents"] = seat["net_cents"] - insurance["net_cents"]
        details["insurance_cents"] = insurance["stake_cents"]
        details["insurance_net_cents"] = insurance["net_cents"]
    return details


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
    """Return a strategy that repeats the bets, insurance and moves in one seat's stored rows.

    Where damaged rows give no legal answer it plays on, so that comparing the replay with the
    stored run can name the fault.
    """

    def stored(model: Any, column: Any) -> rounds.StoredRounds:
        of_seat = select(model.round_no, column).where(model.seat == seat)
        return rounds.StoredRounds(connection, run, model, of_seat)

    bets = stored(BlackjackBetRow, BlackjackBetRow.bet_cents)
    card_counts = stored(HandRow, HandRow.card_count)
    moves = stored(BlackjackMoveRow, BlackjackMoveRow.actions)
    insurance = stored(BlackjackInsuranceRow, BlackjackInsuranceRow.stake_cents)
    table = TableRules.of(Rules.read(run.rules))
    current_round = (0, 0)
    actions = iter([""])

    def actions_in(trial_no: int, round_no: int) -> Iterator[str]:
        if hands := moves.rows_at(trial_no, round_no):
            return (action for (words,) in hands for action in str(words).split())
        # A seat with no row of moves hit for each card after its first two.
        counts = card_counts.rows_at(trial_no, round_no)
        return ("hit" for (cards,) in counts for _ in range(_whole_or_zero(cards) - 2))

    def decide(view: BlackjackView) -> str:
        nonlocal current_round, actions
        upcard = points_for(view.dealer_shows)
        if "surrender" in view.legal and is_surrender_before_peek(table, upcard):
            # Any other move will be asked for again, after the peek.
            first = next(actions_in(view.trial_no, view.round_no), "")
            return "surrender" if first == "surrender" else "stand"
        if current_round != (view.trial_no, view.round_no):
            current_round = view.trial_no, view.round_no
            actions = actions_in(*current_round)
        action = next(actions, "")
        return action if action in view.legal else "stand"

    def bet(view: BlackjackView) -> float:
        rows = bets.rows_at(view.trial_no, view.round_no)
        cents = _whole_or_zero(rows[0][0]) if rows else 0
        return max(cents, 0) / 100

    def insure(view: BlackjackView) -> bool:
        return bool(insurance.rows_at(view.trial_no, view.round_no))

    return Code(decide, bet, insure=insure)


def _whole_or_zero(stored: object) -> int:
    return stored if isinstance(stored, int) else 0
