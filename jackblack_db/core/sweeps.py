"""A sweep: one JackBlack setup, played on the same shuffles at every point of a grid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from jackblack_db.core.runs import Player, Record

_MOST_BLOCKS = 200

Counts = list[list[int]]
"""For each block, every seat's wins, ties, losses and busts, one seat after another."""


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
