"""What marking finds in one output, before any points are given."""

from collections.abc import Mapping, Sequence, Set
from typing import Literal, NamedTuple

from jackblack_db.classroom.expected import Extra

RequiredPart = Literal[
    "start-up",
    "dealing",
    "word-values",
    "symbols",
    "hitting",
    "results",
    "last-round",
    "tally",
    "analysis",
]
Part = RequiredPart | Extra

PART_OF_KIND: Mapping[str, Part] = {"number": "dealing", "word": "word-values", "symbol": "symbols"}
# What a program may be unready for, most general first, and the part that should handle it.
SITUATIONS: Mapping[str, Part] = {
    "word": "word-values",
    "symbol": "symbols",
    "deck runs out": "last-round",
    "all bust": "results",
    "tie": "results",
    "win": "results",
    "nobody ever wins": "analysis",
    "nobody ever loses": "analysis",
    "no word wins": "word-list",
}


class Finding(NamedTuple):
    """A fault, and the parts that could have caused it, likeliest first.

    It costs the first of its `suspects`, unless one of them is known to be wrong already.
    `line_index` is its place in `Submission.lines`. If it `is_format`, the content is right.
    """

    suspects: tuple[Part, ...]
    reason: str
    line_index: int
    got: str | None = None
    is_format: bool = False

    def or_else(self, *parts: Part) -> "Finding":
        return self._replace(suspects=tuple(dict.fromkeys((*self.suspects, *parts))))


class Audit(NamedTuple):
    """The findings in one output.

    `asked` is the parts that the deck calls on, and `shown` those of which the output has anything
    to judge. `situations` is what the right game meets. An output that ends before the report
    does has a `stop`, whose suspects go only by the place where it ends.
    """

    findings: Sequence[Finding]
    asked: Set[Part]
    shown: Set[Part]
    situations: Set[str]
    stop: Finding | None = None
