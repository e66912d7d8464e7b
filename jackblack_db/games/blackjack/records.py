"""Stored rounds as plain data, with their money, split hands and shuffles."""

from collections.abc import Iterator

from sqlalchemy import Connection

from jackblack_db.core.runs import Record, Run
from jackblack_db.games.blackjack.rules import TARGET
from jackblack_db.store.queries import rounds
from jackblack_db.store.schema.game_models import (
    BlackjackBetRow,
    BlackjackMoveRow,
    BlackjackShoeRow,
)


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    models = (BlackjackBetRow, BlackjackMoveRow, BlackjackShoeRow)
    bets, moves, shoes = (rounds.own_rows(connection, model, run, span) for model in models)
    for played in rounds.round_records(connection, run, span):
        moved = next(moves)
        for hand, bet in rounds.paired(run, played["hands"][:-1], next(bets)):
            hand.update(bet)
            own = [move for move in moved if move["seat"] == hand["seat"]]
            if len(own) > 1:
                hand["split_hands"] = [_split_hand(run, hand, move) for move in own]
            elif hand["total"] is None:
                raise rounds.damaged(run)
            elif own:
                hand["actions"] = own[0]["actions"]
        for shoe in next(shoes):
            played["true_count"], after = shoe["true_count"], shoe["shuffled_after"]
            played |= {"shuffled": after is not None, "shuffled_after": after}
        yield played


def _split_hand(run: Run, seat: Record, move: Record) -> Record:
    start, net = move["first_position"] - 1, move["net_cents"]
    if len(cards := seat["cards"][start : start + move["card_count"]]) != move["card_count"]:
        raise rounds.damaged(run)
    return {
        "cards": cards,
        "total": move["total"],
        "outcome": "win" if net > 0 else "loss" if net < 0 else "tie",
        "busted": move["total"] > TARGET,
        "actions": move["actions"],
        "wagered_cents": move["stake_cents"],
        "net_cents": net,
    }
