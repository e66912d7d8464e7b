"""From a user's commands to a running program: the files that are its own, and its build."""

import glob
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.core.textfile import decoded_anyhow
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.programs import Limits, run_program
from jackblack_db.execution.projects import (
    Recipe,
    folder_named_by,
    folder_of_programs,
    is_compiled,
    is_program_file,
    main_script,
    recognised,
    what_was_built,
)
from jackblack_db.execution.rosters import Work
from jackblack_db.execution.sandbox import Sandbox, plan_for
from jackblack_db.execution.submissions import (
    Submission,
    UnusableWorkError,
    files_in,
    holds_users_files,
    is_within,
    place_of,
    unshared_folders,
)
from jackblack_db.execution.toolchains import TOOL_FOLDERS, is_of_the_system, is_tool

PLACEHOLDER = "{}"
SECONDS_TO_BUILD = 120
_BYTES_OF_A_BUILD = 2**24
_LINES_OF_A_BUILD, _LONGEST_LINE = 15, 300
_SHELL_WORDS = {"&&", "||", "|", ";", "&", "<", ">", ">>", "2>", "2>&1"}
# A word may hold several paths, as a class path or the text after `sh -c` does.
_BETWEEN_PATHS = re.compile(r"""([\s:=,;"'*]+)""")
_WANTS_A_FOLDER = re.compile(r"\{\}/|(?:-cp|-classpath|--class-path|-C|cd) \S*\{\}")


@dataclass
class Program:
    """Its `recipe` as it reads in the sandbox, its files, and the `tools` that it names."""

    recipe: Recipe
    submission: Submission = field(default_factory=Submission)
    tools: list[Path] = field(default_factory=list)


def checked_recipe(run: str | Sequence[str] | None, build: str | None) -> Recipe:
    """Split `run` as a shell would, and refuse it if it needs a shell."""
    if build is not None and not _split(build):
        raise InputError("--build needs a command, such as make.")
    if run is None:
        return Recipe(build)
    if not (words := _split(run) if isinstance(run, str) else list(map(str, run))):
        raise InputError("--run needs a command, such as 'python3 game.py'.")
    if found := _SHELL_WORDS.intersection(words):
        raise InputError(
            f"--run starts one program, with no shell, so {quoted(min(found))} cannot work. "
            "Give the earlier steps to --build."
        )
    return Recipe(build, words)


def _split(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError as error:
        raise InputError(f"Cannot read the command {quoted(command)}: {error}.") from None


def _words_of(recipe: Recipe) -> list[str]:
    return [*_split(recipe.build or ""), *(recipe.run or ())]


def has_placeholder(recipe: Recipe) -> bool:
    return any(PLACEHOLDER in word for word in _words_of(recipe))


def with_work(recipe: Recipe, work: Path) -> Recipe:
    """Put a student's path in the commands, so that it is no option or name to look up."""
    text = str(work)
    text = f"./{text}" if text.startswith(("-", "~")) or os.sep not in text else text
    # The shell's quotes are ours to add, so any round the placeholder itself go.
    build = recipe.build and re.sub(r"""(["']?)\{\}\1""", lambda _: shlex.quote(text), recipe.build)
    return Recipe(build, recipe.run and [word.replace(PLACEHOLDER, text) for word in recipe.run])


def own_program(recipe: Recipe) -> Program:
    """The program in the working folder: the files that are named, with the code they may load."""
    program, named = _with_named_files(recipe, Path.cwd())
    for path in named:
        if path.is_file():
            _add_code_beside(path, program.submission)
    # Such a command as `java Game` or `make` finds its program in the working folder.
    if recipe.build or not named:
        program.submission.add(Path(), Path(), is_program_file)
    if recipe == Recipe():
        program.recipe = recognised(list(program.submission.files), Path())
    return program


def students_program(recipe: Recipe, work: Work, *, has_own_folder: bool) -> Program:
    """With a placeholder, the work lies where it did. Without one, it is the working folder."""
    if work.problem:
        raise UnusableWorkError(work.problem)
    is_placed = has_placeholder(recipe)
    program, named = _with_named_files(recipe, work.path, is_in_the_work=not is_placed)
    # The teacher's own wrapper needs its modules, unless they would be taken from the class.
    for path in named:
        if path.suffix == ".py" and path.parent.resolve() != work.path.parent.resolve():
            _add_python(path, program.submission, with_data=False)
    program.submission.neighbours.add(work.path.parent)
    root = _project_root(recipe, work) if work.path.is_dir() else work.path
    top = root if root.is_dir() else root.parent
    place = place_of(root) if is_placed else root.relative_to(top)
    program.submission.add(root, place)
    if is_placed:
        if has_own_folder and root.is_file():
            _add_code_beside(root, program.submission)
        inner = _file_meant(recipe, root, is_exported=work.is_exported).relative_to(root)
        program.recipe = with_work(program.recipe, place / inner)
    elif recipe == Recipe():
        program.recipe = recognised(files_in(root), top)
    return program


def _project_root(recipe: Recipe, work: Work) -> Path:
    """Find the folder that the commands are for, which may be some way down."""
    # What is to be run may be left over from the student's own build, and lie anywhere.
    words = _split(recipe.build) if recipe.build else recipe.run or ()
    if is_placed := has_placeholder(recipe):
        words = [word.partition(f"{PLACEHOLDER}/")[2] for word in words]
    if named := folder_named_by(words, work.path):
        return named
    return work.path if is_placed and not work.is_exported else folder_of_programs(work.path)


def _file_meant(recipe: Recipe, root: Path, *, is_exported: bool) -> Path:
    """`python3 {}` wants a file, though an export puts even a lone file in a folder."""
    words = _words_of(recipe)
    if root.is_file() or _WANTS_A_FOLDER.search(" ".join(words)):
        return root
    first = words[: next(n for n, word in enumerate(words) if PLACEHOLDER in word)]
    files = files_in(root)
    if first and "python" in Path(first[0]).name and all(w.startswith("-") for w in first[1:]):
        return main_script(files, root)
    programs = list(filter(is_program_file, files))
    return programs[0] if len(programs) == 1 and is_exported else root


def with_own_folders(works: Sequence[Work]) -> set[str]:
    """Name the students who gave one file, from a folder that no classmate shares."""
    unshared, names = unshared_folders([work.path for work in works]), set()
    for work in works:
        folder = work.path.parent.resolve()
        is_own = folder in unshared and not is_within(Path.cwd(), folder)
        # A student who is marked again, alone, must get the same files as with the whole class.
        if is_own and (len(works) > 1 or _has_namesake(work.path)):
            names.add(work.student)
    return names


def _has_namesake(work: Path) -> bool:
    """Whether a folder beside its own holds work of the same name."""
    folder = work.parent.resolve()
    alike = folder.parent.glob(f"*/{glob.escape(work.name)}")
    return any(other.parent != folder for other in alike)


@contextmanager
def built(program: Program, confinement: Confinement) -> Iterator[tuple[Sandbox, Sequence[str]]]:
    """Build it in a sandbox, and yield that with the words that start it there."""
    build, files = program.recipe.build, program.submission.files
    if build:
        # A program that came with the sources may be of other sources, or for another machine.
        for place in [place for place, file in files.items() if is_compiled(file)]:
            del files[place]
    with Sandbox(plan_for(program.submission, confinement, program.tools)) as sandbox:
        if build:
            _build(sandbox, build, confinement)
        yield sandbox, program.recipe.run or what_was_built(sandbox.folder)


def _build(sandbox: Sandbox, command: str, confinement: Confinement) -> None:
    limits = Limits(SECONDS_TO_BUILD, confinement.memory_limit, _BYTES_OF_A_BUILD)
    ran = run_program(sandbox, ["sh", "-c", f"exec >&2\n{command}"], {}, limits)
    if not (ran.code or ran.limit):
        return
    lines = [line[:_LONGEST_LINE] for line in decoded_anyhow(ran.err)[0].strip().splitlines()]
    # A compiler's first error matters most, and the rest often follow from it.
    errors = (n for n, line in enumerate(lines) if re.search(r"\berror\b|undefined ref", line))
    start = max(0, min(next(errors, len(lines)) - 1, len(lines) - _LINES_OF_A_BUILD))
    how = f"was stopped at the {ran.limit} limit" if ran.limit else "failed"
    reason = f"The build {how}: {command[:_LONGEST_LINE]}"
    raise UnusableWorkError(reason, "build-failed", lines[start : start + _LINES_OF_A_BUILD])


def _with_named_files(
    recipe: Recipe, work: Path, *, is_in_the_work: bool = False
) -> tuple[Program, list[Path]]:
    """Copy what the commands name, but for tools, and for a folder that holds the `work`.

    If they run `is_in_the_work`, a plain name is the student's file, and never the teacher's.
    """
    program, named = Program(recipe), []

    def in_the_copy(text: str) -> str:
        if PLACEHOLDER in text or not _exists(text):
            return text
        path = Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111
        is_plain = is_in_the_work and not text.startswith(("/", "~", ".."))
        if (is_of_the_system(path) and not is_plain) or (path.is_file() and is_tool(path)):
            if path.parent.name in TOOL_FOLDERS:
                program.tools.append(path)
            return str(path)
        if is_plain:
            return text
        place = place_of(path)
        if not (is_within(work, path) or is_within(Path.cwd(), path)):
            program.submission.add(path, place)
            program.submission.neighbours.add(path.parent)
            named.append(path)
        return text if place == Path(text) else f"./{place}"

    def rewritten(word: str) -> str:
        return "".join(map(in_the_copy, [word] if _exists(word) else _BETWEEN_PATHS.split(word)))

    build = recipe.build and rewritten(recipe.build)
    program.recipe = Recipe(build, recipe.run and list(map(rewritten, recipe.run)))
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
    elif not is_compiled(file):
        submission.add(folder, place, is_program_file)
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
    is_wanted = is_program_file if holds_users_files(file.parent) else Path.is_file

    def is_open(path: Path) -> bool:
        return is_within(path, sources.folder) and (path.is_dir() or is_wanted(path))

    submission.add_beside(sources, paths, is_open)
