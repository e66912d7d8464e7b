"""One seat's decisions, read back from the stored plays."""

from sqlalchemy import Connection, select

from jackblack_db.core.runs import Code, Run
from jackblack_db.games.doudizhu.view import PASS, DouDizhuView
from jackblack_db.store.queries.rounds import StoredRounds
from jackblack_db.store.schema.game_models import DouDizhuPlayRow


def stored_decisions(connection: Connection, run: Run, _seat: int) -> Code:
    plays = select(DouDizhuPlayRow.round_no, DouDizhuPlayRow.cards)
    stored = StoredRounds(connection, run, DouDizhuPlayRow, plays)

    def decide(view: DouDizhuView) -> object:
        turns, turn = stored.rows_at(view.trial_no, view.round_no), len(view.history)
        action = turns[turn][0] or PASS if turn < len(turns) else None
        # After an impossible turn, the comparison of the rows will name it.
        return action if action in view.legal else view.legal[0]

    return Code(decide)
