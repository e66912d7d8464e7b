"""One seat's bets and decisions, read back from its stored rows."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Run
from jackblack_db.games.blackjack.questions import BlackjackView
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.game_models import BlackjackBetRow as Bet
from jackblack_db.store.schema.game_models import BlackjackMoveRow as Move
from jackblack_db.store.schema.models import HandRow


def stored_decisions(connection: Connection, run: Run, seat: int) -> Code:
    """Where the rows give no legal answer it plays on, and their comparison names the fault."""
    bets, sizes, moves = (
        StoredRounds(connection, run, row, select(row.round_no, column).where(row.seat == seat))
        for row, column in (
            (Bet, Bet.bet_cents),
            (HandRow, HandRow.card_count),
            (Move, Move.actions),
        )
    )
    current, actions = (0, 0), iter([""])

    def actions_of(when: tuple[int, int]) -> Iterator[str]:
        if hands := moves.rows_at(*when):
            return (action for (words,) in hands for action in str(words).split())
        return ("hit" for (cards,) in sizes.rows_at(*when) for _ in range(_number(cards) - 2))

    def decide(view: BlackjackView) -> str:
        nonlocal current, actions
        if (when := (view.trial_no, view.round_no)) != current:
            current, actions = when, actions_of(when)
        return action if (action := next(actions, "")) in view.legal else "stand"

    def bet(view: BlackjackView) -> float:
        stored = (_number(cents) for (cents,) in bets.rows_at(view.trial_no, view.round_no))
        return max(next(stored, 1), 1) / 100

    return Code(decide, bet)


def _number(stored: object) -> int:
    return stored if isinstance(stored, int) else 0
