"""Reading the command of `--run`: its words, and the files that belong to the program."""

import os
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.submissions import Submission, holds_users_files, is_within, place_of
from jackblack_db.execution.toolchains import TOOL_FOLDERS, is_of_the_system, is_tool

PLACEHOLDER = "{}"
_SHELL_WORDS = {"&&", "||", "|", ";", "&", "<", ">", ">>", "2>", "2>&1"}
# A word may hold several paths, as a class path or the text after `sh -c` does.
_BETWEEN_PATHS = re.compile(r"""([\s:=,;"'*]+)""")
_PROGRAM_FILE = re.compile(
    r"(?i)(gnu)?makefile|(package|tsconfig|.*\.(deps|runtimeconfig))\.json|cargo\.toml|go\.mod"
    r"|.*\.(py|pyc|sh|c|cc|cpp|cxx|h|hh|hpp|o|so|dylib|java|class|jar|kt|scala|js|mjs|cjs|ts"
    r"|rb|pl|pm|php|lua|r|jl|go|rs|hs|ml|cs|csproj|dll|exe|swift|rkt|scm|lisp|tcl)"
)


class Program(NamedTuple):
    """The `words` that start it in its sandbox, its files, and the `tools` that it names."""

    words: list[str]
    submission: Submission
    tools: list[Path]


def command_words(command: str | Sequence[str]) -> list[str]:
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


def with_work(words: Sequence[str], work: Path) -> list[str]:
    """Put a student's file or folder in the command, so that it is no option or name to look up."""
    text = str(work)
    text = f"./{text}" if text.startswith(("-", "~")) or os.sep not in text else text
    return [word.replace(PLACEHOLDER, text) for word in words]


def lone_program(words: Sequence[str]) -> Program:
    """Its work is the files that the command names, with the code that they may load."""
    program, named = _with_named_files(words, Path.cwd())
    for path in named:
        if path.is_file():
            _add_code_beside(path, program.submission)
    # Such a command as `java Game` or `make run` finds its program in the working folder.
    if not named:
        program.submission.add(Path(), Path(), _is_program_file)
    return program


def students_program(words: Sequence[str], work: Path, *, has_own_folder: bool) -> Program:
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
    return program._replace(words=with_work(program.words, place))


def _with_named_files(words: Sequence[str], work: Path) -> tuple[Program, list[Path]]:
    """Copy what the command names, but for tools, and for a folder that holds the `work`."""
    program, named = Program([], Submission(), []), []

    def in_the_copy(text: str) -> str:
        if PLACEHOLDER in text or not _exists(text):
            return text
        path = Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111
        if is_of_the_system(path) or (path.is_file() and is_tool(path)):
            program.tools.extend([path] if path.parent.name in TOOL_FOLDERS else [])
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
    for path in paths:
        if is_within(path, sources.folder) and (path.is_dir() or is_wanted(path)):
            place = place_of(file).parent / path.relative_to(sources.folder)
            submission.add(path, place, is_wanted)


def _is_program_file(file: Path) -> bool:
    return bool(_PROGRAM_FILE.fullmatch(file.name)) or (
        file.suffix in ("", ".out") and os.access(file, os.X_OK)
    )


def _is_compiled(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as start:
        return start.read(4) in (b"\x7fELF", b"\xcf\xfa\xed\xfe")
    return False
