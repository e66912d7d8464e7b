"""One seat's decisions, read back from the sizes of its stored hands."""

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Run
from jackblack_db.games.jackblack.strategies import HIT, STAND, JackBlackView, UnstoredRound
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.models import HandRow


def stored_decisions(connection: Connection, run: Run, seat: int) -> Code:
    """Return a strategy that hits until each hand has as many cards as the stored one."""
    sizes = select(HandRow.round_no, HandRow.card_count).where(HandRow.seat == seat)
    stored = StoredRounds(connection, run, HandRow, sizes)

    def decide(view: JackBlackView) -> str:
        if rows := stored.rows_at(view.trial_no, view.round_no):
            stored_size = rows[0][0]
            return HIT if len(view.cards) < stored_size else STAND
        # Every card counts at least 1, so no hand has more cards than the target.
        could_outlast = run.deck_size - len(view.seen) < view.seats * view.target
        if could_outlast and run.rules["last_round"] == "drop":
            raise UnstoredRound
        # The run has lost this hand. Comparing the replayed rows with it will report that.
        return STAND

    return Code(decide)
