"""`check --run`: finding the programs to try, and running each in a sandbox of its own."""

import glob
import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from jackblack_db.classroom.checking import existing_path, work_in
from jackblack_db.classroom.marking.marks import checked_points
from jackblack_db.classroom.programs.commands import (
    PLACEHOLDER,
    Program,
    command_words,
    lone_program,
    students_program,
    with_work,
)
from jackblack_db.classroom.programs.exam import USUAL_TIME_LIMIT, Exam, ProgramVerdict
from jackblack_db.classroom.verdicts import Rubric
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import printable
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.execution.confinement import (
    USUAL_MEMORY_LIMIT,
    check_system,
    checked_confinement,
)
from jackblack_db.execution.programs import CannotStartError, Ran
from jackblack_db.execution.sandbox import Sandbox, plan_for
from jackblack_db.execution.submissions import TooLargeError
from jackblack_db.games.jackblack.rules import Rules

_LONGEST_TIME_LIMIT = 3_600
# This is a shell's exit code for a command that cannot be run.
_CANNOT_START = 127


class _Candidate(NamedTuple):
    """A program by the name that its verdict will have, and by its command as a user types it."""

    name: str
    words: list[str]
    gather: Callable[[], Program]


@with_rule_keywords(Rules)
def check_program(
    command: str | Sequence[str],
    submissions: Sequence[FilePath] = (),
    *,
    seed: int | None = None,
    setup: Setup | None = None,
    time_limit: float = USUAL_TIME_LIMIT,
    memory_limit: int = USUAL_MEMORY_LIMIT,
    allow: Iterable[FilePath] = (),
    exact: bool = False,
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
    skip: Sequence[FilePath] = (),
    progress: Progress = ignore_progress,
    **options: Any,
) -> list[ProgramVerdict]:
    """Run a JackBlack program on many generated games, and mark it.

    The command is given a deck file and a players file. With `submissions`, it is run for each,
    with the path in place of {}; a single folder stands for all that it holds, but for `skip`.
    With a `setup`, only that game is played, by its rules. `time_limit` is in seconds a run, and
    `memory_limit` in megabytes. It is confined to a copy of its files, and the paths in `allow`.
    """
    candidates = _candidates(command_words(command), submissions, skip)
    if not 0 < time_limit <= _LONGEST_TIME_LIMIT:
        raise InputError(
            f"--time-limit must be above 0 and at most {_LONGEST_TIME_LIMIT:,}, not {time_limit:g}."
        )
    if setup and options:
        raise InputError("A setup has its own rules. Give a setup or rules, not both.")
    rubric = Rubric(exact, require_extra_credit, checked_points(points))
    rules = Rules.read(setup.rules if setup else options)
    confinement = checked_confinement(allow, memory_limit)
    exam = Exam(rules, rubric, seed_or_new(seed), time_limit, confinement, setup)
    check_system()
    verdicts = []
    for number, (name, words, gather) in enumerate(candidates):

        def advance(share: float, done: int = number) -> None:
            progress((done + share) / len(candidates))

        try:
            program = gather()
            with Sandbox(plan_for(program.submission, confinement, program.tools)) as sandbox:
                run = partial(exam.run, sandbox, program.words)
                verdicts.append(exam.verdict(name, words, run, advance))
        except (CannotStartError, TooLargeError) as error:
            # One student's missing program must not stop the marking of the others.
            if not submissions:
                raise
            ran = Ran(b"", str(error).encode(errors="replace"), _CANNOT_START)
            verdicts.append(exam.verdict(name, words, lambda _test, ran=ran: ran))  # type: ignore[misc]
    return verdicts


def _candidates(
    words: list[str], submissions: Sequence[FilePath], skip: Sequence[FilePath]
) -> list[_Candidate]:
    if any(PLACEHOLDER in word for word in words) != bool(submissions):
        raise InputError(
            "To mark a class, put {} in the command where each student's file or folder goes, and "
            "name the folder: check --run 'python3 {}' class. For one program, use neither."
        )
    if not submissions:
        return [_Candidate(printable(shlex.join(words)), words, partial(lone_program, words))]
    paths = list(dict.fromkeys(map(existing_path, submissions)))
    if len(paths) == 1 and paths[0].is_dir():
        wants_folders = any(f"{PLACEHOLDER}/" in word for word in words)
        noun, is_work = ("folder", Path.is_dir) if wants_folders else ("file", Path.exists)
        paths = work_in(paths[0], skip, noun, is_work)
    sharing = Counter(folder.resolve() for path in paths for folder in path.absolute().parents)
    return [
        _Candidate(
            printable(str(path)),
            with_work(words, path),
            partial(students_program, words, path, has_own_folder=_has_own_folder(path, sharing)),
        )
        for path in paths
    ]


def _has_own_folder(work: Path, sharing: Mapping[Path, int]) -> bool:
    """Whether no classmate's work is in its folder. `sharing` counts the work below each folder.

    A student who is marked again, alone, must get the same files as with the whole class. So the
    folder must also be one of several like it.
    """
    folder = work.parent.resolve()
    if sharing[folder] > 1 or Path.cwd().is_relative_to(folder):
        return False
    alike = folder.parent.glob(f"*/{glob.escape(work.name)}")
    return max(sharing.values()) > 1 or any(other.parent != folder for other in alike)
