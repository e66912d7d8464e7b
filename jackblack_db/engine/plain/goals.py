"""Noticing a game whose goal points the wrong way, which would rank its worst player first."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from jackblack_db.core.errors import GameError
from jackblack_db.core.runs import Player, Setup
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.game import Game
from jackblack_db.engine.plain.engine import Dealer, rehearsing

_ROUNDS_THAT_SHOW_IT, _MOST_TRIALS = 20, 100


def check_direction(game: Game, setup: Setup) -> None:
    """Refuse the game if its winners, in random play, always do worse by the goal."""
    if game.goal is None or isinstance(game.play, Engine):
        return
    shown = 0
    with rehearsing():
        for winners_did_worse in islice(_telling_rounds(game, setup), _ROUNDS_THAT_SHOW_IT):
            if not winners_did_worse:
                return
            shown += 1
    if shown == _ROUNDS_THAT_SHOW_IT:
        has, mend = ("most", "Take out") if game.lower_is_better else ("fewest", "Write")
        raise GameError(
            f"The winners of {game.name} have the {has} {game.goal}, but its players would be "
            f"ranked by the {game.counting.main.best_end}. {mend} Game(lower_is_better=True)."
        )


def _telling_rounds(game: Game, setup: Setup) -> Iterator[bool]:
    """Yield whether the winners did worse than the losers, for each round that tells them apart."""
    assert game.goal
    assert not isinstance(game.play, Engine)
    players = [Player(player.name) for player in setup.players]
    merit = game.counting.main.merit
    dealer = Dealer(game, game.play, replace(setup, players=players, seed=0))
    for trial_no in range(1, _MOST_TRIALS + 1):
        for played in dealer.rounds_of(trial_no):
            winners, losers = set(), set()
            for hand in played.hands:
                if hand.outcome == "win":
                    winners.add(merit(hand.counts.get(game.goal, 0)))
                elif hand.outcome == "loss":
                    losers.add(merit(hand.counts.get(game.goal, 0)))
            if winners and losers and len(winners | losers) > 1:
                yield max(winners) <= min(losers)
