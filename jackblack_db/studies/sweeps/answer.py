"""The sentence that answers a sweep, and how its figures are formatted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from math import floor, log10
from operator import itemgetter

from jackblack_db.core.pages import FigureCell, Page
from jackblack_db.core.runs import Record
from jackblack_db.core.text import capitalised, counted
from jackblack_db.engine.registry import game_of
from jackblack_db.output.tables import Row
from jackblack_db.stats.intervals import why_no_interval
from jackblack_db.stats.measures import Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE, COULD_BE_CHANCE, NO_DIFFERENCE
from jackblack_db.studies.sweeps.grid import Sweep, describe_settings, focus_of
from jackblack_db.studies.sweeps.objective import Worth

_DIFFERENCE = Measure("difference", "mean")
_VERDICT_CLAUSES = {
    BEYOND_CHANCE: " (beyond chance)",
    COULD_BE_CHANCE: " (could be chance)",
    NO_DIFFERENCE: "",
    None: "",
}
_MOST_NAMED = 6
_FEWEST_DECIMALS, _MOST_DECIMALS = 2, 5


@dataclass(frozen=True, repr=False)
class SweepFindings:
    """The data of a `SweepResult`, which describes these fields."""

    sweep: Sweep
    rows: list[Record]
    best: list[Record]
    notes: list[str]
    seats: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    lead: Page | None = None
    worth: list[Worth] = field(default_factory=list)
    objective: str = ""


class SweepFormatter:
    """Picks out what a sweep is about, and formats its numbers.

    A sweep is about the `main` figure of one `player` along the `focus` axis. `player` is None if
    the figure belongs to the whole table. `rows` has that player's row at each point. Where the
    objective is not that figure, the game's own `lead` takes the place of all that goes by it.
    """

    def __init__(self, result: SweepFindings) -> None:
        self.result = result
        self.is_finished = not result.sweep.unfinished
        self.grid = result.sweep.grid
        self.counting = game_of(result.sweep).counting
        self.main = self.counting.main
        self.objective = self.main
        if result.objective != self.main.name:
            self.objective = game_of(result.sweep).objective.named(result.objective)
        self.lead = None if self.objective == self.main else result.lead
        self.focus = focus_of(self.grid, self.counting)
        self.player = self.grid.players[self.focus.seat - 1].name if self.focus.seat else None
        self.other_axes = [axis for axis in self.grid.varied if axis != self.focus.axis]
        # Every seat's row repeats the figures of the whole table, so seat 1 can stand for it.
        seat = self.focus.seat or 1
        self.rows: Sequence[Row] = [row for row in result.rows if row["seat"] == seat]
        self.best: Sequence[Row] = result.best
        rivals = result.rows if self.focus.axis is None else self.grid.varied[self.focus.axis]
        if len(rivals) == 1:
            # A lone player, or the only value of an axis, is not shown as the best.
            self.rows = [{**row, "standing": None} for row in self.rows]
            self.best = []
        # With no axis, the players are compared with each other.
        self.player_rows: Sequence[Row] = result.rows if len(result.rows) > 1 else self.rows

    @property
    def title(self) -> str:
        """The figure in question, such as "Win rate of Dealer"."""
        label = capitalised(self.main.label)
        return f"{label} of {self.player}" if self.player else label

    def input_sentences(self) -> list[str]:
        sweep = self.result.sweep
        label = f" ({sweep.label})" if sweep.label else ""
        rotated = ", in every rotation" if self.grid.rotates_seats else ""
        inputs = sweep.inputs()
        deck = f", deck {inputs.sample['deck']}" if "deck" in inputs.sample else ""
        return [
            f"Sweep {sweep.id}{label}: {game_of(sweep).shown_name}, "
            f"{counted(sweep.trials, 'trial')} a point{rotated}, seed {sweep.seed}{deck}.",
            *inputs._replace(sample={}).sentences,
            *([f"Varied: {' '.join(self.grid.describe())}."] if self.grid.varied else []),
        ]

    def number(self, measure: Measure, value: float | None, *, sign: str = "") -> str:
        if value is None or measure.kind in ("count", "money"):
            return measure.shown(value)
        sign = "+" if measure.kind == "return" else sign
        decimals = self._main_decimals if measure == self.main else _FEWEST_DECIMALS
        return format(value, f"{sign}z.{decimals}{'%' if measure.is_percentage else 'f'}")

    def margin(self, measure: Measure, value: float) -> str:
        return self.number(measure, value).strip("+%")

    def figure(self, measure: Measure, row: Row) -> FigureCell:
        """Format a figure with ± its margin, or with both ends if ± would pass 0% or 100%."""
        value, margin = row[measure.name], margin_of_error(measure, row)
        if measure.kind == "rate" and margin and margin > min(value, 1 - value):
            return measure.cell_in(row)
        return self._with_margin(measure, value, margin)

    def main_figure(self, row: Row) -> FigureCell:
        return self.figure(self.main, row)

    def difference(self, row: Row) -> FigureCell:
        if row["difference"] is None:
            return FigureCell("")
        margin = margin_of_error(_DIFFERENCE, row)
        cell = self._with_margin(self.objective, row["difference"], margin, sign="+")
        return FigureCell(cell.number.removesuffix("%"), cell.interval)

    def leader(self, rows: Iterable[Row]) -> Row:
        return max(rows, key=lambda row: self.objective.merit(row[self.objective.name]))

    def _with_margin(
        self, measure: Measure, value: float | None, margin: float | None, sign: str = ""
    ) -> FigureCell:
        interval = "" if margin is None else f"±{self.margin(measure, margin)}"
        return FigureCell(self.number(measure, value, sign=sign), interval)

    @cached_property
    def _main_decimals(self) -> int:
        """Enough decimal places to show a quarter of the main figure's smallest margin."""
        margins = (margin_of_error(self.main, row) for row in self.result.rows)
        smallest = min(filter(None, margins), default=1)
        if self.main.is_percentage:
            smallest *= 100
        return min(max(_FEWEST_DECIMALS, -floor(log10(smallest / 4))), _MOST_DECIMALS)


def margin_of_error(measure: Measure, row: Row) -> float | None:
    """Return the longer half of the interval, since a rare rate's interval is lopsided."""
    value, low, high = map(row.get, (measure.name, measure.key("low"), measure.key("high")))
    if value is None or low is None or high is None:
        return None
    return float(max(high - value, value - low))


def sweep_answer(sweep: SweepFormatter) -> str:
    """Say which value or player is best, or else what the figures are."""
    best, worth = _describe_best(sweep), _describe_worth(sweep)
    # Someone who varies a player asks what to play. Someone who varies rules asks what they cost.
    varies_a_player = sweep.lead or sweep.grid.varied_seats
    sentences = [best, worth] if varies_a_player else [worth, best]
    if sweep.result.lead and not sweep.lead:
        sentences.append(sweep.result.lead.answer)
    return " ".join(filter(None, sentences))


def _largest_worths(sweep: SweepFormatter) -> list[Worth]:
    """For each axis, the value that makes the most difference."""
    worth, stored = sweep.result.worth, sweep.result.sweep
    if not why_no_interval(stored.trials, stored.seed):
        # Here a difference lacks an interval only if it is too unsure to be given as an answer.
        worth = [row for row in worth if row["difference_low"] is not None]
    by_axis = groupby(worth, itemgetter("axis"))
    return [max(rows, key=lambda row: abs(row["difference"])) for _, rows in by_axis]


def _describe_worth(sweep: SweepFormatter) -> str:
    sentences, unit = [], " points" if sweep.objective.is_percentage else ""
    for name, rows in groupby(_largest_worths(sweep), itemgetter("name")):
        figure = f"{name}'s {sweep.objective.label}" if name else f"the {sweep.objective.label}"
        for row in rows:
            change = f"{row['axis']}={row['value']} instead of {row['against']}"
            effect = f"changes {figure} by {sweep.difference(row)}{unit}"
            if row["verdict"] == NO_DIFFERENCE:
                effect = f"makes no difference to {figure}"
            sentences.append(f"{change} {effect}{_VERDICT_CLAUSES[row['verdict']]}.")
            figure = "it"
    return " ".join(sentences)


def _describe_verdicts(sweep: SweepFormatter, rows: Sequence[Row]) -> str:
    """Where no value is the best, say whether the differences from the first could be chance."""
    verdicts = [row["verdict"] for row in rows if row["verdict"]]
    if sweep.counting.is_contest or sweep.result.worth or not verdicts:
        return ""
    if len(verdicts) == 1:
        [row] = (row for row in rows if row["verdict"])
        return f" The difference is {sweep.difference(row)}{_VERDICT_CLAUSES[row['verdict']]}."
    real = verdicts.count(BEYOND_CHANCE)
    return f" Differences from the first that are beyond chance: {real:,} of {len(verdicts):,}."


def _describe_best(sweep: SweepFormatter) -> str:
    if sweep.lead:
        return sweep.lead.answer
    measured = [row for row in sweep.rows if row[sweep.main.name] is not None]
    if not sweep.result.rows:
        return "No point is finished yet."
    if not measured:
        return f"The trials gave no {sweep.main.label}."
    if sweep.focus.axis is None:
        return _describe_one_point(sweep)
    if any(row["is_clear"] for row in sweep.best):
        return _describe_clear_lead(sweep)
    if any(row["as_good"] for row in sweep.best):
        return _describe_unclear_lead(sweep)
    return _describe_range(sweep, measured) + _describe_verdicts(sweep, measured)


def _describe_one_point(sweep: SweepFormatter) -> str:
    game, label = game_of(sweep.result.sweep), sweep.main.label
    names = [player.name for player in sweep.grid.players]
    firsts = [side[0] for side in game.sides(len(names))]
    own = (row for row in sweep.result.rows if not game.teams or row["seat"] in firsts)
    rows: Sequence[Row] = [row | {"name": game.side_name(row["seat"], names)} for row in own]
    if sweep.player is None or len(rows) == 1:
        return f"{sweep.title}: {sweep.main_figure(rows[0])}."
    leaders = [row for row in rows if row["standing"]]
    if not leaders or [row["standing"] for row in leaders] == ["as good"]:
        figures = ", ".join(f"{row['name']} {sweep.main_figure(row)}" for row in rows)
        return f"{capitalised(label)}: {figures}.{_describe_verdicts(sweep, rows)}"
    top = sweep.leader(leaders)
    figure = sweep.main_figure(top)
    if rivals := [row["name"] for row in leaders if row is not top]:
        end = sweep.main.best_end
        answer = f"Nobody is clearly ahead. {top['name']} has the {end} {label}, {figure}"
        answer += _close_rivals_clause(rivals)
    else:
        answer = f"{top['name']} has the best {label}: {figure}."
    if sweep.grid.rotates_seats:
        return answer
    return f"{answer} Seats count too: --rotate-seats evens them out."


def _describe_clear_lead(sweep: SweepFormatter) -> str:
    """Name the best values. If there are other axes, say at which of their settings they lead."""
    clear = [row for row in sweep.best if row["is_clear"]]
    values = list(dict.fromkeys(str(row["value"]) for row in clear))
    opening = f"Best for {sweep.player}: {_name_values(sweep, values)}"
    # A setting at which nothing can be ranked has no row in `best`.
    settings = len(sweep.grid.at) // len(sweep.grid.varied[str(sweep.focus.axis)])
    if settings == 1:
        # An average's label is such as "average points", which takes no article.
        article = "" if sweep.main.kind == "mean" else "a "
        return f"{opening}, with {article}{sweep.main.label} of {sweep.main_figure(clear[0])}."
    others = " and ".join(sweep.other_axes)
    if len(clear) < settings:
        when = f"at {len(clear):,} of {settings:,} settings of {others}. "
        when += "At the rest no lead is clear"
    elif len(values) > 1:
        when = f"depending on {others}"
    else:
        when = f"whatever the value of {others}"
    return f"{opening}, {when}.{_never_beaten(sweep, values)} {_describe_leader(sweep)}"


def _describe_unclear_lead(sweep: SweepFormatter) -> str:
    opening, leader = f"No clear lead for {sweep.player}.", _describe_leader(sweep)
    if len(sweep.best) > 1:
        return f"{opening}{_never_beaten(sweep)} {leader}"
    return f"{opening} {leader.rstrip('.')}{_close_rivals_clause(sweep.best[0]['as_good'])}"


def _describe_range(sweep: SweepFormatter, rows: Sequence[Row]) -> str:
    low, high = (
        f"{sweep.main_figure(row)} at {describe_settings(row['settings'])}"
        for row in (end(rows, key=itemgetter(sweep.main.name)) for end in (min, max))
    )
    extent = f"is {low}" if low == high else f"runs from {low} to {high}"
    so_far = "" if sweep.is_finished else " so far"
    return f"{sweep.title}{so_far} {extent}."


def _describe_leader(sweep: SweepFormatter) -> str:
    top = sweep.leader(sweep.best)
    settings = describe_settings(sweep.grid.at[top["point"]].settings)
    main = sweep.main
    return f"The {main.best_end} {main.label} is {sweep.main_figure(top)}, at {settings}."


def _never_beaten(sweep: SweepFormatter, already_named: Sequence[str] = ()) -> str:
    """Name the values that are as good as any at every setting of the other axes, if it is news."""
    values = sweep.grid.varied[str(sweep.focus.axis)]
    leaders = [{row["value"], *(row["as_good"] or ())} for row in sweep.best]
    unbeaten = [str(value) for value in values if all(value in group for group in leaders)]
    if len(unbeaten) in (0, len(values)) or unbeaten == already_named:
        return ""
    return f" Nothing clearly beats {_name_values(sweep, unbeaten)} anywhere."


def _name_values(sweep: SweepFormatter, values: Sequence[str]) -> str:
    """List values of the focus axis, leaving out the player's name, which was already given."""
    axis, listed = str(sweep.focus.axis), _join_words(values, "or")
    if axis == sweep.player:
        return listed
    return f"{axis.removeprefix(f'{sweep.player}.')}={listed}"


def _close_rivals_clause(rivals: Iterable[object]) -> str:
    return f", but {_join_words(list(map(str, rivals)), 'and')} cannot be told from it."


def _join_words(words: Sequence[str], conjunction: str) -> str:
    if len(words) > _MOST_NAMED:
        named = words[: _MOST_NAMED - 1]
        words = [*named, f"{len(words) - len(named):,} others"]
    *earlier, last = words
    return f"{', '.join(earlier)} {conjunction} {last}" if earlier else last
