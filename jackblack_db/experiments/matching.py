"""Finding the stored sweep that a repeated command means."""

from collections.abc import Iterable

from jackblack_db.core.errors import NotFoundError
from jackblack_db.core.runs import Player, has_own_strategy, setting
from jackblack_db.engine.registry import has_same_source
from jackblack_db.engine.user_code import SOURCE_SETTINGS
from jackblack_db.experiments.grid import Experiment, Grid, Sweep
from jackblack_db.experiments.own_code import changed_game, changed_strategy, strategy_identity


def first_match(
    sweeps: Iterable[Sweep], wanted: Experiment, seed: int | None, precision: float | None
) -> Sweep:
    """No `seed` matches any. With a `precision`, that counts in place of the number of trials."""
    outline, edited = _outline(wanted.grid), None
    game_was_edited = False
    for sweep in sweeps:
        is_as_long = sweep.precision == precision if precision else sweep.trials == wanted.trials
        is_alike = sweep.game == wanted.game.name and is_as_long and seed in (None, sweep.seed)
        if is_alike and _outline(sweep.grid) == outline:
            if not has_same_source(wanted.game, sweep):
                game_was_edited = True
                continue
            pairs = zip(_players(sweep.grid), _players(wanted.grid), strict=True)
            edits = (
                new
                for old, new in pairs
                if strategy_identity(old) != strategy_identity(new, sweep.version)
            )
            if (edited := next(edits, None)) is None:
                return sweep
    if game_was_edited and not edited:
        raise changed_game(wanted.game)
    if edited:
        raise changed_strategy(setting(edited, "strategy"))
    raise NotFoundError("No stored sweep has these inputs. Leave out --resume to start one.")


def _outline(grid: Grid) -> object:
    """All that is played, but for what is in users' strategies."""
    points = [(dict(at.settings), at.rules, at.deck_fingerprint) for at in grid.at.values()]
    return grid.rotates_seats, points, list(map(_without_source, _players(grid)))


def _without_source(player: Player) -> object:
    if not has_own_strategy(player):
        return player
    return player.name, {**(player.settings or {}), **dict.fromkeys(SOURCE_SETTINGS)}


def _players(grid: Grid) -> list[Player]:
    return [player for point in grid.at.values() for player in point.players]
