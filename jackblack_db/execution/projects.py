"""Looking into one student's work: where the project lies, and how it is built and started."""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from jackblack_db.core.text import quoted
from jackblack_db.execution.submissions import UnusableWorkError, files_in

_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_CPP, _HEADERS = (".cpp", ".cc", ".cxx", ".c++"), (".h", ".hh", ".hpp", ".hxx", ".tpp", ".ipp")
_SOURCE = re.compile(
    r"(?i).*\.(py|sh|c|cc|cpp|cxx|c\+\+|java|kt|scala|js|mjs|cjs|ts|rb|pl|pm|php|lua|r|jl|go|rs|hs"
    r"|ml|cs|swift|rkt|scm|lisp|tcl)"
)
_BESIDE_SOURCES = re.compile(
    r"(?i)(gnu)?makefile|cmakelists\.txt|(package|tsconfig|.*\.(deps|runtimeconfig))\.json"
    r"|cargo\.toml|go\.mod|pom\.xml|.*\.(mk|gradle|pyc|o|so|dylib|class|jar|csproj|dll|exe)"
)
_TEST = re.compile(r"(?i:(unit)?tests?([\W_].*)?|.*[\W_]tests?|conftest)|.*Tests?|Test[A-Z].*")
_USUAL_NAME = re.compile(r"(?i)_*main_*|jack_?black|game")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from|import)\b[^#\n]*")
_STARTS_OF_PROGRAMS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0")
_USUAL_FOLDERS = ("bin", "build", "data", "doc", "docs", "include", "lib", "obj", "test", "tests")
_BYTES_SEARCHED = 2**20
_MOST_NAMED = 5


class Recipe(NamedTuple):
    """A shell's command to `build`, and the words to `run`. With none, it is what was built."""

    build: str | None = None
    run: Sequence[str] | None = None


def is_source(file: Path) -> bool:
    return bool(_SOURCE.fullmatch(file.name))


def is_program_file(file: Path) -> bool:
    if is_source(file) or file.suffix.lower() in _HEADERS or _BESIDE_SOURCES.fullmatch(file.name):
        return True
    return file.suffix in ("", ".out") and os.access(file, os.X_OK)


def is_compiled(file: Path) -> bool:
    """Whether it is a program, an object file, a shared library or a Java class."""
    with suppress(OSError), file.open("rb") as start:
        return start.read(4) in _STARTS_OF_PROGRAMS
    return False


def is_project(inside: Sequence[Path]) -> bool:
    """Whether a folder with these contents holds one program, rather than one for each student."""
    names = {path.name for path in inside}
    sources = [path for path in inside if path.suffix.lower() in (*_CPP, ".c", ".java")]
    parts = [path for path in inside if path.is_dir() or path.suffix.lower() == ".zip"]
    parts = [path for path in parts if path.name not in _USUAL_FOLDERS]
    if "src" in names or len(parts) > len(sources):
        return "src" in names
    if names & {*_MAKEFILES, "CMakeLists.txt"}:
        return True
    is_java = len(sources) > 1 and all(path.suffix == ".java" for path in sources)
    has_parts = is_java or any(path.suffix.lower() in _HEADERS for path in inside)
    return has_parts and sum(map(_has_main, sources)) == 1


def folder_named_by(words: Iterable[str], work: Path) -> Path | None:
    """Return the highest folder in the work that has a file which the words name."""
    files = files_in(work)
    for word in words:
        patterns = [PurePath(name) for name in (_MAKEFILES if word == "make" else [word])]
        roots = {
            file.parents[len(pattern.parts) - 1]
            for pattern in patterns
            for file in files
            if pattern.name and file.relative_to(work).match(str(pattern))
        }
        if roots:
            return _the_one("projects", sorted(roots), work, _is_highest(roots))
    return None


def folder_of_programs(work: Path) -> Path:
    """Return the lowest folder in the work that holds all of its code."""
    folders = [file.parent for file in files_in(work) if is_program_file(file)]
    return Path(os.path.commonpath(folders)) if folders else work


def recognised(files: Sequence[Path], top: Path) -> Recipe:
    """Work out how to build and run a project with a Makefile, or in C++, C, Java or Python."""
    makefiles = [file for file in files if file.name in _MAKEFILES]
    # One that CMake wrote works only on the student's own machine.
    if makefiles := [file for file in makefiles if "CMAKE generated file" not in text_of(file)]:
        folders = sorted({file.parent for file in makefiles})
        folder = _the_one("Makefiles", folders, top, _is_highest(folders))
        return Recipe("make" if folder == top else f"make -C {_named([folder], top)}")
    if sources := [file for file in files if file.suffix.lower() in (*_CPP, ".c")]:
        main = _main_of(sources, top, _has_main)
        # A template's source is included by its header, and is not compiled by itself.
        text = "\n".join(text_of(f) for f in files if f in sources or f.suffix.lower() in _HEADERS)
        included = set(re.findall(r'#\s*include\s*"(?:[^"]*/)?([^"/]+)"', text))
        parts = [f for f in sources if not (_has_main(f) or _is_test(f, top) or f.name in included)]
        folders = sorted(
            {f.parent for f in files if f.suffix.lower() in _HEADERS or f.name in included}
        )
        search = "".join(f" -I {_named([folder], top)}" for folder in folders if folder != top)
        compiler = "gcc" if main.suffix == ".c" else "g++ -std=c++20"
        return Recipe(f"{compiler}{search} {_named([main, *parts], top)} -o program -lm")
    if sources := [file for file in files if file.suffix == ".java"]:
        main = _main_of(sources, top, _has_main)
        parts = [file for file in sources if file == main or not _is_test(file, top)]
        return Recipe(f"javac -d . {_named(parts, top)}", _java_words(main))
    if any(file.suffix.lower() == ".py" for file in files):
        return Recipe(run=["python3", f"./{main_script(files, top).relative_to(top)}"])
    raise UnusableWorkError(f"No work was found: {_holds(files, top)}, and no program.")


def what_was_built(folder: Path) -> list[str]:
    """Return the words that start the program that a build has left in this folder."""
    files = files_in(folder)
    built = [f for f in files if is_compiled(f) and os.access(f, os.X_OK) and f.suffix != ".so"]
    if built:
        return [f"./{_main_of(built, folder).relative_to(folder)}"]
    if classes := {file.stem: file for file in files if file.suffix == ".class"}:
        main = _main_of([f for f in files if f.suffix == ".java"], folder, _has_main)
        words = _java_words(main)
        if main.stem in classes:
            home = classes[main.stem].parents[words[-1].count(".")]
            return ["java", "-cp", os.path.relpath(home, folder), words[-1]]
    raise UnusableWorkError("The build made no program.", "build-failed")


def main_script(
    files: Sequence[Path], top: Path, is_wanted: Callable[[Path], bool] = lambda _file: True
) -> Path:
    """Return the Python file that starts a project: no test, and none that another imports."""
    scripts = [file for file in files if file.suffix.lower() == ".py"]
    if not scripts:
        raise UnusableWorkError(f"No work was found: {_holds(files, top)}, and no Python file.")
    imported = set()
    for file in scripts:
        lines = [] if _is_test(file, top) else re.findall(_IMPORT, text_of(file))
        imported |= set(re.findall(r"\w+", " ".join(lines))) - {file.stem}
    return _main_of(
        scripts,
        top,
        lambda file: not _is_test(file, top),
        is_wanted,
        lambda file: file.stem not in imported and file.stem not in ("__init__", "setup"),
        lambda file: "__main__" in text_of(file),
    )


def is_test(file: Path) -> bool:
    return _is_test(file, file.parent)


def _is_test(file: Path, top: Path) -> bool:
    return any(_TEST.fullmatch(part) for part in (*file.relative_to(top).parent.parts, file.stem))


def _main_of(files: Sequence[Path], top: Path, *signs: Callable[[Path], bool]) -> Path:
    return _the_one(
        "programs",
        files,
        top,
        *signs,
        lambda file: not _is_test(file, top),
        lambda file: bool(_USUAL_NAME.fullmatch(file.stem)),
        _is_highest(files),
    )


def _the_one(noun: str, paths: Sequence[Path], top: Path, *signs: Callable[[Path], bool]) -> Path:
    """Narrow the paths by each sign that any of them has. Guessing could mark the wrong work."""
    for sign in signs:
        paths = list(filter(sign, paths)) or paths
    if len(paths) != 1:
        raise UnusableWorkError(f"Which of its {noun} is meant is not clear: {_holds(paths, top)}.")
    return paths[0]


def _is_highest(paths: Iterable[Path]) -> Callable[[Path], bool]:
    depth = min((len(path.parts) for path in paths), default=0)
    return lambda path: len(path.parts) == depth


def _holds(paths: Sequence[Path], top: Path) -> str:
    names = ", ".join(quoted(str(path.relative_to(top))) for path in paths[:_MOST_NAMED])
    more = f" and {len(paths) - _MOST_NAMED:,} more" if len(paths) > _MOST_NAMED else ""
    return f"it holds {names or 'nothing'}{more}"


def _named(paths: Iterable[Path], top: Path) -> str:
    """Name paths for a shell, so that none can be taken for an option."""
    names = (str(path.relative_to(top)) for path in paths)
    return shlex.join(name if name[0].isalnum() else f"./{name}" for name in names)


def text_of(file: Path) -> str:
    """Only ASCII is searched for, so the encoding does not matter."""
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(_BYTES_SEARCHED).decode("latin-1")
    return ""


def _has_main(file: Path) -> bool:
    code = re.sub(r"//.*|(?s:/\*.*?(?:\*/|$))", "", text_of(file))
    return bool(re.search(r"\b(?:int|void|auto)\s+main\s*\(|(?m:^main\s*\()", code))


def _java_words(main: Path) -> list[str]:
    package = re.search(r"(?m)^[ \t]*package\s+([\w.]+)\s*;", text_of(main))
    return ["java", "-cp", ".", f"{package[1]}.{main.stem}" if package else main.stem]
