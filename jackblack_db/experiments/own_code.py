"""Giving a stored sweep its users' strategies again. Their stored source is never run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Code, Player, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_code import is_own, with_own_strategy
from jackblack_db.experiments.grid import Experiment, Grid


def with_files(experiment: Experiment, files: Sequence[FilePath]) -> Experiment:
    """Each file plays for those whose stored source is the same."""
    if not files:
        return experiment
    grid, codes = experiment.grid, dict[tuple[str, str], Code | None]()
    wanted = {_identity(player) for point in grid.at.values() for player in point.own_players}
    for file in files:
        players = [with_own_strategy(Player(name), file) for name in {name for name, _ in wanted}]
        if not wanted.intersection(map(_identity, players)):
            raise changed_strategy(str(file))
        codes |= {_identity(player): player.code for player in players}
    points = {
        n: at._replace(players=[replace(p, code=codes.get(_identity(p))) for p in at.players])
        for n, at in grid.at.items()
    }
    return experiment._replace(grid=replace(grid, at=points))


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
        f"The strategy {quoted(name)} has changed since the sweep began, or had no part in it. "
        "Its source as it was played is in sweep_grid.players."
    )


def _identity(player: Player) -> tuple[str, str]:
    return player.name, setting(player, "sha256")
