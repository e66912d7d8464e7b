"""Checked transcripts and programs, as text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from jackblack_db.classroom import feedback
from jackblack_db.classroom.explanations import wrapped_sums
from jackblack_db.classroom.feedback import Row
from jackblack_db.core.pages import Section
from jackblack_db.core.text import counted, printable
from jackblack_db.output.tables import (
    WIDTH,
    columns_that_fit,
    paragraph,
    section_lines,
    table_lines,
    values_of,
)

_BETWEEN_SLIPS = re.compile("; (?:or else )?")
_MOST_CARDS_SHOWN = 60


def verdict_lines(verdicts: Sequence[Row]) -> Iterator[str]:
    """Describe one verdict in full, or several in a table with a row for each."""
    yield from _one_verdict(verdicts[0]) if len(verdicts) == 1 else _many_verdicts(verdicts)
    if warning := feedback.untested_warning(verdicts[0]):
        yield paragraph(warning)


def _one_verdict(verdict: Row) -> Iterator[str]:
    yield from difference_lines(verdict)
    if verdict["matches"]:
        yield paragraph(feedback.score_text(verdict))
    else:
        yield f"\n{paragraph(feedback.score_text(verdict))}\n"
        yield from section_lines([feedback.marks_section(verdict)])
        # One fault has been explained above already.
        faults = feedback.faults(verdict)
        for mark in faults if len(faults) > 1 else ():
            yield from mark_lines(mark, f"{feedback.part_name(mark)}: ")
            yield "\n"
    if feedback.was_run(verdict):
        yield f"To repeat it:\n  {verdict['command']}\n"


def difference_lines(verdict: Row) -> Iterator[str]:
    """Give the answer, and for a failure the input, both lines, the reason and any hint."""
    yield paragraph(feedback.headline(verdict))
    if verdict["matches"]:
        return
    # No deck is to blame if the program fails every time before it prints anything.
    if verdict.get("passed") != 0 or verdict["line"] != 1 or verdict["got"] is not None:
        yield from _compared_lines(verdict)
    yield "\n"
    yield from (f"{line}\n" for line in wrapped_sums(verdict["reason"], WIDTH))
    if verdict.get("errors"):
        yield "\nIts standard error ends:\n"
        yield from (f"  {printable(line)}\n" for line in verdict["errors"])
    if hint := feedback.hint_text(verdict):
        yield "\n" + paragraph(hint)


def _compared_lines(verdict: Row) -> Iterator[str]:
    if feedback.was_run(verdict):
        yield from _file_lines(verdict)
        yield paragraph(f"The output {feedback.where_it_differs(verdict)}")
    yield "\n"
    for label, line in feedback.compared_lines(verdict):
        yield f"  {label + ':':<9} {line}\n"


def mark_lines(mark: Row, prefix: str = "") -> Iterator[str]:
    yield from (f"{line}\n" for line in wrapped_sums(prefix + mark["reason"], WIDTH))
    if mark["got"]:
        yield f"  Got: {printable(mark['got'])}\n"


def _file_lines(verdict: Row) -> Iterator[str]:
    if len(verdict["deck"]) > _MOST_CARDS_SHOWN:
        yield paragraph(f"The deck has {len(verdict['deck']):,} cards; --format json lists them.")
        return
    for title, lines in feedback.input_files(verdict).items():
        yield f"\n{title}:\n"
        yield from (f"  {printable(line)}\n" for line in lines)
    yield "\n"


def _many_verdicts(verdicts: Sequence[Row]) -> Iterator[str]:
    failed = [verdict for verdict in verdicts if not verdict["matches"]]
    were_run = feedback.was_run(verdicts[0])
    total = counted(len(verdicts), "program" if were_run else "transcript")
    seed = f", with --seed {verdicts[0]['seed']}" if were_run and verdicts[0]["tests"] > 1 else ""
    yield f"{len(verdicts) - len(failed):,} of {total} match{seed}.\n"
    fullest = max(verdicts, key=lambda verdict: verdict["max_score"])
    on_top = feedback.points_on_top(fullest)
    bonus = f", and extra credit adds up to {on_top:g}" if on_top else ""
    yield f"Marks are out of {fullest['max_score']:g}{bonus}.\n\n"
    rows = list(map(_table_row, verdicts))
    # A file keeps to one row, however long, so that the table can be searched and sorted.
    place = () if were_run else ("line", "round", "player")
    marks = ("marks", "extra") if on_top else ("marks",)
    columns = columns_that_fit(
        rows, ("file", *marks, "cause", *place, "hint"), place[::-1][:2], WIDTH
    )
    yield from table_lines(columns, values_of(rows, columns))
    yield "\n"
    parts = Counter(feedback.part_name(mark) for one in failed for mark in feedback.faults(one))
    hints: Counter[str] = Counter()
    for verdict in failed:
        if verdict["hint"]:
            hints.update(dict.fromkeys(_BETWEEN_SLIPS.split(verdict["hint"]), 1))
    sections = [
        Section(
            "Causes", ("cause", "files"), Counter(map(feedback.cause_of, failed)).most_common()
        ),
        Section("Parts with a fault", ("part", "files"), parts.most_common()),
        Section("Known slips", ("hint", "files"), hints.most_common()),
    ]
    yield from section_lines(section for section in sections if section.rows)
    if failed:
        yield "For the reasons, check one file by itself, or add --feedback DIR.\n"


def _table_row(verdict: Row) -> dict[str, Any]:
    """Shorten a verdict's hint to the names of its slips, and of any trouble with the file."""
    cause = "(matches)" if verdict["matches"] else feedback.cause_of(verdict)
    troubles = [verdict["trouble"]] if verdict["trouble"] not in (None, cause) else []
    hint = [*verdict["slips"], *troubles]
    score, bonus = feedback.score_and_bonus(verdict)
    return {**verdict, "marks": score, "extra": bonus, "cause": cause, "hint": hint}
