"""Gradescope: one student's results.json, and a whole autograder that writes it."""

import shlex
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from jackblack_db.classroom import feedback
from jackblack_db.classroom.markers import ProgramMarker
from jackblack_db.classroom.marks import EXTRA_CREDIT, Mark
from jackblack_db.classroom.verdicts import Verdict
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.runs import Record
from jackblack_db.output.files import output_file
from jackblack_db.output.wheel import add_file, own_wheel

_DECK = "source/given.deck"
# The commands that a recipe may call on, with the Ubuntu package of each.
_PACKAGES = {"make": "make", "g++": "g++", "gcc": "gcc", "javac": "default-jdk-headless"}


def gradescope_results(verdict: Verdict) -> Record:
    """Make a test of each part. The first difference is the output for the whole submission."""
    verdict = feedback.for_the_student(verdict)
    summary = [*feedback.difference_lines(verdict), f"\n{feedback.score_text(verdict)}\n"]
    if feedback.was_run(verdict):
        summary.append(f"To repeat it: {verdict['command']}\n")
    is_on_top = sum(mark["max_score"] for mark in verdict["marks"]) > verdict["max_score"]
    return {
        "score": round(verdict["score"] + verdict["extra_credit_score"], 4),
        "output": "".join(summary),
        "output_format": "text",
        "test_output_format": "text",
        "tests": [_test(n, mark, is_on_top) for n, mark in enumerate(verdict["marks"], 1)],
    }


def _test(number: int, mark: Mark, extra_is_on_top: bool) -> Record:
    is_optional = mark["part"] == EXTRA_CREDIT and extra_is_on_top
    is_excused = mark["status"] == "untested" or (is_optional and mark["status"] == "not-shown")
    status = f"{feedback.STATUSES[mark['status']].capitalize()}.\n"
    return {
        "name": feedback.part_name(mark),
        "number": str(number),
        "score": mark["score"],
        "max_score": 0 if is_optional else mark["max_score"],
        "status": "passed" if mark["status"] == "right" or is_excused else "failed",
        "output": status + "".join(feedback.mark_lines(mark)),
        "output_format": "text",
        "visibility": "visible",
    }


def write_autograder(marker: ProgramMarker, path: Path) -> None:
    if marker.confinement.allowed:
        raise InputError("--allow names files here, which Gradescope will not have.")
    with output_file(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in _files(marker):
            add_file(archive, name, content, is_executable=content.startswith(b"#!"))


def _files(marker: ProgramMarker) -> Iterator[tuple[str, bytes]]:
    if marker.setup:
        yield Path(_DECK).name, marker.exam.tests[0].deck_file or b""
        setup = replace(marker.setup, deck=replace(marker.setup.deck, source=_DECK))
        marker = replace(marker, setup=setup)
    build, run = marker.recipe
    # A Makefile may call on any compiler, and so may whatever is recognised.
    commands = f"{build or ''} {' '.join(run or ())}".replace("java ", "javac ")
    is_open = not run or "make" in commands
    tools = [f"{tool}:{name}" for tool, name in _PACKAGES.items() if is_open or tool in commands]
    values = {"@TOOLS@": " ".join(tools), "@OPTIONS@": shlex.join(marker.arguments())}
    for name in ("setup.sh", "run_autograder"):
        text = (shipped_folder("data") / "gradescope" / name).read_text("utf-8")
        for blank, value in values.items():
            text = text.replace(blank, value)
        yield name, text.encode()
    yield own_wheel()
