"""Picking up a stored sweep: finding the one that a command means, and giving it its code."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import (
    Code,
    Player,
    has_own_strategy,
    has_unknown_modules,
    modules_of,
    setting,
)
from jackblack_db.core.text import quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.user_code import SOURCE_SETTINGS, changed_files, is_own, with_own_strategy
from jackblack_db.store.schema.families import SWEEPS
from jackblack_db.studies.resuming import changed_strategy
from jackblack_db.studies.sweeps.grid import Experiment, Grid, Sweep

log = logging.getLogger(__name__)


def with_files(experiment: Experiment, files: Sequence[FilePath]) -> Experiment:
    """Give each file's code to the stored players who played by it."""
    stored = [player for point in experiment.grid.at.values() for player in point.own_players]
    codes: dict[tuple[str, str], Code | None] = {}
    for file in files:
        # The file must equal one that was accepted before, so it needs no other check.
        names = {player.name for player in stored}
        given = [with_own_strategy(Player(name), file, has_basic=True) for name in names]
        by_name = {player.name: player for player in given}
        changes = [changed_files(player, by_name[player.name]) for player in stored]
        alike = [player for player, changed in zip(stored, changes, strict=True) if not changed]
        if not alike:
            raise _changed_strategy(str(file), min(changes, key=len, default=[]))
        _warn_of_unstored_modules((player, by_name[player.name]) for player in alike)
        for player in _played_by(file, alike):
            codes[_place_of(player)] = by_name[player.name].code
    points = {
        point_no: point._replace(
            players=[replace(player, code=codes.get(_place_of(player))) for player in point.players]
        )
        for point_no, point in experiment.grid.at.items()
    }
    return experiment._replace(grid=replace(experiment.grid, at=points))


def _played_by(file: FilePath, alike: Sequence[Player]) -> Sequence[Player]:
    """Of the players whose stored sources equal this file's, those who played by this file.

    A file may have moved. But two with the same text can read different data from beside them,
    so then only the path tells which is meant.
    """
    paths = list(dict.fromkeys(setting(player, "strategy") for player in alike))
    same = [path for path in paths if Path(path).resolve() == Path(file).resolve()]
    if len(paths) > 1 and not same:
        raise InputError(
            f"{quoted(str(file))} has the text of {', '.join(paths)}. "
            "Name it by the path of the one that is meant."
        )
    return [player for player in alike if setting(player, "strategy") in (same or paths)]


def _place_of(player: Player) -> tuple[str, str]:
    return player.name, setting(player, "strategy")


def with_code_from(experiment: Experiment, other: Experiment) -> Experiment:
    """The stored experiment with the code of another, which has been found to match it."""
    _warn_of_unstored_modules(zip(_players(experiment.grid), _players(other.grid), strict=True))
    points = {
        point_no: point._replace(players=other.grid.at[point_no].players)
        for point_no, point in experiment.grid.at.items()
    }
    return experiment._replace(game=other.game, grid=replace(experiment.grid, at=points))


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


def _warn_of_unstored_modules(stored_and_given: Iterable[tuple[Player, Player]]) -> None:
    paths: set[str] = set()
    for stored, given in stored_and_given:
        if has_unknown_modules(stored):
            paths.update(modules_of(given))
    if paths:
        log.warning(
            "Warning: this sweep was stored without the modules that its strategies import, so "
            "a change to %s would go unnoticed.",
            ", ".join(sorted(paths)),
        )


def has_same_grid(wanted: Experiment, sweep: Sweep) -> bool:
    return _outline(sweep.grid, wanted.game) == _outline(wanted.grid, wanted.game)


def edit_since(wanted: Experiment, sweep: Sweep) -> InputError | None:
    """Return the error for the first strategy that differs from the sweep's, if one does."""
    for old, new in zip(_players(sweep.grid), _players(wanted.grid), strict=True):
        if files := changed_files(old, new):
            return _changed_strategy(setting(new, "strategy"), files)
    return None


def _changed_strategy(name: str, files: Sequence[str]) -> InputError:
    return changed_strategy(SWEEPS, name, "sweep_grid.players", files)


def _outline(grid: Grid, game: Game) -> object:
    """All that the grid plays, but for the text of users' strategies and any retired rule."""
    offered, points = [rule.key for rule in game.rules.offered()], []
    for at in grid.at.values():
        rules = {key: at.rules[key] for key in offered if key in at.rules}
        points.append((dict(at.settings), rules, at.deck_fingerprint))
    return grid.rotates_seats, points, list(map(_without_source, _players(grid)))


def _without_source(player: Player) -> object:
    if not has_own_strategy(player):
        return player
    return player.name, {**(player.settings or {}), **dict.fromkeys(SOURCE_SETTINGS)}


def _players(grid: Grid) -> list[Player]:
    return [player for point in grid.at.values() for player in point.players]
