"""One verdict for people to read: as text, and as a page for the student."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, TypeGuard

from jackblack_db.classroom.explanation import wrapped_sums
from jackblack_db.classroom.markers import STANDARD_INPUT
from jackblack_db.classroom.marks import EXTRA_CREDIT, Mark, Status
from jackblack_db.classroom.verdicts import ProgramVerdict, Verdict
from jackblack_db.core.pages import Page, Section, VerdictCell
from jackblack_db.core.paths import FilePath, as_path, without_folders
from jackblack_db.core.text import counted, printable
from jackblack_db.output.files import check_output, output_file, write_text
from jackblack_db.output.html import page_html
from jackblack_db.output.tables import WIDTH, paragraph, section_lines
from jackblack_db.studies.markings.report import NOT_RUN, cause_of, faults_of, untested_warning

STATUSES: Mapping[Status, str] = {
    "right": "right",
    "format": "right but for its format",
    "wrong": "wrong",
    "not-shown": "not shown",
    "untested": "not tested by this deck",
}
_EXTRAS = {"averages-by-kind": "the averages by kind of card", "word-list": "the list of words"}
_PART_NAMES = {"start-up": "Start-up messages", "last-round": "The last round"}
_NOT_IN_NAMES = str.maketrans(dict.fromkeys('/\\:*?"<>|', "-"))

_MOST_CARDS_SHOWN = 60
_LONGEST_NAME = 60


def verdict_lines(verdict: Verdict) -> Iterator[str]:
    yield from difference_lines(verdict)
    yield (
        paragraph(score_text(verdict))
        if verdict["matches"]
        else f"\n{paragraph(score_text(verdict))}\n"
    )
    if not verdict["matches"] and verdict["trouble"] not in NOT_RUN:
        yield from section_lines([_marks_section(verdict)])
        for names, mark in _other_losses(verdict):
            yield from (*mark_lines(mark, f"{names}: "), "\n")
    if was_run(verdict):
        yield f"To repeat it:\n  {verdict['command']}\n"
    if warning := untested_warning(verdict):
        yield paragraph(warning)


def write_feedback(
    verdicts: Sequence[Verdict], folder: FilePath, facts: Mapping[str, object] | None = None
) -> list[Path]:
    """Write a page for each verdict, named after its student, and return the files.

    `facts` are the inputs to list on each page.
    """
    folder, paths = as_path(folder), {}
    for number, verdict in enumerate(verdicts, 1):
        name = (verdict["student"] or "").translate(_NOT_IN_NAMES)[:_LONGEST_NAME].strip(".-")
        name = f"{name}-{number}" if name.casefold() in paths else name
        paths[name.casefold()] = folder / f"{name or 'feedback'}.html"
        check_output(paths[name.casefold()])
    folder.mkdir(parents=True, exist_ok=True)
    for path, verdict in zip(paths.values(), verdicts, strict=True):
        with output_file(path) as file:
            write_text(file, [feedback_html(verdict, facts or {})])
    return list(paths.values())


def for_the_student(verdict: Verdict, paths: Iterable[str] = ()) -> Verdict:
    """Return the verdict with no absolute path, which would say where the teacher keeps things."""
    # With no student, the `file` may be a command, which only starts with a path.
    known = [*paths, verdict["file"]] if verdict["student"] else list(paths)
    for option, value in pairwise(shlex.split(verdict["command"]) if was_run(verdict) else ()):
        with suppress(ValueError):
            known += shlex.split(value) if option in ("--run", "--build") else [value]

    def short(value: Any) -> Any:
        if isinstance(value, str):
            return without_folders(value, known) if "/" in value else value
        if isinstance(value, Mapping):
            return {key: short(item) for key, item in value.items()}
        return list(map(short, value)) if isinstance(value, list) else value

    shortened: Verdict = short(verdict)
    return shortened


def was_run(verdict: Verdict) -> TypeGuard[ProgramVerdict]:
    """Whether the verdict is on a program, and not on a transcript."""
    return "tests" in verdict


def _headline(verdict: Verdict) -> str:
    file = "Standard input" if verdict["file"] == STANDARD_INPUT else verdict["file"]
    if verdict["trouble"] in NOT_RUN:
        return f"{file} could not be tested."
    if not was_run(verdict):
        return f"{file} matches." if verdict["matches"] else f"{file} {_where_it_differs(verdict)}"
    tests = counted(verdict["tests"], "test")
    if verdict["matches"]:
        return f"{file} matches, in {verdict['passed']} of {tests}."
    not_run = verdict["tests"] - verdict["passed"] - verdict["failed"]
    rest = f", and {not_run} more were not run, since it loops" if not_run else ""
    return f"{file} fails {verdict['failed']} of {tests}{rest}."


def _where_it_differs(verdict: Verdict) -> str:
    place = {"line": verdict["line"], "round": verdict["round"], "player": verdict["player"]}
    where = ", ".join(f"{noun} {which}" for noun, which in place.items() if which)
    return f"differs at {where}: {cause_of(verdict) if was_run(verdict) else verdict['cause']}."


def _has_lines_to_compare(verdict: Verdict) -> bool:
    """There are none if it printed all or nothing, whatever the game, and only ended badly."""
    always_fails = was_run(verdict) and verdict["passed"] == 0 and verdict["got"] is None
    is_all_or_nothing = verdict["line"] == 1 or verdict["expected"] is None
    return verdict["line"] is not None and not (always_fails and is_all_or_nothing)


def _compared_lines(verdict: Verdict) -> tuple[str, str]:
    def shown(line: str | None, absent: str) -> str:
        return f"({absent})" if line is None else printable(line) or "(a blank line)"

    no_line = "no message" if verdict["cause"] == "start-up" else "the end of the report"
    got = shown(verdict["got"], "nothing" if was_run(verdict) else "no more text")
    return shown(verdict["expected"], no_line), got


def _cut_where_they_differ(lines: Sequence[str]) -> list[tuple[str, str, str]]:
    """Cut each line into the words that they start with, its own, and those that they end with.

    >>> _cut_where_they_differ(["A: 12, 3.", "A: 14, 3."])
    [('A: ', '12,', ' 3.'), ('A: ', '14,', ' 3.')]
    """
    start = _shared_words(*lines)
    end = _shared_words(*(line[start:][::-1] for line in lines))
    return [(one[:start], one[start : len(one) - end], one[len(one) - end :]) for one in lines]


def _shared_words(first: str, second: str) -> int:
    """Return the length of the whole words that both start with."""
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))
    return first.rfind(" ", 0, len(list(pairs))) + 1


def _hint_text(verdict: Verdict) -> str | None:
    if not verdict["hint"]:
        return None
    stop, whole = verdict["hint_fails_at"], "output" if was_run(verdict) else "file"
    reach = f"every line before line {stop}" if stop else f"the whole {whole}"
    return f"Hint: {verdict['hint']}. That would explain {reach}."


def _input_files(verdict: Verdict) -> dict[str, list[str]]:
    """Return the files of the game that a program failed, unless they have no part in the fault."""
    is_about_a_game = _has_lines_to_compare(verdict) and verdict["cause"] != "start-up"
    if not (was_run(verdict) and verdict["deck"] and is_about_a_game):
        return {}
    files = {"Deck file": verdict["deck"], "Players file": verdict["players"] or []}
    return {title: [str(len(lines)), *lines] for title, lines in files.items()}


def score_text(verdict: Verdict) -> str:
    earned = " and ".join(_EXTRAS[extra] for extra in verdict["extra_credit"])
    marks = f"Marks: {verdict['score']:g} of {verdict['max_score']:g}"
    if bonus := verdict["extra_credit_score"]:
        marks += f", plus {bonus:g} of extra credit"
    return f"{marks}. Extra credit earned: {earned or 'none'}."


def part_name(mark: Mark) -> str:
    return _PART_NAMES.get(mark["part"], mark["part"].replace("-", " ").capitalize())


def _marks_section(verdict: Verdict) -> Section:
    rows = []
    for mark in verdict["marks"]:
        status = STATUSES[mark["status"]]
        cell = VerdictCell(status, "differs") if mark in _losses(verdict) else status
        rows.append((part_name(mark), f"{mark['score']:g}", f"{mark['max_score']:g}", cell))
    return Section("Marks by part", ("part", "score", "of", "verdict"), rows)


def _losses(verdict: Verdict) -> list[Mark]:
    """Return the marks of the parts to fix. Extra credit that was not tried is none of them."""
    lost = [mark for mark in verdict["marks"] if mark["status"] not in ("right", "untested")]
    return [mark for mark in lost if mark["part"] != EXTRA_CREDIT or mark in faults_of(verdict)]


def _other_losses(verdict: Verdict) -> list[tuple[str, Mark]]:
    """Name the parts that share each reason. A lone fault is the first difference itself."""
    losses = [] if verdict["trouble"] in NOT_RUN else _losses(verdict)
    alike: dict[str | None, list[Mark]] = {}
    for mark in losses if len(losses) > 1 else ():
        alike.setdefault(mark["reason"], []).append(mark)
    return [(", ".join(map(part_name, marks)), marks[0]) for marks in alike.values()]


def difference_lines(verdict: Verdict) -> Iterator[str]:
    """Give the answer, and for a failure the input, both lines, the reason and any hint."""
    yield paragraph(_headline(verdict))
    if verdict["matches"]:
        return
    if _has_lines_to_compare(verdict):
        if was_run(verdict):
            yield from _file_lines(verdict)
            yield paragraph(f"The output {_where_it_differs(verdict)}")
        expected, got = _compared_lines(verdict)
        yield f"\n  Expected: {expected}\n  Got:      {got}\n"
    yield "\n"
    yield from (f"{line}\n" for line in wrapped_sums(verdict["reason"] or "", WIDTH))
    if was_run(verdict) and verdict["errors"]:
        yield f"\n{_errors_title(verdict)}\n"
        yield from (f"  {printable(line)}\n" for line in verdict["errors"])
    if hint := _hint_text(verdict):
        yield "\n" + paragraph(hint)


def _errors_title(verdict: Verdict) -> str:
    return "The build said:" if verdict["trouble"] == "build-failed" else "Its standard error ends:"


def mark_lines(mark: Mark, prefix: str = "") -> Iterator[str]:
    if mark["reason"] is None:
        return
    yield from (f"{line}\n" for line in wrapped_sums(prefix + mark["reason"], WIDTH))
    if mark["got"]:
        yield f"  Got: {printable(mark['got'])}\n"


def _file_lines(verdict: ProgramVerdict) -> Iterator[str]:
    if (size := len(verdict["deck"] or ())) > _MOST_CARDS_SHOWN:
        yield paragraph(f"The deck has {size:,} cards; --format json lists them.")
        return
    for title, lines in _input_files(verdict).items():
        yield f"\n{title}:\n"
        yield from (f"  {printable(line)}\n" for line in lines)
    yield "\n"


def _what_to_fix(verdict: Verdict) -> str:
    if verdict["matches"]:
        return "Nothing to fix."
    if verdict["trouble"] in NOT_RUN or not (losses := _losses(verdict)):
        return f"To fix: {verdict['reason']}"
    return f"To fix: {', '.join(part_name(mark).lower() for mark in losses)}."


def feedback_html(verdict: Verdict, facts: Mapping[str, object]) -> str:
    deck = str(facts.get("deck", ""))
    verdict = for_the_student(verdict, [deck])
    own = {"deck": without_folders(deck, [deck]), "SHA-256": verdict["source_hash"]}
    page = Page(
        f"Feedback for {verdict['student']}" if verdict["student"] else "Feedback",
        {**facts, **own},
        verdict["command"] if was_run(verdict) else None,
        sections=[_marks_section(verdict)],
        answer=f"{_what_to_fix(verdict)} {score_text(verdict)}",
    )
    has_lines = _has_lines_to_compare(verdict)
    return page_html(
        page,
        "feedback.html",
        verdict=verdict,
        headline=_headline(verdict),
        files=_input_files(verdict),
        where=_where_it_differs(verdict),
        compared=_cut_where_they_differ(_compared_lines(verdict)) if has_lines else (),
        errors_title=_errors_title(verdict),
        hint=_hint_text(verdict),
        others=_other_losses(verdict),
    )
