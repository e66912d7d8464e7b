"""A sweep's figures in words: its answer, and the numbers that text and pages share."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import floor, log10

from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import game_of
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
        self.counting = game_of(self.sweep).counting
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
            f"Sweep {sweep.id}{label}: {game_of(sweep).shown_name}, "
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
        if any(row["is_clear"] for row in self.result.best):
            return self._of_the_best()
        if any(row["as_good"] for row in self.result.best):
            return self._of_no_clear_lead()
        ends = (pick(measured, key=lambda row: row[self.main.name]) for pick in (min, max))
        low, high = (
            f"{self.figure(self.main, row)} at {describe_settings(row['settings'])}" for row in ends
        )
        span = f"is {low}" if low == high else f"runs from {low} to {high}"
        so_far = " so far" if self.sweep.unfinished else ""
        return f"{capitalised(self.subject)}{so_far} {span}."

    def _of_one_point(self) -> str:
        rows, label = self.result.rows, self.main.label
        if self.name is None or len(rows) == 1:
            return f"{capitalised(self.subject)}: {self.figure(self.main, rows[0])}."
        leaders = [row for row in rows if row["standing"]]
        if not leaders:
            each = ", ".join(f"{row['name']} {self.figure(self.main, row)}" for row in rows)
            return f"{capitalised(label)}: {each}."
        top = max(leaders, key=lambda row: row[self.main.name])
        figure = self.figure(self.main, top)
        if close := [row["name"] for row in leaders if row is not top]:
            answer = f"Nobody is clearly ahead. {top['name']} has the highest {label}, {figure}"
            answer += _doubt(close)
        else:
            answer = f"{top['name']} has the best {label}: {figure}."
        if self.grid.rotates_seats:
            return answer
        return f"{answer} Seats count too: --rotate-seats evens them out."

    def _of_the_best(self) -> str:
        """With other axes, the lead may be clear at only some of their settings."""
        cases = self.result.best
        clear = [row for row in cases if row["is_clear"]]
        values = list(dict.fromkeys(str(row["value"]) for row in clear))
        opening = f"Best for {self.name}: {self._axis_prefix}{_listed(values, 'or')}"
        if len(cases) == 1:
            a_label = f"{'an' if self.main.label[0] in 'aeiou' else 'a'} {self.main.label}"
            return f"{opening}, with {a_label} of {self.figure(self.main, cases[0])}."
        others = " and ".join(self.others)
        if len(clear) < len(cases):
            when = f"at {len(clear):,} of {len(cases):,} settings of {others}. "
            when += "At the rest no lead is clear"
        else:
            when = f"{'depending on' if len(values) > 1 else 'whatever the value of'} {others}"
        return f"{opening}, {when}.{self._never_beaten(values)} {self._of_the_highest()}"

    def _of_no_clear_lead(self) -> str:
        cases, opening = self.result.best, f"No clear lead for {self.name}."
        if len(cases) > 1:
            return f"{opening}{self._never_beaten()} {self._of_the_highest()}"
        return f"{opening} {self._of_the_highest().rstrip('.')}{_doubt(cases[0]['as_good'])}"

    def _of_the_highest(self) -> str:
        top = max(self.result.best, key=lambda row: row[self.main.name])
        place = describe_settings(self.grid.at[top["point"]].settings)
        return f"The highest {self.main.label} is {self.figure(self.main, top)}, at {place}."

    def _never_beaten(self, already_named: Sequence[str] = ()) -> str:
        """The values that are as good as any at every setting of the other axes, unless all are."""
        values = self.grid.varied[str(self.focus.axis)]
        good = [{row["value"], *row["as_good"]} for row in self.result.best]
        always = [str(value) for value in values if all(value in each for each in good)]
        if len(always) in (0, len(values)) or always == already_named:
            return ""
        return f" Nothing clearly beats {self._axis_prefix}{_listed(always, 'or')} anywhere."

    @property
    def _axis_prefix(self) -> str:
        axis = str(self.focus.axis)
        return "" if axis == self.name else f"{axis.removeprefix(f'{self.name}.')}="


def margin(measure: Measure, row: Record) -> float | None:
    """The longer arm of the interval, since a rare rate's is lopsided."""
    value, low, high = (row.get(k) for k in (measure.name, measure.key("low"), measure.key("high")))
    if value is None or low is None or high is None:
        return None
    return float(max(high - value, value - low))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _doubt(rivals: Iterable[object]) -> str:
    return f", but {_listed(list(map(str, rivals)), 'and')} cannot be told from it."


def _listed(names: Sequence[str], conjunction: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} others"]
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if names[1:] else names[0]
