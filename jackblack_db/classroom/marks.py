"""The flaws that marking finds, and the mark for each part, such that a slip is paid for once."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Literal, NamedTuple, TypedDict

from jackblack_db.classroom.expected import EXTRAS, Extra
from jackblack_db.core.errors import InputError
from jackblack_db.core.text import check_choice

_RequiredPart = Literal[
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
Part = _RequiredPart | Extra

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

LACKS = frozenset(("nobody ever wins", "nobody ever loses", "no word wins"))
"""The situations in which something never happens."""

EXTRA_CREDIT = "extra-credit"
USUAL_POINTS: Mapping[str, float] = {
    "start-up": 10,
    "dealing": 10,
    "word-values": 10,
    "symbols": 15,
    "hitting": 10,
    "results": 10,
    "last-round": 10,
    "tally": 10,
    "analysis": 15,
    EXTRA_CREDIT: 0.5,
}
Status = Literal["right", "format", "wrong", "not-shown", "untested"]

NOT_PLAYED = "The cards printed are not the deck's, so the game was not played."

_MOST_POINTS = 1_000_000
_LONGEST_LINE_QUOTED = 400
_SHARES: Mapping[Status, float] = {"right": 1, "format": 0.5}
_EXTRA_NAMES: Mapping[Extra, str] = {
    "averages-by-kind": "The averages by kind",
    "word-list": "The list of words",
}


class Flaw(NamedTuple):
    """A fault, and the parts that could have caused it, likeliest first.

    It costs the first of its `suspects`, unless one of them is known to be wrong already.
    `line_index` is its place in `Printout.lines`. If it `is_format`, the content is right. One
    that `is_repeat` may only repeat a flaw of another test, and so is settled after those.
    """

    suspects: tuple[Part, ...]
    reason: str
    line_index: int
    got: str | None = None
    is_format: bool = False
    is_repeat: bool = False

    @property
    def part(self) -> Part:
        """The likeliest suspect."""
        return self.suspects[0]

    def or_else(self, *parts: Part) -> "Flaw":
        return self._replace(suspects=tuple(dict.fromkeys((*self.suspects, *parts))))


class Audit(NamedTuple):
    """The flaws in one output.

    `asked` is the parts that the deck calls on, and `shown` those that the output gets right at
    least once. `situations` is what the right game meets. An output that ends before the report
    does has a `stop`, whose suspects go only by the place where it ends. `first` is the flaw or
    stop at which it parts from the report. It `is_played` if its cards are the deck's.
    """

    flaws: Sequence[Flaw]
    asked: Set[Part]
    shown: Set[Part]
    situations: Set[str]
    stop: Flaw | None = None
    first: Flaw | None = None
    is_played: bool | None = None

    def with_flaws(self, flaws: Iterable[Flaw]) -> "Audit":
        return self._replace(flaws=[*self.flaws, *flaws])


class Mark(TypedDict):
    """One part's score. For a fault, `got` is a line that shows it, and `reason` says why.

    The `status` is `right`, `format` (half marks: only the wording is off), `wrong`, `not-shown`
    (it is nowhere seen to be right), or `untested` (the deck asks none of it, so it is worth 0).
    """

    part: str
    score: float
    max_score: float
    status: Status
    reason: str | None
    got: str | None


class Marks(TypedDict):
    """`score` is out of `max_score`, and `extra_credit_score` comes on top of it.

    If the extra credit is required, it is part of those two instead.
    """

    score: float
    max_score: float
    extra_credit_score: float
    extra_credit: list[Extra]
    marks: list[Mark]


class _Outcome(NamedTuple):
    status: Status
    reason: str | None = None
    got: str | None = None


def checked_points(given: Mapping[str, float] | None) -> dict[str, float]:
    """Return what each part is worth, with the usual points for any that are not given."""
    for part, points in (given or {}).items():
        check_choice("A part", part, USUAL_POINTS)
        if not isinstance(points, int | float) or not 0 <= points <= _MOST_POINTS:
            raise InputError(
                f"The points for {part} must be from 0 to {_MOST_POINTS:,}, not {points!r}."
            )
    return {**USUAL_POINTS, **(given or {})}


class Rubric(NamedTuple):
    """How strictly an output is judged, and what each part is worth."""

    exact: bool
    require_extra_credit: bool
    points: Mapping[str, float]

    def marks(self, audits: Sequence[Audit]) -> Marks:
        """Mark a program by its outputs. A part must be right in all of them."""
        charged = charges(audits)
        asked = {part for audit in audits for part in audit.asked}
        shown, is_played = _shown_in(audits), _is_played(audits)

        def outcome(part: str) -> _Outcome:
            if part in asked and part != "start-up" and not is_played:
                return _Outcome("not-shown", NOT_PLAYED)
            return _outcome(part, charged.get(part), is_asked=part in asked, is_shown=part in shown)

        required = [
            _mark(part, points, outcome(part))
            for part, points in self.points.items()
            if part != EXTRA_CREDIT
        ]
        extras = {extra: outcome(extra) for extra in EXTRAS}
        marks = [*required, _extra_credit_mark(extras, self.points[EXTRA_CREDIT])]
        counted = marks if self.require_extra_credit else required
        return Marks(
            score=_total(mark["score"] for mark in counted),
            max_score=_total(mark["max_score"] for mark in counted),
            extra_credit_score=_total(mark["score"] for mark in marks[len(counted) :]),
            extra_credit=[extra for extra in EXTRAS if extras[extra].status == "right"],
            marks=marks,
        )


def _outcome(part: str, flaw: Flaw | None, *, is_asked: bool, is_shown: bool) -> _Outcome:
    if is_asked and not is_shown and not (flaw and flaw.got):
        if flaw and part not in EXTRAS:
            return _Outcome("not-shown", flaw.reason)
        return _Outcome("not-shown", "The output never shows it at work.")
    if flaw:
        got = flaw.got and flaw.got[:_LONGEST_LINE_QUOTED]
        return _Outcome("format" if flaw.is_format else "wrong", flaw.reason, got)
    if is_asked:
        return _Outcome("right")
    return _Outcome("untested", "This deck does not test it.")


def _all_flaws(audits: Sequence[Audit]) -> list[Flaw]:
    """Gather the flaws, with one for each output that stops early.

    A program's last lines are often lost when it crashes. So the blame goes first to something
    that its deck has, and that no deck on which the program finished had.
    """
    flaws = [flaw for audit in audits for flaw in audit.flaws]
    survived = {situation for audit in audits if not audit.stop for situation in audit.situations}
    for audit in audits:
        if stop := audit.stop:
            new = [part for name, part in SITUATIONS.items() if name in audit.situations - survived]
            if survived and new:
                stop = stop._replace(suspects=tuple(dict.fromkeys(new)))
            # A wrong turn earlier in this output may be what led to the stop.
            earlier = (found.part for found in audit.flaws if not found.is_format)
            flaws.append(stop.or_else(*(part for part in earlier if part not in EXTRAS)))
    return flaws


def _shown_in(audits: Sequence[Audit]) -> set[Part]:
    return {part for audit in audits for part in audit.shown}


def _is_played(audits: Sequence[Audit]) -> bool:
    """Decks of numbers alone decide, if there are any, since every real attempt can deal those."""
    votes = [audit for audit in audits if audit.is_played is not None]
    votes = [audit for audit in votes if not audit.situations & {"word", "symbol"}] or votes
    return 2 * sum(bool(audit.is_played) for audit in votes) >= len(votes)


def charges(audits: Sequence[Audit]) -> dict[str, Flaw]:
    """Charge each flaw to one part, surest first, so that one slip is paid for once."""
    charged: dict[str, Flaw] = {}
    shown = _shown_in(audits)
    flaws = _all_flaws(audits)
    for flaw in sorted(flaws, key=lambda one: (one.is_format, one.is_repeat, len(one.suspects))):
        # Another part's fault is no excuse for one that is never right.
        is_excused = flaw.part in shown and any(part in charged for part in flaw.suspects)
        if not is_excused:
            charged.setdefault(flaw.part, flaw)
    return charged


def _mark(part: str, points: float, outcome: _Outcome) -> Mark:
    return Mark(
        part=part,
        score=_total([points * _SHARES.get(outcome.status, 0)]),
        max_score=0 if outcome.status == "untested" else _total([points]),
        status=outcome.status,
        reason=outcome.reason,
        got=outcome.got,
    )


def _extra_credit_mark(extras: Mapping[Extra, _Outcome], points: float) -> Mark:
    """Add up the two pieces of extra credit, and describe any that fall short."""
    pieces = [_mark(extra, points / len(extras), outcome) for extra, outcome in extras.items()]
    short = {extra: outcome for extra, outcome in extras.items() if outcome.status != "right"}
    statuses = [outcome.status for outcome in short.values() if outcome.status != "untested"]
    reasons = (f"{_EXTRA_NAMES[extra]}: {outcome.reason}" for extra, outcome in short.items())
    return Mark(
        part=EXTRA_CREDIT,
        score=_total(piece["score"] for piece in pieces),
        max_score=_total(piece["max_score"] for piece in pieces),
        status="wrong" if "wrong" in statuses else next(iter(statuses), "right"),
        reason=" ".join(reasons) or None,
        got=next((outcome.got for outcome in short.values() if outcome.got), None),
    )


def _total(scores: Iterable[float]) -> float:
    """Add up scores, and keep a whole number whole, so that it prints as 10 and not 10.0."""
    total = round(math.fsum(scores), 4)
    return int(total) if total.is_integer() else total
