"""`check --run`: finding the programs to try, and running each in a folder of its own."""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import scratch_folder
from jackblack_db.core.paths import FilePath, claim_input
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import printable
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.games.jackblack.classroom.checking import existing_path, work_in
from jackblack_db.games.jackblack.classroom.marking.marks import checked_points
from jackblack_db.games.jackblack.classroom.programs.attempts import FILE_NAMES
from jackblack_db.games.jackblack.classroom.programs.exam import (
    USUAL_TIME_LIMIT,
    Exam,
    ProgramVerdict,
)
from jackblack_db.games.jackblack.classroom.programs.running import Workplace, command_words
from jackblack_db.games.jackblack.classroom.verdicts import Rubric
from jackblack_db.games.jackblack.rules import Rules

PLACEHOLDER = "{}"
_LONGEST_TIME_LIMIT = 3_600


@with_rule_keywords(Rules)
def check_program(
    command: str | Sequence[str],
    submissions: Sequence[FilePath] = (),
    *,
    seed: int | None = None,
    setup: Setup | None = None,
    time_limit: float = USUAL_TIME_LIMIT,
    exact: bool = False,
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
    skip: Sequence[FilePath] = (),
    progress: Progress = ignore_progress,
    **options: Any,
) -> list[ProgramVerdict]:
    """Run a JackBlack program on many generated games, and mark it. This is no sandbox.

    The command is given a deck file and a players file. With `submissions`, it is run for each,
    with the path in place of {}; a single folder stands for all that it holds, but for `skip`.
    With a `setup`, only that game is played, by its rules. `time_limit` is in seconds a run.
    """
    programs = _programs(command_words(command), submissions, skip)
    if not 0 < time_limit <= _LONGEST_TIME_LIMIT:
        raise InputError(
            f"--time-limit must be above 0 and at most {_LONGEST_TIME_LIMIT:,}, not {time_limit:g}."
        )
    if setup and options:
        raise InputError("A setup has its own rules. Give a setup or rules, not both.")
    rubric = Rubric(exact, require_extra_credit, checked_points(points))
    rules = Rules.read(setup.rules if setup else options)
    exam = Exam(rules, rubric, seed_or_new(seed), time_limit, setup)
    verdicts = []
    for number, (name, words) in enumerate(programs.items()):

        def advance(share: float, done: int = number) -> None:
            progress((done + share) / len(programs))

        with scratch_folder() as folder:
            run = exam.runner(Workplace(folder, FILE_NAMES), words, is_class=bool(submissions))
            verdicts.append(exam.verdict(name, words, run, advance))
    return verdicts


def _programs(
    words: list[str], submissions: Sequence[FilePath], skip: Sequence[FilePath]
) -> dict[str, list[str]]:
    """Return the command of each program, by the name that its verdict will have."""
    has_placeholder = any(PLACEHOLDER in word for word in words)
    if has_placeholder != bool(submissions):
        raise InputError(
            "To mark a class, put {} in the command where each student's file or folder goes, and "
            "name the folder: check --run 'python3 {}' class. For one program, use neither."
        )
    paths = list(map(existing_path, submissions))
    if len(paths) == 1 and paths[0].is_dir():
        wants_folders = any(f"{PLACEHOLDER}/" in word for word in words)
        noun, is_work = ("folder", Path.is_dir) if wants_folders else ("file", Path.exists)
        paths = work_in(paths[0], skip, noun, is_work)
    programs = {
        printable(str(path)): [word.replace(PLACEHOLDER, _as_argument(path)) for word in words]
        for path in paths
    } or {printable(shlex.join(words)): words}
    for word in {word for program in programs.values() for word in program}:
        # Unlike Path.is_file, this does not fail on a word that is too long to be a path.
        if os.path.isfile(word):  # noqa: PTH113
            claim_input(Path(word))
    return programs


def _as_argument(path: Path) -> str:
    """Write a path so that it cannot be taken for an option, or for a command to look up."""
    text = str(path)
    return f"./{text}" if text.startswith(("-", "~")) or os.sep not in text else text
