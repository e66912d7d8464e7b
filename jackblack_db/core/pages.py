"""Tables and pages as plain data, so that one renderer can show any game's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from jackblack_db.core.charts import Plot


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


class Section(NamedTuple):
    """A titled table, ready to be shown as text or in a page."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]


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


class Matrix(NamedTuple):
    """A figure for each pair of `names`, by row and then column. `key` says how to read it."""

    title: str
    key: str
    names: Sequence[str]
    cells: Sequence[Sequence[VerdictCell | str]]


@dataclass(frozen=True)
class Page:
    """Everything that a page shows.

    The order is `answer`, `grid`, `sections`, `notes`, `charts`, `matrix`, `details`, and then the
    inputs: `facts`, the `command` that repeats it, and notes on what else that command needs.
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

    def __post_init__(self) -> None:
        # The charts are kept as a list because they may be drawn twice: in the page and as files.
        object.__setattr__(self, "charts", [chart for chart in self.charts if chart.series])
