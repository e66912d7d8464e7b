"""What a confined program is given so that its interpreter or compiler works, wherever it is."""

import os
import re
import site
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from jackblack_db.core.installation import PACKAGE_FOLDER, shipped_folder

TOOL_FOLDERS = ("bin", "shims")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/proc", "/sys")
_SETTINGS = ("TZ", "PYENV_VERSION")
# Each of these lists folders that hold tools or libraries.
_LOCATIONS = (
    *("PATH", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV", "CONDA_PREFIX"),
    *("PYENV_ROOT", "JAVA_HOME", "CLASSPATH", "NODE_PATH", "GOROOT", "DOTNET_ROOT"),
)
# These tools look under the home folder unless they are told, and a sandbox has its own home.
_UNDER_HOME = {"RUSTUP_HOME": ".rustup", "ASDF_DATA_DIR": ".asdf"}
_SIGNS_OF_AN_INSTALLATION = ("lib", "libexec", "installs", "pyvenv.cfg")
_TOOL_PARTS = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")
# These are found in pyenv and GCC, conda, a JDK, Go and asdf.
_SIGNS_OF_TOOLS_ALONE = ("libexec", "conda-meta", "release", "pkg/tool", "installs")


def passed_variables() -> dict[str, str]:
    """The few environment variables that a program gets from ours."""
    passed = {name: os.environ[name] for name in (*_SETTINGS, *_LOCATIONS) if name in os.environ}
    for name, usual in _UNDER_HOME.items():
        if (folder := Path(os.environ.get(name, Path.home() / usual))).is_dir():
            passed[name] = str(folder)
    return passed | {"PYTHONUSERBASE": site.getuserbase()}


def library_path() -> list[str]:
    """Where this Python finds libraries. The folder of the user's script is no such place."""
    script = getattr(sys.modules["__main__"], "__file__", None)
    own = {Path.cwd(), Path(script).resolve().parent if script else None}
    folders = (Path(entry).resolve() for entry in sys.path)
    return [str(folder) for folder in folders if folder not in own]


def is_tool(program: Path) -> bool:
    """Whether a program belongs to an installation, such as Python's, rather than to a student."""
    return is_of_the_system(program) or _installation_of(program.parent) is not None


def is_of_the_system(path: Path) -> bool:
    """Whether every program can read it where it is. A working folder under /usr stays closed."""
    root = next(filter(path.is_relative_to, (*_SYSTEM, "/etc")), None)
    cwd = Path.cwd()
    return root is not None and not (cwd.is_relative_to(root) and path.is_relative_to(cwd))


def tool_paths(programs: Iterable[Path], private: Collection[Path]) -> list[str]:
    """All that is open for reading: the system's files, and the installations of its tools.

    Those are the tools on PATH, this Python, and the `programs`. The `private` folders stay closed
    even if they lie within any of that.
    """
    variables = passed_variables()
    listed = (variables.get(name, "") for name in (*_LOCATIONS, *_UNDER_HOME))
    folders = [entry.rstrip("*") for text in listed for entry in text.split(os.pathsep)]
    folders += [*library_path(), site.getusersitepackages(), f"{sys.base_prefix}/bin"]
    folders += [str(program.parent) for program in (Path(sys.executable), *programs)]
    return list(_tool_paths(tuple(folders), frozenset(private)))


@lru_cache(maxsize=8)
def _tool_paths(folders: tuple[str, ...], private: frozenset[Path]) -> tuple[str, ...]:
    roots = {*map(Path, _SYSTEM), *_public_settings(), PACKAGE_FOLDER, shipped_folder("data")}
    waiting, seen = [Path(folder) for folder in folders if folder.startswith(os.sep)], set()
    while waiting:
        folder = waiting.pop().resolve()
        if folder in seen or not folder.exists() or _holds_any(folder, private):
            continue
        seen.add(folder)
        roots.add(folder)
        if folder.name in TOOL_FOLDERS:
            waiting += _linked_tool_folders(folder)
        if home := _installation_of(folder):
            # Anybody's own folder may have a `bin` and a `lib`, with other things beside them.
            is_all_tools = any((home / name).exists() for name in _SIGNS_OF_TOOLS_ALONE)
            if is_all_tools and not _holds_any(home, private) and home.name != ".local":
                roots.add(home)
            roots.update(home / part for part in _TOOL_PARTS)
    opened = {path for root in roots if root.exists() for path in _without(root.resolve(), private)}
    return tuple(sorted(str(path) for path in opened if opened.isdisjoint(path.parents)))


def _installation_of(folder: Path) -> Path | None:
    """The folder above a `bin`, if it has a tool's libraries too."""
    has_libraries = any((folder.parent / name).exists() for name in _SIGNS_OF_AN_INSTALLATION)
    return folder.parent if folder.name in TOOL_FOLDERS and has_libraries else None


def _linked_tool_folders(folder: Path) -> Iterator[Path]:
    """Yield the `bin` folders to which this one's links lead, and that of a venv's own Python."""
    with suppress(OSError):
        for entry in os.scandir(folder):
            if entry.is_symlink():
                target = Path(os.path.realpath(entry))
                yield target.parent if target.parent.name == "bin" else target
    with suppress(OSError):
        settings = (folder.parent / "pyvenv.cfg").read_text("utf-8", "replace")
        yield from map(Path, re.findall(r"(?m)^home = (/.*)$", settings))


def _public_settings() -> Iterator[Path]:
    """Yield what any user may read in /etc. Root's own programs could otherwise read the rest."""
    for path in Path("/etc").iterdir():
        with suppress(OSError):
            if path.stat().st_mode & stat.S_IROTH:
                yield path


def _holds_any(folder: Path, private: Iterable[Path]) -> bool:
    return any(path.is_relative_to(folder) for path in private)


def _without(root: Path, private: Collection[Path]) -> Iterator[Path]:
    """Landlock can only open paths, so a folder with a private one inside is opened in pieces."""
    if not _holds_any(root, private):
        yield root
    elif root not in private:
        for child in root.iterdir():
            if not child.is_symlink():
                yield from _without(child, private)
