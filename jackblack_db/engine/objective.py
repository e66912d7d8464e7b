"""The one figure by which a setup's players are ranked."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from jackblack_db.core.runs import Player, Recipe, Run
from jackblack_db.stats.measures import Measure

if TYPE_CHECKING:
    from sqlalchemy import Connection

CountsByCase = Mapping[int, Mapping[str, int]]
"""For each case that came up, in order, its counts by name."""


class SeatTotals(NamedTuple):
    """One player's totals at one point of a sweep: the `numerator` of a ratio, and those by case.

    Where the seats rotate, each shuffle was played several times, and `repeats` says how many.
    """

    played: Recipe
    player: Player
    numerator: int
    by_case: CountsByCase
    repeats: int


class Tangent(NamedTuple):
    """A figure with its 95% interval, and the `slope` at which it moves with a ratio's numerator.

    The slope gives it residuals, so that it is compared and ranked as any ratio is. `weight` is
    the number of rounds behind it.
    """

    value: float
    low: float
    high: float
    slope: float
    weight: int


class DerivedFigure(NamedTuple):
    """A figure that is the signed square of a mean, such as a card counter's SCORE.

    A player who has no sound one gets None from `in_sweep`, and is left out by `in_run`.
    """

    measure: Measure
    applies: Callable[[Player], bool]
    in_run: Callable[["Connection", Run], Mapping[int, Tangent]]
    in_sweep: Callable[[SeatTotals], Tangent | None]


class Objective(NamedTuple):
    """Players are ranked by the `ratio`, unless the `derived` figure applies to any of them."""

    ratio: Measure
    derived: DerivedFigure | None = None

    def measure_for(self, players: Iterable[Player]) -> Measure:
        if self.derived and any(map(self.derived.applies, players)):
            return self.derived.measure
        return self.ratio

    def named(self, name: str) -> Measure:
        """Return the measure whose name a result has stored."""
        is_derived = self.derived and self.derived.measure.name == name
        return self.derived.measure if self.derived and is_derived else self.ratio
