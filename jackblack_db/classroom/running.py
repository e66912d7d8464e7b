"""`check --run`: finding each program and the files that are its own, and running it confined."""

import glob
import os
import re
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from jackblack_db.classroom.exam import USUAL_TIME_LIMIT, Exam, Runner
from jackblack_db.classroom.marks import Rubric, checked_points
from jackblack_db.classroom.verdicts import ProgramVerdict, existing_path, work_in
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import printable, quoted
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.confinement import (
    USUAL_MEMORY_LIMIT,
    check_system,
    checked_confinement,
)
from jackblack_db.execution.programs import CannotStartError, Ran
from jackblack_db.execution.sandbox import Sandbox, plan_for
from jackblack_db.execution.submissions import (
    Submission,
    TooLargeError,
    holds_users_files,
    is_within,
    place_of,
    unshared_folders,
)
from jackblack_db.execution.toolchains import TOOL_FOLDERS, is_of_the_system, is_tool
from jackblack_db.games.jackblack.rules import Rules

_LONGEST_TIME_LIMIT = 3_600
# This is a shell's exit code for a command that cannot be run.
_CANNOT_START = 127

_PLACEHOLDER = "{}"
_SHELL_WORDS = {"&&", "||", "|", ";", "&", "<", ">", ">>", "2>", "2>&1"}
# A word may hold several paths, as a class path or the text after `sh -c` does.
_BETWEEN_PATHS = re.compile(r"""([\s:=,;"'*]+)""")
_PROGRAM_FILE = re.compile(
    r"(?i)(gnu)?makefile|(package|tsconfig|.*\.(deps|runtimeconfig))\.json|cargo\.toml|go\.mod"
    r"|.*\.(py|pyc|sh|c|cc|cpp|cxx|h|hh|hpp|o|so|dylib|java|class|jar|kt|scala|js|mjs|cjs|ts"
    r"|rb|pl|pm|php|lua|r|jl|go|rs|hs|ml|cs|csproj|dll|exe|swift|rkt|scm|lisp|tcl)"
)


class _Program(NamedTuple):
    """The `words` that start it in its sandbox, its files, and the `tools` that it names."""

    words: list[str]
    submission: Submission
    tools: list[Path]


class _Candidate(NamedTuple):
    """A program by the name that its verdict will have, and by its command as a user types it."""

    name: str
    words: list[str]
    gather: Callable[[], _Program]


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
    candidates = _candidates(_command_words(command), submissions, skip)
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
    for number, candidate in enumerate(candidates):

        def advance(share: float, done: int = number) -> None:
            progress((done + share) / len(candidates))

        try:
            program = candidate.gather()
            with Sandbox(plan_for(program.submission, confinement, program.tools)) as sandbox:
                run = partial(exam.run, sandbox, program.words)
                verdicts.append(exam.verdict(candidate.name, candidate.words, run, advance))
        except (CannotStartError, TooLargeError) as error:
            # One student's missing program must not stop the marking of the others.
            if not submissions:
                raise
            verdicts.append(exam.verdict(candidate.name, candidate.words, _failing_with(error)))
    return verdicts


def _failing_with(error: InputError) -> Runner:
    ran = Ran(b"", str(error).encode(errors="replace"), _CANNOT_START)
    return lambda _test: ran


def _candidates(
    words: list[str], submissions: Sequence[FilePath], skip: Sequence[FilePath]
) -> list[_Candidate]:
    if any(_PLACEHOLDER in word for word in words) != bool(submissions):
        raise InputError(
            "To mark a class, put {} in the command where each student's file or folder goes, and "
            "name the folder: check --run 'python3 {}' class. For one program, use neither."
        )
    if not submissions:
        return [_Candidate(printable(shlex.join(words)), words, partial(_lone_program, words))]
    paths = list(dict.fromkeys(map(existing_path, submissions)))
    if len(paths) == 1 and paths[0].is_dir():
        wants_folders = any(f"{_PLACEHOLDER}/" in word for word in words)
        noun, is_work = ("folder", Path.is_dir) if wants_folders else ("file", Path.exists)
        paths = work_in(paths[0], skip, noun, is_work)
    unshared = unshared_folders(paths)
    candidates = []
    for path in paths:
        folder = path.parent.resolve()
        is_own = folder in unshared and not is_within(Path.cwd(), folder)
        # A student who is marked again, alone, must get the same files as with the whole class.
        is_own = is_own and (len(paths) > 1 or _has_namesake(path))
        gather = partial(_students_program, words, path, has_own_folder=is_own)
        candidates.append(_Candidate(printable(str(path)), _with_work(words, path), gather))
    return candidates


def _has_namesake(work: Path) -> bool:
    """Whether a folder beside its own holds work of the same name."""
    folder = work.parent.resolve()
    alike = folder.parent.glob(f"*/{glob.escape(work.name)}")
    return any(other.parent != folder for other in alike)


def _command_words(command: str | Sequence[str]) -> list[str]:
    """Split a command as a shell would, and refuse one that needs a shell to run."""
    try:
        words = shlex.split(command) if isinstance(command, str) else list(map(str, command))
    except ValueError as error:
        raise InputError(f"Cannot read the command {quoted(str(command))}: {error}.") from None
    if not words:
        raise InputError("--run needs a command, such as 'python3 game.py'.")
    if found := _SHELL_WORDS.intersection(words):
        raise InputError(
            f"--run starts one program, with no shell, so {quoted(min(found))} cannot work. "
            "Compile first, or put the steps in a script."
        )
    return words


def _with_work(words: Sequence[str], work: Path) -> list[str]:
    """Put a student's file or folder in the command, so that it is no option or name to look up."""
    text = str(work)
    text = f"./{text}" if text.startswith(("-", "~")) or os.sep not in text else text
    return [word.replace(_PLACEHOLDER, text) for word in words]


def _lone_program(words: Sequence[str]) -> _Program:
    """Its work is the files that the command names, with the code that they may load."""
    program, named = _with_named_files(words, Path.cwd())
    for path in named:
        if path.is_file():
            _add_code_beside(path, program.submission)
    # Such a command as `java Game` or `make run` finds its program in the working folder.
    if not named:
        program.submission.add(Path(), Path(), _is_program_file)
    return program


def _students_program(words: Sequence[str], work: Path, *, has_own_folder: bool) -> _Program:
    """Its work is a folder, or a file. In a folder that classmates share, that file is all."""
    program, named = _with_named_files(words, work)
    # The teacher's own wrapper needs its modules, unless they would be taken from the class.
    for path in named:
        if path.suffix == ".py" and path.parent.resolve() != work.parent.resolve():
            _add_python(path, program.submission, with_data=False)
    place = place_of(work)
    program.submission.add(work, place)
    program.submission.neighbours.add(work.parent)
    if has_own_folder and work.is_file():
        _add_code_beside(work, program.submission)
    return program._replace(words=_with_work(program.words, place))


def _with_named_files(words: Sequence[str], work: Path) -> tuple[_Program, list[Path]]:
    """Copy what the command names, but for tools, and for a folder that holds the `work`."""
    program, named = _Program([], Submission(), []), []

    def in_the_copy(text: str) -> str:
        if _PLACEHOLDER in text or not _exists(text):
            return text
        path = Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111
        if is_of_the_system(path) or (path.is_file() and is_tool(path)):
            if path.parent.name in TOOL_FOLDERS:
                program.tools.append(path)
            return str(path)
        place = place_of(path)
        if not (is_within(work, path) or is_within(Path.cwd(), path)):
            program.submission.add(path, place)
            program.submission.neighbours.add(path.parent)
            named.append(path)
        return text if place == Path(text) else f"./{place}"

    for word in words:
        pieces = [word] if _exists(word) else _BETWEEN_PATHS.split(word)
        program.words.append("".join(map(in_the_copy, pieces)))
    return program, named


def _exists(text: str) -> bool:
    """Unlike a `Path`, this does not fail on a word that could be no file's name."""
    path = os.path.expanduser(text)  # noqa: PTH111
    return os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113


def _add_code_beside(file: Path, submission: Submission) -> None:
    """Python names what it uses, and a compiled program is whole. Other code could load any."""
    folder, place = file.parent, place_of(file).parent
    if file.suffix.lower() == ".py":
        _add_python(file, submission, with_data=True)
    elif not _is_compiled(file):
        submission.add(folder, place, _is_program_file)
    else:
        for library in (*folder.glob("*.so*"), *folder.glob("*.dll"), *folder.glob("*.dylib")):
            submission.add(library, place / library.name)


def _add_python(file: Path, submission: Submission, *, with_data: bool) -> None:
    try:
        sources = UserSources.read(file)
    except InputError:
        # A file that is no text is left for Python to complain of.
        return
    paths = [sources.folder / module for module in sources.code]
    if with_data:
        paths += [path for path in sources.named_paths() if path.suffix != ".py"]
    # Data in the working folder may be the teacher's, such as the marks.
    is_wanted = _is_program_file if holds_users_files(file.parent) else Path.is_file

    def is_open(path: Path) -> bool:
        return is_within(path, sources.folder) and (path.is_dir() or is_wanted(path))

    submission.add_beside(sources, paths, is_open)


def _is_program_file(file: Path) -> bool:
    return bool(_PROGRAM_FILE.fullmatch(file.name)) or (
        file.suffix in ("", ".out") and os.access(file, os.X_OK)
    )


def _is_compiled(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as start:
        return start.read(4) in (b"\x7fELF", b"\xcf\xfa\xed\xfe")
    return False
