"""A stored run's results at each count at the bet, as SQL aggregates."""

from itertools import starmap
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, case, func, select

from jackblack_db.core.runs import Run
from jackblack_db.games.blackjack.counting.earnings import CountResult, CountSums, results_by_count
from jackblack_db.games.blackjack.play.seats import FURTHEST_COUNT
from jackblack_db.games.blackjack.play.table import TENTHS_PER_BET
from jackblack_db.store.schema.game_models import BlackjackBetRow as BetRow
from jackblack_db.store.schema.game_models import BlackjackCountRow as CountRow
from jackblack_db.store.schema.game_models import BlackjackShoeRow as ShoeRow
from jackblack_db.store.schema.models import Query


def stored_by_count(connection: Connection, run: Run, seat: int) -> list[CountResult]:
    """Return the result of one unit bet at each count that the player's bets follow.

    A round with no row of `blackjack_counts` was bet at the shoe's Hi-Lo count, and its money
    tells its tenths. Part of a cent was rounded down, so the division rounds up.
    """
    bet, net = BetRow.bet_cents, BetRow.net_cents
    from_money = (TENTHS_PER_BET * net + case((net > 0, bet - 1), else_=0)) // bet
    tenths = func.coalesce(CountRow.tenths_won, from_money)
    any_count = func.coalesce(CountRow.count, ShoeRow.true_count)
    count = func.max(-FURTHEST_COUNT, func.min(any_count, FURTHEST_COUNT))
    is_same_bet = and_(
        CountRow.run_id == run.id, CountRow.round_no == BetRow.round_no, CountRow.seat == seat
    )
    query = bets_with_shoes(run, seat, count).outerjoin(CountRow, is_same_bet)
    sums = query.add_columns(func.total(tenths), sum_of_products(tenths, tenths))
    return results_by_count(starmap(CountSums, connection.execute(sums)))


def bets_with_shoes(run: Run, seat: int, count: ColumnElement[Any]) -> Query:
    """Select each value of `count` in order, and how many of the player's rounds had it."""
    is_same_round = (ShoeRow.run_id == run.id) & (ShoeRow.round_no == BetRow.round_no)
    return (
        select(count, func.count())
        .join_from(BetRow, ShoeRow, is_same_round)
        .where(BetRow.run_id == run.id, BetRow.seat == seat)
        .group_by(count)
        .order_by(count)
    )


def sum_of_products(first: Any, second: Any) -> ColumnElement[float]:
    """Multiply two columns as floats, since products of cents can overflow SQLite's integers."""
    return func.total(first * 1.0 * second)
