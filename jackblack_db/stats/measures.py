"""The figures that the tracker reports, each declared once by its game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, NamedTuple

from jackblack_db.core.pages import FigureCell
from jackblack_db.core.text import money
from jackblack_db.stats.intervals import Estimate, difference

NO_FIGURE = "-"
_MOST_LOPSIDED = 1.5
"""An interval is written with ± only if its longer side is at most so many times its shorter."""
_FORMATS = {"rate": ".2%", "mean": ".2f", "return": "+z.2%", "count": ""}


@dataclass(frozen=True)
class Measure:
    """A figure in a report: the counter `numerator`, divided by `denominator` if there is one.

    If it names no counter, the game works the figure out itself. A `rate` lies between 0 and 1, and
    `money` is in cents. `sentence` opens the figure's line in a text report. The JSON keys of its
    interval are `stem` followed by `_low` and `_high`. `better` says whether a player wants it high
    or low; a `return` is wanted high by default.
    """

    name: str
    kind: Literal["rate", "mean", "return", "money", "count"]
    numerator: str = ""
    denominator: str = ""
    sentence: str = ""
    title: str = ""
    stem: str = ""
    is_reported: bool = True
    is_compared: bool = True
    better: Literal["higher", "lower"] | None = None

    @property
    def direction(self) -> int:
        """1 if a player wants it high, -1 if low, and 0 if it is neither good nor bad."""
        if self.better is None:
            return 1 if self.kind == "return" else 0
        return 1 if self.better == "higher" else -1

    @property
    def better_end(self) -> str | None:
        """The `direction` as standings store it."""
        return {1: "higher", -1: "lower"}.get(self.direction)

    @property
    def best_end(self) -> str:
        """The word for the end that leads. Where neither end is better, that is the highest."""
        return "lowest" if self.direction < 0 else "highest"

    def merit(self, value: float | None) -> float:
        """Return a key for ranking, which is greatest at the `best_end` and least for no value."""
        if value is None:
            return -inf
        return -value if self.direction < 0 else value

    @property
    def label(self) -> str:
        return self.title or self.name.replace("_", " ")

    @property
    def is_percentage(self) -> bool:
        return self.kind in ("rate", "return")

    def interval(self, estimate: Estimate) -> tuple[float | None, float | None]:
        return estimate.interval(is_rate=self.kind == "rate")

    def difference(
        self, first: Estimate, second: Estimate, correlation: float | None = None
    ) -> Estimate:
        """Estimate `second` minus `first`."""
        return difference(first, second, correlation, is_rate=self.kind == "rate")

    def columns(self, estimate: Estimate) -> dict[str, float | None]:
        """Return the value and the ends of its interval, under their keys in a row."""
        low, high = self.interval(estimate)
        return {self.name: estimate.value, self.key("low"): low, self.key("high"): high}

    def key(self, part: Literal["low", "high", "exact"]) -> str:
        """Return the JSON key of one end of the interval, or of the exact figure."""
        return f"{self.stem or self.name}_{part}"

    def shown(self, value: Any) -> str:
        """Format a value as a report shows it."""
        if value is None:
            return NO_FIGURE
        return money(value) if self.kind == "money" else format(value, _FORMATS[self.kind])

    def with_interval(
        self,
        value: float | None,
        low: float | None = None,
        high: float | None = None,
        *,
        signed: bool = False,
    ) -> str:
        """Format a value and its interval as a comparison shows them.

        >>> WIN_RATE.with_interval(0.3, 0.29, 0.31)
        '30.00% (29.00 to 31.00)'
        """
        return str(self.cell(value, low, high, signed=signed))

    def cell(
        self,
        value: float | None,
        low: float | None = None,
        high: float | None = None,
        *,
        signed: bool = False,
    ) -> FigureCell:
        if value is None:
            return FigureCell(NO_FIGURE)
        sign = "+" if signed else ""
        form = {"rate": f"{sign}.2%", "return": _FORMATS["return"]}.get(self.kind, f"{sign}.3f")
        if low is None or high is None:
            return FigureCell(format(value, form))
        return FigureCell(format(value, form), f"({low:{form}} to {high:{form}})".replace("%", ""))

    def margin_cell(
        self, value: float | None, low: float | None, high: float | None, *, signed: bool = False
    ) -> FigureCell:
        """A narrower `cell`, with ± the longer side of the interval, unless that would mislead.

        >>> str(WIN_RATE.margin_cell(0.3, 0.29, 0.312))
        '30.00% ±1.20'
        >>> str(WIN_RATE.margin_cell(0.01, 0.0, 0.05))
        '1.00% (0.00 to 5.00)'
        """
        number = self.cell(value, signed=signed).number
        if value is None or low is None or high is None:
            return FigureCell(number)
        shorter, longer = sorted([high - value, value - low])
        if longer > _MOST_LOPSIDED * shorter:
            return self.cell(value, low, high, signed=signed)
        margin = self.cell(longer).number.strip("+%")
        return FigureCell(number, f"±{margin}")

    def cell_in(self, row: Mapping[str, Any]) -> FigureCell:
        """Return the figure that a row has under this measure's keys."""
        return self.cell(row[self.name], row[self.key("low")], row[self.key("high")])


class Cases(NamedTuple):
    """Counters that a player has once for each of some `values`, such as the true counts."""

    values: range = range(0)
    counters: Sequence[str] = ()

    @property
    def width(self) -> int:
        return len(self.values) * len(self.counters)


def _share_of_hands(stem: str, counter: str, better: Literal["higher", "lower"] | None) -> Measure:
    return Measure(
        f"{stem}_rate", "rate", counter, "played", stem=stem, is_reported=False, better=better
    )


WIN_RATE = _share_of_hands("win", "wins", "higher")
TIE_RATE = _share_of_hands("tie", "ties", None)
LOSS_RATE = _share_of_hands("loss", "losses", "lower")
BUST_RATE = _share_of_hands("bust", "busts", "lower")
OUTCOME_RATES = (WIN_RATE, TIE_RATE, LOSS_RATE)
