"""One seat's decisions, read back from the stored plays."""

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Run
from jackblack_db.games.doudizhu.patterns import PASS
from jackblack_db.games.doudizhu.view import DouDizhuView
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.game_models import DouDizhuPlayRow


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
