"""Turning the audits of a program's outputs into a mark for each part."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from jackblack_db.classroom.expected import EXTRAS, Extra
from jackblack_db.classroom.marking.findings import SITUATIONS, Audit, Finding, Part
from jackblack_db.core.errors import InputError
from jackblack_db.core.text import check_choice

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
    EXTRA_CREDIT: 10,
}
Status = Literal["right", "format", "wrong", "not-shown", "untested"]

_MOST_POINTS = 1_000_000
_LONGEST_LINE_QUOTED = 400
_SHARES: Mapping[Status, float] = {"right": 1, "format": 0.5}
_EXTRA_NAMES: Mapping[Extra, str] = {
    "averages-by-kind": "The averages by kind",
    "word-list": "The list of words",
}


class Mark(TypedDict):
    """One part's score. For a fault, `got` is a line that shows it, and `reason` says why.

    The `status` is `right`, `format` (half marks: only the wording is off), `wrong`, `not-shown`
    (the output has none of it), or `untested` (the deck asks none of it, so it is worth nothing).
    """

    part: str
    score: float
    max_score: float
    status: Status
    reason: str | None
    got: str | None


class Marks(TypedDict):
    """`score` includes the `extra_credit` earned. `max_score` does so only if that is required."""

    extra_credit: list[Extra]
    score: float
    max_score: float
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


def marks_of(
    audits: Sequence[Audit], points: Mapping[str, float], *, require_extra_credit: bool
) -> Marks:
    """Mark a program by its outputs. A part must be right in all of them."""
    faults = _settle(_all_findings(audits))
    asked = {part for audit in audits for part in audit.asked}
    shown = {part for audit in audits for part in audit.shown}

    def outcome(part: str) -> _Outcome:
        fault = faults.get(part)
        if part in asked - shown and not (fault and fault.got):
            is_optional = part in EXTRAS or not fault
            return _Outcome(
                "not-shown", "The output has none of it." if is_optional else fault and fault.reason
            )
        if fault:
            got = fault.got and fault.got[:_LONGEST_LINE_QUOTED]
            return _Outcome("format" if fault.is_format else "wrong", fault.reason, got)
        if part in asked | shown:
            return _Outcome("right")
        return _Outcome("untested", "This deck does not test it.")

    marks = [_mark(part, points[part], outcome(part)) for part in points if part != EXTRA_CREDIT]
    extras = {extra: outcome(extra) for extra in EXTRAS}
    marks.append(_extra_credit_mark(extras, points[EXTRA_CREDIT]))
    counted = marks if require_extra_credit else marks[:-1]
    return Marks(
        extra_credit=[extra for extra in EXTRAS if extras[extra].status == "right"],
        score=_total(mark["score"] for mark in marks),
        max_score=_total(mark["max_score"] for mark in counted),
        marks=marks,
    )


def _all_findings(audits: Sequence[Audit]) -> list[Finding]:
    """Gather the findings, with one for each output that stops early.

    A program's last lines are often lost when it crashes. So the blame goes first to something
    that its deck has, and that no deck on which the program finished had.
    """
    findings = [finding for audit in audits for finding in audit.findings]
    survived = {situation for audit in audits if not audit.stop for situation in audit.situations}
    for audit in audits:
        if stop := audit.stop:
            new = [part for name, part in SITUATIONS.items() if name in audit.situations - survived]
            if survived and new:
                stop = stop._replace(suspects=tuple(dict.fromkeys(new)))
            # A wrong turn earlier in this output may be what led to the stop.
            earlier = (found.suspects[0] for found in audit.findings if not found.is_format)
            findings.append(stop.or_else(*(part for part in earlier if part not in EXTRAS)))
    return findings


def _settle(findings: Iterable[Finding]) -> dict[str, Finding]:
    """Charge each finding to one part, surest first, so that one slip is paid for once."""
    faults: dict[str, Finding] = {}
    for finding in sorted(findings, key=lambda found: (found.is_format, len(found.suspects))):
        suspects: Sequence[Part] = finding.suspects
        if not any(part in faults for part in suspects):
            faults[suspects[0]] = finding
    return faults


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
