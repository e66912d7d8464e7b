"""Playing a setup whose strategies are entrants, each in its own process."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from jackblack_db.core.runs import Code, Player, Setup, setting
from jackblack_db.engine.game import Game
from jackblack_db.execution.entrants import EntrantCode, Terms, code_of_function
from jackblack_db.execution.guard import GuardedSeat, guarding
from jackblack_db.studies.sweeps.setup_loaders import LoadingCounter, SetupLoader, portable_loader


@dataclass(frozen=True)
class GuardedCounter(LoadingCounter):
    """A `TrialCounter` for a `guarded_loader`. Raises `BreakdownError` if an entrant fails."""

    names: tuple[str, ...] = field(kw_only=True)

    def __call__(self, pieces: Sequence[range]) -> Sequence[Sequence[int]]:
        with guarding(self.names):
            return super().__call__(pieces)


def guarded_loader(setup: Setup, terms: Terms) -> SetupLoader:
    """For any process. What it loads can be played only within `guarding`."""
    players = []
    for seat, player in enumerate(setup.players, 1):
        player = _with_named_strategy(player, setup.own_game)
        if code := player.code:
            if not isinstance(code.decide, EntrantCode):
                code = code_of_function(partial(Code, code.decide, bid=code.bid), player.name)
            seated = partial(_seated, seat, code.decide, terms)
            player = replace(player, code=code._replace(load_again=seated))
        players.append(player)
    return portable_loader(replace(setup, players=players))


def _with_named_strategy(player: Player, game: Game | None) -> Player:
    """A strategy that comes with a user's game can fail as any other can, so it is guarded too."""
    name = setting(player, "strategy")
    if player.code or not (game and game.definition and name in game.strategies):
        return player
    load = partial(Code, game.strategies[name])
    if game.load_again:
        load = partial(_strategy_of_game, game.load_again, name)
    code = code_of_function(load, player.name, loads_the_game=bool(game.load_again))
    settings = {"strategy": name, "sha256": game.definition.sha256}
    return replace(player, settings=settings, code=code)


def _strategy_of_game(load_game: Callable[[], Game], name: str) -> Code:
    return Code(load_game().strategies[name])


def _seated(seat: int, code: Any, terms: Terms) -> Code:
    guarded = GuardedSeat(seat, code, terms)
    return Code(guarded.decide, bid=guarded.bid)
