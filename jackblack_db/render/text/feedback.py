"""Checked transcripts and explained hands, as text."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jackblack_db.core.pages import Section
from jackblack_db.core.text import counted, printable
from jackblack_db.render.text.layout import padded, width_of, wrapped
from jackblack_db.render.text.tables import (
    WIDTH,
    columns_that_fit,
    paragraph,
    section_lines,
    table_lines,
    values_of,
)

# This layer may not import a game, so it cannot name the types of JackBlack's rows.
Row = Mapping[str, Any]

_OUTCOMES = {"win": "wins", "tie": "ties", "loss": "loses"}
_COLUMNS = ("file", "cause", "line", "round", "player", "hint")
_WIDEST_CARD = 24
_NO_BREAK = "\xa0"
_SHORT_SUM = re.compile(r"\d+(?: (?:[+x=]|mod) \d+){1,7}")
_BETWEEN_SLIPS = re.compile("; (?:or else )?")


def verdict_lines(verdicts: Sequence[Row]) -> Iterator[str]:
    """Describe one transcript in full, or several in a table with a row for each."""
    return _one_verdict(verdicts[0]) if len(verdicts) == 1 else _many_verdicts(verdicts)


def _one_verdict(verdict: Row) -> Iterator[str]:
    file = "Standard input" if verdict["file"] == "-" else verdict["file"]
    if verdict["matches"]:
        yield paragraph(f"{file} matches.")
        return
    where = [f"{key} {verdict[key]}" for key in ("line", "round", "player") if verdict[key]]
    yield paragraph(f"{file} differs at {', '.join(where)}: {verdict['cause']}.")
    yield "\n"
    yield f"  Expected: {_shown(verdict['expected'], 'the end of the report')}\n"
    yield f"  Got:      {_shown(verdict['got'], 'no more text')}\n\n"
    yield from (f"{line}\n" for line in _wrapped_sums(verdict["reason"], WIDTH))
    if verdict["hint"]:
        stop = verdict["hint_fails_at"]
        reach = f"every line before line {stop}" if stop else "the whole file"
        yield "\n" + paragraph(f"Hint: {verdict['hint']}. That would explain {reach}.")


def _shown(line: str | None, absent: str) -> str:
    return f"({absent})" if line is None else printable(line) or "(a blank line)"


def _many_verdicts(verdicts: Sequence[Row]) -> Iterator[str]:
    failed = [verdict for verdict in verdicts if not verdict["matches"]]
    yield f"{len(verdicts) - len(failed):,} of {counted(len(verdicts), 'transcript')} match.\n\n"
    rows = list(map(_table_row, verdicts))
    # A file keeps to one row, however long, so that the table can be searched and sorted.
    columns = columns_that_fit(rows, _COLUMNS, ["player"], WIDTH)
    yield from table_lines(columns, values_of(rows, columns))
    yield "\n"
    causes = Counter(verdict["cause"] for verdict in failed)
    hints: Counter[str] = Counter()
    for verdict in failed:
        if verdict["hint"]:
            hints.update(set(_BETWEEN_SLIPS.split(verdict["hint"])))
    sections = [
        Section("Causes", ("cause", "files"), causes.most_common()),
        Section("Known slips", ("hint", "files"), hints.most_common()),
    ]
    yield from section_lines(section for section in sections if section.rows)
    if failed:
        yield "Check one file by itself to see both lines and the reason.\n"


def _table_row(verdict: Row) -> dict[str, Any]:
    """Shorten a verdict's hint to the names of its slips, and of any trouble with the file."""
    troubles = [verdict["trouble"]] if verdict["trouble"] else []
    cause = verdict["cause"] or "(matches)"
    return {**verdict, "cause": cause, "hint": [*verdict["slips"], *troubles]}


def hand_lines(hand: Row) -> Iterator[str]:
    yield f"Total: {_total(hand)}.\n\n"
    yield from _step_lines(hand["steps"], _card_width([hand]))


def round_lines(explained: Row) -> Iterator[str]:
    yield paragraph(
        f"Run {explained['run_id']}, round {explained['round_no']}: {explained['result']}"
    )
    yield paragraph(explained["deck"])
    for hand in explained["hands"]:
        strategy = f"{'max hit' if hand['strategy'].isdigit() else 'strategy'} {hand['strategy']}"
        outcome = _OUTCOMES[hand["outcome"]]
        yield "\n" + paragraph(f"{hand['name']}, {strategy}, {outcome} with {_total(hand)}.")
        yield from _step_lines(hand["steps"], _card_width(explained["hands"]))


def _total(hand: Row) -> str:
    return f"{hand['total']} (bust)" if hand["busted"] else str(hand["total"])


def _card_width(hands: Sequence[Row]) -> int:
    widths = (width_of(step["card"]) for hand in hands for step in hand["steps"])
    return min(max(len("card"), *widths), _WIDEST_CARD)


def _step_lines(steps: Sequence[Row], width: int) -> Iterator[str]:
    """Lay out each card and the total after it, with its reasons in a column beside them."""
    heading = f"  {padded('card', width)}  total  "
    yield f"{heading}why\n"
    for step in steps:
        start = f"  {padded(printable(step['card']), width)}  {step['total']:>5}  "
        room = WIDTH - len(heading)
        lines = [line for reason in step["reasons"] for line in _wrapped_sums(reason, room)]
        for line in lines or [""]:
            yield f"{start}{line}".rstrip() + "\n"
            start = " " * len(heading)


def _wrapped_sums(text: str, width: int) -> list[str]:
    """Wrap the text without breaking a short sum, such as 3 + 7 = 10, across lines."""
    glued = _SHORT_SUM.sub(lambda found: found[0].replace(" ", _NO_BREAK), printable(text))
    return [line.replace(_NO_BREAK, " ") for line in wrapped(glued, width)]
