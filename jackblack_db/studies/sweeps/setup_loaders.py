"""Getting a setup with a user's game or strategies to wherever it is played.

A user's file travels as its sources, and is loaded anew for each seating. So it plays the
same in this process as in any worker, whatever was played before it.
"""

import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from uuid import uuid4

from jackblack_db.core.runs import Code, Setup
from jackblack_db.engine.counting import TrialCounter
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import printing_to_stderr

SetupLoader = Callable[[], Setup]
"""Each call returns the setup with a new copy of all the code that comes from files."""


def local_loader(setup: Setup) -> SetupLoader:
    """For this process. A function that was passed from Python is used as it is."""
    players, loaders = list(setup.players), {}
    for seat, player in enumerate(players):
        if player.code and player.code.load_again:
            players[seat], loaders[seat] = replace(player, code=None), player.code.load_again
    load_game = setup.own_game and setup.own_game.load_again
    own_game = None if load_game else setup.own_game
    without_code = replace(setup, players=players, own_game=own_game)
    return partial(_with_new_code, without_code, loaders, load_game)


def portable_loader(setup: Setup) -> SetupLoader:
    """For any process. Raises whatever pickling a user's function does, as with an open file."""
    import cloudpickle

    return partial(_unpickled_setup, cloudpickle.dumps(local_loader(setup)))


@dataclass(frozen=True)
class LoadingCounter:
    """A `TrialCounter` that loads its setup where it runs, once for a series of its tasks."""

    load_setup: SetupLoader = field(compare=False)
    token: str = field(default_factory=lambda: uuid4().hex)

    def __call__(self, pieces: Sequence[range]) -> Sequence[Sequence[int]]:
        with printing_to_stderr():
            return _loaded_counter(self)(pieces)


# Tasks come one seating after another, so a worker needs only the latest.
@lru_cache(maxsize=1)
def _loaded_counter(counter: LoadingCounter) -> TrialCounter:
    setup = counter.load_setup()
    return game_of(setup).engine.counter([setup], False)


def _with_new_code(
    setup: Setup, loaders: Mapping[int, Callable[[], Code]], load_game: Callable[[], Game] | None
) -> Setup:
    players = [
        replace(player, code=loaders[seat]()) if seat in loaders else player
        for seat, player in enumerate(setup.players)
    ]
    return replace(setup, players=players, own_game=load_game() if load_game else setup.own_game)


def _unpickled_setup(pickled_loader: bytes) -> Setup:
    load_setup: SetupLoader = pickle.loads(pickled_loader)
    return load_setup()
