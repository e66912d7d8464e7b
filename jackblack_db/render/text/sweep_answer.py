"""A sweep's figures in words: its answer, and the numbers that text and pages share."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import floor, log10

from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.counting import counting_of
from jackblack_db.engine.registry import game_named
from jackblack_db.experiments.grid import describe_settings
from jackblack_db.experiments.pilot import is_in_points
from jackblack_db.experiments.ranking import focus_of
from jackblack_db.experiments.results import SweepResult

PLUS_MINUS = "\N{NO-BREAK SPACE}±"
_DIFFERENCE = Measure("difference", "mean")
_MOST_NAMED = 6
_FEWEST_DECIMALS, _MOST_DECIMALS = 2, 5


class Reading:
    """A result as its reader meets it: one subject's main figure, along one axis."""

    def __init__(self, result: SweepResult) -> None:
        self.result, self.sweep, self.grid = result, result.sweep, result.sweep.grid
        self.counting = counting_of(self.sweep.game)
        self.main, self.focus = self.counting.main, focus_of(self.grid, self.counting)
        self.name = self.grid.players[self.focus.seat - 1].name if self.focus.seat else None
        self.others = [axis for axis in self.grid.varied if axis != self.focus.axis]
        # Every row has the figures of the whole table.
        self.rows = [row for row in result.rows if row["seat"] == (self.focus.seat or 1)]

    @property
    def subject(self) -> str:
        return self.main.label + (f" of {self.name}" if self.name else "")

    @property
    def inputs(self) -> str:
        sweep = self.sweep
        label = f" ({sweep.label})" if sweep.label else ""
        rotated = ", in every rotation" if self.grid.rotates_seats else ""
        return (
            f"Sweep {sweep.id}{label}: {game_named(sweep.game).terms.title}, "
            f"{counted(sweep.trials, 'trial')} a point{rotated}, seed {sweep.seed}."
        )

    @property
    def constants(self) -> dict[str, object]:
        """The deck and the rules that every point shares."""
        points = list(self.grid.at.values())
        decks = {point.deck_source for point in points}
        rules = {
            key.replace("_", " "): value
            for key, value in points[0].rules.items()
            if all(point.rules.get(key) == value for point in points)
        }
        has_a_choice = "deck" in self.counting.table_axes and len(decks) == 1
        return ({"deck": decks.pop()} if has_a_choice else {}) | rules

    @cached_property
    def _decimals(self) -> int:
        """Enough to show the main figure's narrowest interval."""
        margins = (margin(self.main, row) for row in self.result.rows)
        narrowest = min(filter(None, margins), default=1) * (100 if is_in_points(self.main) else 1)
        return min(max(_FEWEST_DECIMALS, -floor(log10(narrowest / 4))), _MOST_DECIMALS)

    def number(self, measure: Measure, value: float | None, *, sign: str = "") -> str:
        if value is None or measure.kind in ("count", "money"):
            return measure.shown(value)
        decimals = self._decimals if measure == self.main else _FEWEST_DECIMALS
        return format(value, f"{sign}z.{decimals}{'%' if is_in_points(measure) else 'f'}")

    def figure(self, measure: Measure, row: Record) -> str:
        """With half the width of any interval; or with both ends, if ± would overshoot."""
        value, half = row[measure.name], margin(measure, row)
        if measure.kind == "rate" and half and half > min(value, 1 - value):
            return measure.with_interval(value, row[measure.key("low")], row[measure.key("high")])
        return self._with_margin(measure, value, half)

    def difference(self, row: Record) -> str:
        if row["difference"] is None:
            return ""
        half = margin(_DIFFERENCE, row)
        return self._with_margin(self.main, row["difference"], half, sign="+").replace("%", "")

    def _with_margin(
        self, measure: Measure, value: float | None, half: float | None, sign: str = ""
    ) -> str:
        shown = self.number(measure, value, sign=sign)
        return (
            shown if half is None else shown + PLUS_MINUS + self.number(measure, half).rstrip("%")
        )

    @property
    def answer(self) -> str:
        measured = [row for row in self.rows if row[self.main.name] is not None]
        if not self.result.rows:
            return "No point is finished yet."
        if not measured:
            return f"The trials gave no {self.main.label}."
        if self.focus.axis is None:
            return self._of_one_point()
        if self.result.best:
            return self._of_the_best()
        ends = (pick(measured, key=lambda row: row[self.main.name]) for pick in (min, max))
        low, high = (
            f"{self.figure(self.main, row)} at {describe_settings(row['settings'])}" for row in ends
        )
        span = f"is {low}" if low == high else f"runs from {low} to {high}"
        return f"{capitalised(self.subject)} {span}."

    def _of_one_point(self) -> str:
        rows = self.result.rows
        best = next((row for row in rows if row["standing"] == "best"), None)
        if self.name is None or len(rows) == 1:
            return f"{capitalised(self.subject)}: {self.figure(self.main, rows[0])}."
        if best is None:
            each = ", ".join(f"{row['name']} {self.figure(self.main, row)}" for row in rows)
            return f"{capitalised(self.main.label)}: {each}."
        close = [row["name"] for row in rows if row["standing"] == "as good"]
        answer = f"{best['name']} has the best {self.main.label}: {self.figure(self.main, best)}."
        if not self.grid.rotates_seats:
            return f"{answer}{_doubt(close)} Seats count too: --rotate-seats evens them out."
        return answer + _doubt(close)

    def _of_the_best(self) -> str:
        best, axis = self.result.best, self.focus.axis
        top = max(best, key=lambda row: row[self.main.name])
        values = [str(value) for value in dict.fromkeys(row["value"] for row in best)]
        named = "" if axis == self.name else f"{str(axis).removeprefix(f'{self.name}.')}="
        opening, figure = f"Best for {self.name}: {named}", self.figure(self.main, top)
        if len(best) == 1:
            doubt = _doubt(top["as_good"] or ())
            return f"{opening}{values[0]}, with a {self.main.label} of {figure}.{doubt}"
        good = [{str(value) for value in (row["value"], *(row["as_good"] or ()))} for row in best]
        always = [value for value in values if all(value in each for each in good)]
        how = "whatever the value of" if always else "depending on"
        if always and len(values) > 1:
            how = f"which nothing clearly beats, {how}"
        place = describe_settings(self.grid.at[top["point"]].settings)
        close = [str(v) for v in top["as_good"] or () if all(str(v) in each for each in good)]
        doubt = _doubt(value for value in close if value not in values)
        winners = _listed(always or values, "or")
        return (
            f"{opening}{winners}, {how} {' and '.join(self.others)}.{doubt} "
            f"The highest {self.main.label} is {figure}, at {place}."
        )


def margin(measure: Measure, row: Record) -> float | None:
    """The longer arm of the interval, since a rare rate's is lopsided."""
    value, low, high = (row.get(k) for k in (measure.name, measure.key("low"), measure.key("high")))
    if value is None or low is None or high is None:
        return None
    return float(max(high - value, value - low))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _doubt(rivals: Iterable[object]) -> str:
    names = list(map(str, rivals))
    return f" But {_listed(names, 'and')} cannot be told from it." if names else ""


def _listed(names: Sequence[str], conjunction: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} others"]
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if names[1:] else names[0]
