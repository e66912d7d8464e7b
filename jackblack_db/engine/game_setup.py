"""Setting up a game of your own, and noticing one whose goal points the wrong way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from jackblack_db.core.errors import GameError
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Player, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import normalised
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.game import Game
from jackblack_db.engine.plain.engine import Dealer, rehearsing
from jackblack_db.engine.plain.strategy_files import player_with
from jackblack_db.engine.registry import own_game
from jackblack_db.engine.seating import full_table
from jackblack_db.engine.user_code import OwnStrategy


def game_setup(
    game: Game | FilePath,
    players: Mapping[str, OwnStrategy | None] | Sequence[Player] | None = None,
    *,
    trials: int = 1,
    seed: int | None = None,
    **rules: Any,
) -> Setup:
    """A run of your own game, given as the `Game`, as its file or by its installed name.

    `players` maps names, in seat order, to strategies: `random`, one that the game names, a `.py`
    or `.csv` file, or a function. Fewer, named after the game's own seats, stand for those seats.
    """
    found = own_game(game)
    read = found.rules.read(rules)
    if isinstance(players, Mapping):
        players = [
            Player(normalised(name))
            if strategy is None
            else player_with(normalised(name), strategy)
            for name, strategy in players.items()
        ]
    table, deck = full_table(found, list(players or ())), found.deck_for(read)
    setup = Setup(found.name, deck, table, read.stored(), seed_or_new(seed), trials, found)
    check_direction(found, setup)
    return setup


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
        for hands, _ in dealer.rounds_of(trial_no):
            winners, losers = set(), set()
            for _, counts, _, outcome in hands:
                if outcome == "win":
                    winners.add(merit(counts.get(game.goal, 0)))
                elif outcome == "loss":
                    losers.add(merit(counts.get(game.goal, 0)))
            if winners and losers and len(winners | losers) > 1:
                yield max(winners) <= min(losers)
