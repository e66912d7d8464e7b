"""A sweep: one setup, played on the same shuffles at every point of a grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from math import prod

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_GRID_POINTS, MAX_SWEEP_DRAWS
from jackblack_db.core.runs import Player, Record, Setup
from jackblack_db.core.text import normalised, quoted
from jackblack_db.engine.counting import counting_of
from jackblack_db.engine.registry import game_named

_MOST_BLOCKS = 200

Counts = list[list[int]]
"""For each block, every seat's counters, one seat after another."""


@dataclass(frozen=True)
class Grid:
    """The players in seat order, and by name the max hits to try for some of them."""

    players: Sequence[Player]
    varied: Mapping[str, range]

    @cached_property
    def points(self) -> dict[int, list[int]]:
        """Every seat's max hit at each point. The last varied player changes fastest."""
        choices = (
            dict(zip(self.varied, values, strict=True)) for values in product(*self.varied.values())
        )
        return {
            point_no: [chosen.get(player.name, player.max_hit or 0) for player in self.players]
            for point_no, chosen in enumerate(choices, 1)
        }

    @property
    def varied_seats(self) -> list[int]:
        names = [player.name for player in self.players]
        return [names.index(name) + 1 for name in self.varied]

    def players_at(self, point_no: int) -> list[Player]:
        names = (player.name for player in self.players)
        return list(map(Player, names, self.points[point_no]))

    def describe(self) -> list[str]:
        return [f"{name}={values[0]}-{values[-1]}" for name, values in self.varied.items()]


@dataclass(frozen=True)
class Sweep:
    """A stored sweep, without its counts. `finished` holds the numbers of its finished points."""

    id: int
    uid: str
    created_at: str
    deck_id: int
    deck_source: str
    deck_fingerprint: str
    seed: int
    trials: int
    rules: Record
    version: str
    grid: Grid
    finished: list[int]
    game: str = "jackblack"

    @property
    def unfinished(self) -> list[int]:
        return sorted(self.grid.points.keys() - set(self.finished))


def blocks_of(trials: int) -> list[range]:
    """The trials, counted from 0, in blocks as equal as can be. Stored sweeps rely on this.

    >>> blocks_of(300)[:3]
    [range(0, 1), range(1, 3), range(3, 4)]
    """
    count = min(trials, _MOST_BLOCKS)
    edges = (block * trials // count for block in range(count + 1))
    return [range(start, stop) for start, stop in pairwise(edges)]


def setup_at(setup: Setup, grid: Grid, point_no: int) -> Setup:
    return replace(setup, players=grid.players_at(point_no))


def checked_grid(setup: Setup, vary: Mapping[str, range]) -> Grid:
    game = game_named(setup.game)
    counting_of(setup.game)
    game.check(setup)
    varied = {normalised(name): values for name, values in vary.items()}
    names = [player.name for player in setup.players]
    if any(player.settings for player in setup.players):
        raise InputError("A sweep takes only players with max hits.")
    if not varied:
        raise InputError(f"Say whose max hit to vary, such as --vary {names[0]}=20-30.")
    for name, values in varied.items():
        if name not in names:
            raise InputError(f"No player is called {quoted(name)}; they are {', '.join(names)}.")
        if values.step != 1 or not values:
            raise InputError(f"The max hits for {name} must be a rising range with no gaps.")
    # A varied player's own max hit is never played, and so is no part of the sweep.
    for end in (-1, 0):
        players = [
            replace(p, max_hit=varied[p.name][end]) if p.name in varied else p
            for p in setup.players
        ]
        game.check_players(players)
    points = prod(map(len, varied.values()))
    if points > MAX_GRID_POINTS:
        raise InputError(f"The grid has {points:,} points, and the limit is {MAX_GRID_POINTS:,}.")
    if (draws := points * setup.trials * game.draws_per_trial(setup)) > MAX_SWEEP_DRAWS:
        raise InputError(f"That is about {draws:,} draws, and the limit is {MAX_SWEEP_DRAWS:,}.")
    return Grid(players, varied)
