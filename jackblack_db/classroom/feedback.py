"""What every form of a checked program's feedback says, whether text, page or Gradescope's."""

import os
import shlex
from collections.abc import Iterable, Mapping
from typing import Any

from jackblack_db.core.pages import Section
from jackblack_db.core.paths import without_folders
from jackblack_db.core.text import counted, printable

# This layer may not import a game, so it cannot name the types of JackBlack's rows.
Row = Mapping[str, Any]

STATUSES = {
    "right": "right",
    "format": "right but for its format",
    "wrong": "wrong",
    "not-shown": "not shown",
    "untested": "not tested by this deck",
}
_EXTRAS = {"averages-by-kind": "the averages by kind of card", "word-list": "the list of words"}
_PART_NAMES = {"start-up": "Start-up messages", "last-round": "The last round"}


def for_the_student(verdict: Row, paths: Iterable[str] = ()) -> Row:
    """Return the verdict with no absolute path, which would say where the teacher keeps things."""
    known = [verdict["file"], *paths]
    if command := verdict.get("command"):
        known += [word for part in shlex.split(command) for word in (part, *_words_in(part))]

    # A command that starts with a path is no path itself.
    known = [path for path in known if os.path.isdir(os.path.dirname(path))]  # noqa: PTH112, PTH120

    def short(value: Any) -> Any:
        if isinstance(value, str):
            return without_folders(value, known)
        if isinstance(value, Mapping):
            return {key: short(item) for key, item in value.items()}
        return list(map(short, value)) if isinstance(value, list) else value

    shortened: Row = short(verdict)
    return shortened


def _words_in(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:
        return []


def was_run(verdict: Row) -> bool:
    """Whether the verdict is on a program, and not on a transcript."""
    return "tests" in verdict


def headline(verdict: Row) -> str:
    file = "Standard input" if verdict["file"] == "-" else verdict["file"]
    if not was_run(verdict):
        return f"{file} matches." if verdict["matches"] else f"{file} {where_it_differs(verdict)}"
    tests = counted(verdict["tests"], "test")
    if verdict["matches"]:
        return f"{file} matches, in {verdict['passed']} of {tests}."
    not_run = verdict["tests"] - verdict["passed"] - verdict["failed"]
    rest = f", and {not_run} more were not run, since it loops" if not_run else ""
    return f"{file} fails {verdict['failed']} of {tests}{rest}."


def where_it_differs(verdict: Row) -> str:
    where = [f"{key} {verdict[key]}" for key in ("line", "round", "player") if verdict[key]]
    return f"differs at {', '.join(where)}: {cause_of(verdict)}."


def cause_of(verdict: Row) -> str:
    """Return the cause, or the trouble of a program that stopped with every line so far right."""
    has_stopped = was_run(verdict) and verdict["cause"] == "format" and verdict["got"] is None
    cause: str = (has_stopped and verdict["trouble"]) or verdict["cause"]
    return cause


def compared_lines(verdict: Row) -> list[tuple[str, str]]:
    def shown(line: str | None, absent: str) -> str:
        return f"({absent})" if line is None else printable(line) or "(a blank line)"

    no_line = "no message" if verdict["cause"] == "start-up" else "the end of the report"
    return [
        ("Expected", shown(verdict["expected"], no_line)),
        ("Got", shown(verdict["got"], "nothing" if was_run(verdict) else "no more text")),
    ]


def hint_text(verdict: Row) -> str | None:
    if not verdict["hint"]:
        return None
    stop, whole = verdict["hint_fails_at"], "output" if was_run(verdict) else "file"
    reach = f"every line before line {stop}" if stop else f"the whole {whole}"
    return f"Hint: {verdict['hint']}. That would explain {reach}."


def input_files(verdict: Row) -> dict[str, list[str]]:
    """Return the lines of the two files of the game that a program failed, by their titles."""
    if not verdict.get("deck"):
        return {}
    files = {"Deck file": verdict["deck"], "Players file": verdict["players"]}
    return {title: [str(len(lines)), *lines] for title, lines in files.items()}


def points_on_top(verdict: Row) -> float:
    """Return what the extra credit can add to the `max_score`: nothing, if it is required."""
    on_top: float = round(
        sum(mark["max_score"] for mark in verdict["marks"]) - verdict["max_score"], 4
    )
    return on_top


def score_and_bonus(verdict: Row) -> tuple[float, float]:
    """Split the score into what counts towards the `max_score`, and what comes on top of it."""
    bonus = verdict["marks"][-1]["score"] if points_on_top(verdict) else 0
    return round(verdict["score"] - bonus, 4), bonus


def score_text(verdict: Row) -> str:
    earned = " and ".join(_EXTRAS[extra] for extra in verdict["extra_credit"])
    score, bonus = score_and_bonus(verdict)
    marks = f"Marks: {score:g} of {verdict['max_score']:g}"
    if bonus:
        marks += f", plus {bonus:g} of extra credit"
    return f"{marks}. Extra credit earned: {earned or 'none'}."


def untested_warning(verdict: Row) -> str | None:
    parts = [part_name(mark).lower() for mark in verdict["marks"] if mark["status"] == "untested"]
    if not parts:
        return None
    return (
        f"Warning: This deck does not test {' or '.join(parts)}, so a wrong program could match. "
        "`deck new --edge-cases` makes one that tests every part."
    )


def part_name(mark: Row) -> str:
    part: str = mark["part"]
    return _PART_NAMES.get(part, part.replace("-", " ").capitalize())


def marks_section(verdict: Row) -> Section:
    rows = [
        (part_name(mark), mark["score"], mark["max_score"], STATUSES[mark["status"]])
        for mark in verdict["marks"]
    ]
    return Section("Marks by part", ("part", "score", "of", "verdict"), rows)


def faults(verdict: Row) -> list[Row]:
    """Return the marks of the parts in which something is wrong."""
    return [mark for mark in verdict["marks"] if mark["status"] in ("wrong", "format")]


def csv_row(verdict: Row) -> dict[str, Any]:
    """Give each part's score a column of its own."""
    row = {key: value for key, value in verdict.items() if key != "marks"}
    return row | {
        mark["part"].replace("-", "_") + "_score": mark["score"] for mark in verdict["marks"]
    }
