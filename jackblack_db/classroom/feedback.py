"""A verdict for people to read: as text, as a page for the student, and for Gradescope."""

import os
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeGuard

from jackblack_db.classroom.explanation import wrapped_sums
from jackblack_db.classroom.marks import Mark, Status
from jackblack_db.classroom.slips import SLIP_HINTS
from jackblack_db.classroom.verdicts import STANDARD_INPUT, ProgramVerdict, Verdict
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.paths import without_folders
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted, printable
from jackblack_db.output.files import check_output, output_file, write_text
from jackblack_db.output.tables import (
    WIDTH,
    columns_that_fit,
    paragraph,
    section_lines,
    table_lines,
    values_of,
)

_STATUSES: Mapping[Status, str] = {
    "right": "right",
    "format": "right but for its format",
    "wrong": "wrong",
    "not-shown": "not shown",
    "untested": "not tested by this deck",
}
_EXTRAS = {"averages-by-kind": "the averages by kind of card", "word-list": "the list of words"}
_PART_NAMES = {"start-up": "Start-up messages", "last-round": "The last round"}

_MOST_CARDS_SHOWN = 60


def verdict_lines(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Describe one verdict in full, or several in a table with a row for each."""
    yield from _one_verdict(verdicts[0]) if len(verdicts) == 1 else _many_verdicts(verdicts)
    if warning := _untested_warning(verdicts[0]):
        yield paragraph(warning)


def csv_row(verdict: Verdict) -> dict[str, Any]:
    """Give each part's score a column of its own."""
    row = {key: value for key, value in verdict.items() if key != "marks"}
    for mark in verdict["marks"]:
        row[mark["part"].replace("-", "_") + "_score"] = mark["score"]
    return row


def gradescope_results(verdict: Verdict) -> Record:
    """Make a test of each part. The first difference is the output for the whole submission."""
    verdict = _for_the_student(verdict)
    summary = [*_difference_lines(verdict), f"\n{_score_text(verdict)}\n"]
    if _was_run(verdict):
        summary.append(f"To repeat it: {verdict['command']}\n")
    return {
        "score": verdict["score"],
        "output": "".join(summary),
        "tests": [
            _gradescope_test(number, mark) for number, mark in enumerate(verdict["marks"], 1)
        ],
    }


def write_feedback(verdicts: Sequence[Verdict], facts: Mapping[str, object], folder: Path) -> None:
    """Write each verdict's page into the folder, under the name of the student's file."""
    paths = [folder / f"{name}.html" for name in _page_names(verdicts)]
    for path in paths:
        check_output(path)
    folder.mkdir(parents=True, exist_ok=True)
    for path, verdict in zip(paths, verdicts, strict=True):
        with output_file(path) as file:
            write_text(file, [_page_html(verdict, facts)])


def _for_the_student(verdict: Verdict, paths: Iterable[str] = ()) -> Verdict:
    """Return the verdict with no absolute path, which would say where the teacher keeps things."""
    known = [verdict["file"], *paths]
    if _was_run(verdict):
        for part in shlex.split(verdict["command"]):
            known.append(part)
            # The text after --run is a command too.
            with suppress(ValueError):
                known += shlex.split(part)
    # A command that starts with a path is no path itself.
    known = [path for path in known if os.path.isdir(os.path.dirname(path))]  # noqa: PTH112, PTH120

    def short(value: Any) -> Any:
        if isinstance(value, str):
            return without_folders(value, known)
        if isinstance(value, Mapping):
            return {key: short(item) for key, item in value.items()}
        return list(map(short, value)) if isinstance(value, list) else value

    shortened: Verdict = short(verdict)
    return shortened


def _was_run(verdict: Verdict) -> TypeGuard[ProgramVerdict]:
    """Whether the verdict is on a program, and not on a transcript."""
    return "tests" in verdict


def _headline(verdict: Verdict) -> str:
    file = "Standard input" if verdict["file"] == STANDARD_INPUT else verdict["file"]
    if not _was_run(verdict):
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
    return f"differs at {where}: {_cause_of(verdict)}."


def _cause_of(verdict: Verdict) -> str | None:
    """Return the cause, or the trouble of a program that stopped with every line so far right."""
    if _was_run(verdict) and verdict["cause"] == "format" and verdict["got"] is None:
        return verdict["trouble"] or "format"
    return verdict["cause"]


def _compared_lines(verdict: Verdict) -> list[tuple[str, str]]:
    def shown(line: str | None, absent: str) -> str:
        return f"({absent})" if line is None else printable(line) or "(a blank line)"

    no_line = "no message" if verdict["cause"] == "start-up" else "the end of the report"
    return [
        ("Expected", shown(verdict["expected"], no_line)),
        ("Got", shown(verdict["got"], "nothing" if _was_run(verdict) else "no more text")),
    ]


def _hint_text(verdict: Verdict) -> str | None:
    if not verdict["hint"]:
        return None
    stop, whole = verdict["hint_fails_at"], "output" if _was_run(verdict) else "file"
    reach = f"every line before line {stop}" if stop else f"the whole {whole}"
    return f"Hint: {verdict['hint']}. That would explain {reach}."


def _input_files(verdict: Verdict) -> dict[str, list[str]]:
    """Return the lines of the two files of the game that a program failed, by their titles."""
    if not (_was_run(verdict) and verdict["deck"]):
        return {}
    files = {"Deck file": verdict["deck"], "Players file": verdict["players"] or []}
    return {title: [str(len(lines)), *lines] for title, lines in files.items()}


def _points_on_top(verdict: Verdict) -> float:
    """Return what the extra credit can add to the `max_score`: nothing, if it is required."""
    return round(sum(mark["max_score"] for mark in verdict["marks"]) - verdict["max_score"], 4)


def _score_and_bonus(verdict: Verdict) -> tuple[float, float]:
    """Split the score into what counts towards the `max_score`, and what comes on top of it."""
    bonus = verdict["marks"][-1]["score"] if _points_on_top(verdict) else 0
    return round(verdict["score"] - bonus, 4), bonus


def _score_text(verdict: Verdict) -> str:
    earned = " and ".join(_EXTRAS[extra] for extra in verdict["extra_credit"])
    score, bonus = _score_and_bonus(verdict)
    marks = f"Marks: {score:g} of {verdict['max_score']:g}"
    if bonus:
        marks += f", plus {bonus:g} of extra credit"
    return f"{marks}. Extra credit earned: {earned or 'none'}."


def _untested_warning(verdict: Verdict) -> str | None:
    parts = [_part_name(mark).lower() for mark in verdict["marks"] if mark["status"] == "untested"]
    if not parts:
        return None
    return (
        f"Warning: This deck does not test {' or '.join(parts)}, so a wrong program could match. "
        "`deck new --edge-cases` makes one that tests every part."
    )


def _part_name(mark: Mark) -> str:
    return _PART_NAMES.get(mark["part"], mark["part"].replace("-", " ").capitalize())


def _marks_section(verdict: Verdict) -> Section:
    rows = [
        (_part_name(mark), mark["score"], mark["max_score"], _STATUSES[mark["status"]])
        for mark in verdict["marks"]
    ]
    return Section("Marks by part", ("part", "score", "of", "verdict"), rows)


def _faults(verdict: Verdict) -> list[Mark]:
    """Return the marks of the parts in which something is wrong."""
    return [mark for mark in verdict["marks"] if mark["status"] in ("wrong", "format")]


def _one_verdict(verdict: Verdict) -> Iterator[str]:
    yield from _difference_lines(verdict)
    if verdict["matches"]:
        yield paragraph(_score_text(verdict))
    else:
        yield f"\n{paragraph(_score_text(verdict))}\n"
        yield from section_lines([_marks_section(verdict)])
        # One fault has been explained above already.
        if len(_faults(verdict)) > 1:
            for mark in _faults(verdict):
                yield from _mark_lines(mark, f"{_part_name(mark)}: ")
                yield "\n"
    if _was_run(verdict):
        yield f"To repeat it:\n  {verdict['command']}\n"


def _difference_lines(verdict: Verdict) -> Iterator[str]:
    """Give the answer, and for a failure the input, both lines, the reason and any hint."""
    yield paragraph(_headline(verdict))
    if verdict["matches"]:
        return
    # No deck is to blame if the program fails every time before it prints anything.
    always_fails = _was_run(verdict) and verdict["passed"] == 0
    if not (always_fails and verdict["line"] == 1 and verdict["got"] is None):
        if _was_run(verdict):
            yield from _file_lines(verdict)
            yield paragraph(f"The output {_where_it_differs(verdict)}")
        yield "\n"
        for label, line in _compared_lines(verdict):
            yield f"  {label + ':':<9} {line}\n"
    yield "\n"
    yield from (f"{line}\n" for line in wrapped_sums(verdict["reason"] or "", WIDTH))
    if _was_run(verdict) and verdict["errors"]:
        yield "\nIts standard error ends:\n"
        yield from (f"  {printable(line)}\n" for line in verdict["errors"])
    if hint := _hint_text(verdict):
        yield "\n" + paragraph(hint)


def _mark_lines(mark: Mark, prefix: str = "") -> Iterator[str]:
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


def _many_verdicts(verdicts: Sequence[Verdict]) -> Iterator[str]:
    first = verdicts[0]
    failed = [verdict for verdict in verdicts if not verdict["matches"]]
    total = counted(len(verdicts), "program" if _was_run(first) else "transcript")
    seed = f", with --seed {first['seed']}" if _was_run(first) and first["tests"] > 1 else ""
    yield f"{len(verdicts) - len(failed):,} of {total} match{seed}.\n"

    fullest = max(verdicts, key=lambda verdict: verdict["max_score"])
    on_top = _points_on_top(fullest)
    bonus = f", and extra credit adds up to {on_top:g}" if on_top else ""
    yield f"Marks are out of {fullest['max_score']:g}{bonus}.\n\n"

    rows = list(map(_table_row, verdicts))
    marks = ("marks", "extra") if on_top else ("marks",)
    place = () if _was_run(first) else ("line", "round", "player")
    # A file keeps to one row, however long, so that the table can be searched and sorted.
    spare = () if _was_run(first) else ("player", "round")
    columns = columns_that_fit(rows, ("file", *marks, "cause", *place, "hint"), spare, WIDTH)
    yield from table_lines(columns, values_of(rows, columns))
    yield "\n"
    if failed:
        yield from section_lines(section for section in _counts_of(failed) if section.rows)
        yield "For the reasons, check one file by itself, or add --feedback DIR.\n"


def _counts_of(failed: Sequence[Verdict]) -> list[Section]:
    """Count the files that have each cause, each part with a fault, and each slip."""
    causes = Counter(map(_cause_of, failed))
    parts = Counter(_part_name(mark) for verdict in failed for mark in _faults(verdict))
    slips = Counter(SLIP_HINTS[name] for verdict in failed for name in verdict["slips"])
    return [
        Section("Causes", ("cause", "files"), causes.most_common()),
        Section("Parts with a fault", ("part", "files"), parts.most_common()),
        Section("Known slips", ("hint", "files"), slips.most_common()),
    ]


def _table_row(verdict: Verdict) -> dict[str, Any]:
    """Shorten a verdict's hint to the names of its slips, and of any trouble with the file."""
    cause = "(matches)" if verdict["matches"] else _cause_of(verdict)
    troubles = [verdict["trouble"]] if verdict["trouble"] not in (None, cause) else []
    hint = [*verdict["slips"], *troubles]
    score, bonus = _score_and_bonus(verdict)
    return {**verdict, "marks": score, "extra": bonus, "cause": cause, "hint": hint}


def _gradescope_test(number: int, mark: Mark) -> Record:
    status = f"{_STATUSES[mark['status']].capitalize()}.\n"
    return {
        "name": _part_name(mark),
        "number": str(number),
        "score": mark["score"],
        "max_score": mark["max_score"],
        "output": status + "".join(_mark_lines(mark)),
        "visibility": "visible",
    }


def _page_names(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Yield each file's name without its extension, or else as much more as makes it unique."""
    paths = [Path(verdict["file"]) for verdict in verdicts]
    if len(paths) == 1 and not paths[0].exists():
        # It is a command, or standard input.
        paths = [Path("feedback")]
    forms = [
        (path.name if path.is_dir() else path.stem, path.name, f"{path.parent.name}-{path.name}")
        for path in paths
    ]
    uses = Counter(name for names in forms for name in set(map(str.casefold, names)))
    for number, names in enumerate(forms, 1):
        yield next((name for name in names if uses[name.casefold()] == 1), f"{names[0]}-{number}")


def _page_html(verdict: Verdict, facts: Mapping[str, object]) -> str:
    # This needs the `html` extra.
    from jackblack_db.output.html import page_html

    deck = str(facts.get("deck", ""))
    verdict = _for_the_student(verdict, [deck])
    page = Page(
        f"Feedback on {verdict['file']}",
        {**facts, "deck": without_folders(deck, [deck])} if deck else facts,
        verdict["command"] if _was_run(verdict) else None,
        sections=[_marks_section(verdict)],
        answer=f"{_score_text(verdict)} {_headline(verdict)}",
    )
    return page_html(
        page,
        "feedback.html",
        verdict=verdict,
        files=_input_files(verdict),
        where=_where_it_differs(verdict),
        compared=_compared_lines(verdict),
        hint=_hint_text(verdict),
        part_name=_part_name,
    )
