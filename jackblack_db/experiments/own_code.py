"""Giving a stored sweep its user's game and strategies again. Their stored source is never run."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Code, Player, modules_of, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import has_same_source, playable_game_of
from jackblack_db.engine.user_code import is_own, with_own_strategy
from jackblack_db.experiments.grid import Experiment, Grid, Sweep
from jackblack_db.version import RELEASES_BEFORE_0_3, __version__

log = logging.getLogger(__name__)


def with_files(experiment: Experiment, files: Sequence[FilePath]) -> Experiment:
    """Each file plays for those whose stored sources are the same."""
    wanted = {strategy_identity(p) for at in experiment.grid.at.values() for p in at.own_players}
    names, given = sorted({name for name, *_ in wanted}), []
    for file in files:
        players = [with_own_strategy(Player(name), file) for name in names]
        if not any(strategy_identity(player, experiment.version) in wanted for player in players):
            raise changed_strategy(str(file))
        given += players
    return _with_code_of(experiment, given)


def with_code_from(experiment: Experiment, other: Experiment) -> Experiment:
    """The stored experiment with the code of another, which has been found to match it."""
    if experiment.version in RELEASES_BEFORE_0_3:
        _warn_of_unstored_modules(p for at in other.grid.at.values() for p in at.own_players)
    points = {
        point_no: point._replace(players=other.grid.at[point_no].players)
        for point_no, point in experiment.grid.at.items()
    }
    return experiment._replace(game=other.game, grid=replace(experiment.grid, at=points))


def with_game(experiment: Experiment, sweep: Sweep, given: Sequence[Game]) -> Experiment:
    """The stored experiment with a game that can play it, which must not have changed since."""
    if (game := playable_game_of(sweep, given)) is None:
        raise InputError(
            f"Stored code is never run. To play sweep {sweep.id}, name the file of the game "
            f"{quoted(sweep.game)} again, or install it."
        )
    if not has_same_source(game, sweep):
        raise changed_game(game)
    return experiment._replace(game=game)


def strategy_identity(player: Player, version: str = __version__) -> tuple[str, str, str | None]:
    """What that release stored to know a player's strategy again."""
    modules = None if version in RELEASES_BEFORE_0_3 else setting(player, "modules_sha256")
    return player.name, setting(player, "sha256"), modules


def lacking_code(grid: Grid, points: Iterable[int]) -> list[str]:
    """The strategies that these points need, and do not have."""
    players = (player for point_no in points for player in grid.at[point_no].own_players)
    return list(dict.fromkeys(str(setting(p, "strategy")) for p in players if p.code is None))


def require_code(grid: Grid, points: Iterable[int]) -> None:
    if lacking := lacking_code(grid, points):
        mend = f"name it again with --strategy {lacking[0]}"
        if not is_own(lacking[0]):
            mend = "pass it to `sweep` again, with resume=True"
        raise InputError(f"Stored code is never run. To play {quoted(lacking[0])}, {mend}.")


def changed_strategy(name: str) -> InputError:
    return InputError(
        f"The strategy {quoted(name)}, or a module that it imports, has changed since the sweep "
        "began, or had no part in it. The sources as they were played are in sweep_grid.players."
    )


def changed_game(game: Game) -> InputError:
    return InputError(
        f"The game {game.name} has changed since the sweep began. "
        "Its source as it was played is in sweep_games."
    )


def _with_code_of(experiment: Experiment, given: Sequence[Player]) -> Experiment:
    if experiment.version in RELEASES_BEFORE_0_3:
        _warn_of_unstored_modules(given)
    by_identity: dict[object, Code | None] = {}
    # Before 0.3.0, only their names tell apart equal files that import different modules.
    by_name: dict[object, Code | None] = {}
    for player in given:
        identity = strategy_identity(player, experiment.version)
        by_identity[identity] = by_name[identity, setting(player, "strategy")] = player.code

    def with_code(player: Player) -> Player:
        identity = strategy_identity(player)
        named = by_name.get((identity, setting(player, "strategy")))
        return replace(player, code=named or by_identity.get(identity))

    points = {
        point_no: point._replace(players=list(map(with_code, point.players)))
        for point_no, point in experiment.grid.at.items()
    }
    return experiment._replace(grid=replace(experiment.grid, at=points))


def _warn_of_unstored_modules(players: Iterable[Player]) -> None:
    if paths := sorted({path for player in players for path in modules_of(player)}):
        log.warning(
            "Warning: releases before 0.3.0 did not store the modules that a strategy imports, so "
            "a change to %s would go unnoticed.",
            ", ".join(paths),
        )
