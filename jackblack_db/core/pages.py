"""Tables, charts and pages as plain data, so that one renderer can show any game's."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import isclose
from typing import Any, Literal, NamedTuple

MOST_SERIES = 10
"""More series than this cannot be told apart in one chart."""


@dataclass(frozen=True)
class Series:
    """Values `y` at places `x`, with an interval round each if `low` and `high` are given.

    `best` holds the places whose values the chart marks as the best.
    """

    label: str
    x: Sequence[Any]
    y: Sequence[float | None]
    low: Sequence[float | None] = ()
    high: Sequence[float | None] = ()
    best: Sequence[Any] = ()

    def with_highest_as_best(self) -> "Series":
        known = [(x, y) for x, y in zip(self.x, self.y, strict=True) if y is not None]
        highest = max((y for _, y in known), default=0)
        return replace(self, best=[x for x, y in known if isclose(y, highest)])


@dataclass(frozen=True)
class Plot:
    """A chart to draw. Its `kind` is one of these:

    lines: a line for each series, over whole numbers. If there are `x_ticks`, only they get labels.
        One that `marks_zero` has a rule across it there.
    histograms: a panel of vertical bars for each series, over shared categories.
    bars: horizontal bars of one series, for categories with long names.
    intervals: a dot with its interval for each category and series.
    heatmap: a row of cells for each series. `z_label` names what their colour shows, and
        `z_range` is the scale, which the heat maps of one page share.
    """

    kind: Literal["lines", "histograms", "bars", "intervals", "heatmap"]
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    are_rates: bool = False
    z_label: str = ""
    x_ticks: Mapping[int, str] = field(default_factory=dict)
    z_range: tuple[float, float] | None = None
    marks_zero: bool = False


def series_of(label: str, rows: Sequence[Mapping[str, Any]], *keys: str) -> Series:
    """Make a series from rows. `keys` name their `x` and `y`, and optionally `low` and `high`."""
    return Series(label, *([row[key] for row in rows] for key in keys))


class Command(str):
    """A command line, as a cell or a warning. It is never broken, so that it can be pasted."""

    __slots__ = ()


@dataclass(frozen=True)
class FigureCell:
    """A number with its unit, such as "3.1%", and any `interval`: "±0.2" or "(2.9 to 3.3)"."""

    number: str
    interval: str = ""

    def __str__(self) -> str:
        return f"{self.number} {self.interval}" if self.interval else self.number


@dataclass(frozen=True)
class BarCell:
    """A value that text draws as a bar. A page has charts instead, and leaves the column out."""

    value: float


@dataclass(frozen=True)
class VerdictCell:
    """A table cell that judges a figure. A page gives each kind its own look; text shows `text`.

    A page puts the word "better" or "worse" before the text. The kind `differs` is for a
    difference that is beyond chance, but neither good nor bad.
    """

    text: str
    kind: Literal["better", "worse", "differs", "chance"]

    def __str__(self) -> str:
        return self.text


class Excerpt(NamedTuple):
    """The rows that stand for a long table, and a title that says so."""

    title: str
    rows: slice


class InText(NamedTuple):
    """How text trims a table for 80 columns and for length. A page shows all of it."""

    when: Literal["always", "brief", "full", "never"] = "always"
    """Text is brief unless it is asked for in full."""
    excerpt: Excerpt | None = None
    """What brief text shows."""
    optional: Sequence[str] = ()
    """The columns that are dropped, in this order, until the table fits."""
    aligned: Collection[str] = ()
    """The columns whose numbers end one above the other, whatever their intervals."""
    parts: Mapping[str, Sequence[int]] = {}
    """Narrower tables that take its place: each one's title, and the places of its columns."""
    style: Literal["table", "entries"] = "table"
    """An entry is a sentence of a row's first two cells, with the others below it."""


class Section(NamedTuple):
    """A titled table, ready to be shown as text or in a page."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    in_text: InText = InText()

    def with_columns(self, places: Sequence[int]) -> "Section":
        rows = []
        for row in self.rows:
            rows.append([row[place] for place in places])
        return self._replace(columns=[self.columns[place] for place in places], rows=rows)

    def shortened(self) -> "Section":
        """Return its excerpt, or all of it if it has none."""
        if (excerpt := self.in_text.excerpt) is None:
            return self
        return self._replace(title=excerpt.title, rows=self.rows[excerpt.rows])


def section_of(
    title: str, columns: Mapping[str, Sequence[object]], in_text: InText | None = None
) -> Section:
    """Make a table from the cells of each column, by its heading."""
    rows = list(zip(*columns.values(), strict=True))
    return Section(title, list(columns), rows, in_text or InText())


class Listing(NamedTuple):
    """A titled unified diff, whose lines are never wrapped in text."""

    title: str
    diff: str = ""


class DecisionGrid(NamedTuple):
    """A strategy as a table of short codes, which `key` explains.

    `corner` is the heading of the rows' labels. An empty cell is a case that cannot arise.
    `marks` has a remark for some cells, by their row and column, and a page outlines those.
    """

    title: str
    corner: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[str]]
    key: Mapping[str, str]
    marks: Mapping[tuple[str, str], str] = {}


class Meeting(NamedTuple):
    """A figure against one rival. It has a `kind` if that rival is clearly behind or ahead."""

    value: float | None
    kind: Literal["better", "worse"] | None = None


class Matrix(NamedTuple):
    """The figure called `label` for each pair of `names`, by row and then column.

    If it has a `summary`, brief text shows that in its place.
    """

    title: str
    label: str
    names: Sequence[str]
    cells: Sequence[Sequence[Meeting]]
    shown: Callable[[float | None], str]
    is_percentage: bool
    has_verdicts: bool
    summary: Section | None = None


@dataclass(frozen=True)
class Page:
    """The one description of a result, from which its text, its HTML and a notebook's are drawn.

    The order is `answer`, `warnings`, `grid`, `sections`, `notes`, `charts`, `listings`, `matrix`,
    `details`, `more`, `commands`, and then the inputs: `facts`, the `command` that repeats it, and
    notes on what else that command needs.

    `more` makes the long tables that text has only in full, so brief text does not pay for them.
    `closing` has the paragraphs in which text gives the notes and the inputs, if it has its own.
    """

    title: str
    facts: Mapping[str, object] = field(default_factory=dict)
    command: str | None = None
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()
    charts: Iterable[Plot] = ()
    details: Sequence[Section] = ()
    grid: DecisionGrid | None = None
    answer: str = ""
    command_needs: Sequence[str] = ()
    matrix: Matrix | None = None
    warnings: Sequence[str] = ()
    more: Callable[[], Iterable[Section]] = tuple
    commands: Section | None = None
    closing: Sequence[str] | None = None
    listings: Sequence[Listing] = ()

    def __post_init__(self) -> None:
        # The charts are kept as a list because they may be drawn twice: in the page and as files.
        object.__setattr__(self, "charts", [chart for chart in self.charts if chart.series])
