"""A submission: the files that are copied into a sandbox, and the place that each has there."""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import claim_input
from jackblack_db.engine.user_sources import UserSources

MOST_FILES, MOST_MEGABYTES = 20_000, 1_024
_LITTER = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__", "cmakefiles")


class UnusableWorkError(InputError):
    """One person's work cannot be found, built or started. `output` is what a compiler said."""

    def __init__(
        self,
        reason: str,
        trouble: Literal["no-work", "build-failed", "not-started"] = "no-work",
        output: Sequence[str] = (),
    ) -> None:
        super().__init__(reason)
        self.trouble, self.output = trouble, output


@dataclass
class Submission:
    """One person's work. `files` and `libraries` hold the originals, by their places in the copy.

    Libraries, such as a `.venv`, are read where they are. `neighbours` are the folders in which
    the work was found, whose other files must stay closed.
    """

    files: dict[Path, Path] = field(default_factory=dict)
    libraries: dict[Path, Path] = field(default_factory=dict)
    neighbours: set[Path] = field(default_factory=set)
    folders: set[Path] = field(default_factory=set)
    """The places of its folders, since a build may need one that is empty."""
    _size: int = 0

    def add(
        self, path: Path, place: Path, is_wanted: Callable[[Path], bool] = lambda _file: True
    ) -> None:
        """Add a file, or the wanted files below a folder."""
        if path.is_file():
            self._add_file(path, place)
            return
        for found in _contents(path):
            inner = place / found.relative_to(path)
            if is_library(found):
                self.libraries[inner] = found.resolve()
            elif is_wanted(found) and found.is_dir():
                self.folders.add(inner)
            elif is_wanted(found):
                self._add_file(found, inner)

    def add_beside(
        self, sources: UserSources, paths: Iterable[Path], is_open: Callable[[Path], bool]
    ) -> None:
        """Add these files and folders from beside a Python file, but only what `is_open`."""
        home = place_of(sources.file).parent
        for path in filter(is_open, dict.fromkeys(paths)):
            self.add(path, home / path.relative_to(sources.folder), is_open)

    def _add_file(self, file: Path, place: Path) -> None:
        claim_input(file)
        if place not in self.files:
            self.files[place] = file.absolute()
            self._size += file.stat().st_size
        if self._size > MOST_MEGABYTES * 2**20:
            raise UnusableWorkError(f"With {place}, the work is over {MOST_MEGABYTES:,} MB.")

    def copy_to(self, folder: Path) -> None:
        for place in self.folders:
            (folder / place).mkdir(parents=True, exist_ok=True)
        for place, original in self.files.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            # A worker of a cluster may not have the original.
            if os.access(original, os.R_OK):
                shutil.copyfile(original, folder / place)
                (folder / place).chmod(0o700 if os.access(original, os.X_OK) else 0o600)


def place_of(path: Path) -> Path:
    """Where a path lies in a copy, whose top stands for the working folder.

    What lies outside the working folder keeps only the name of the folder that it is in.
    """
    whole = Path(os.path.abspath(path))  # noqa: PTH100 (`resolve` would follow links too)
    if whole.is_relative_to(Path.cwd()):
        return whole.relative_to(Path.cwd())
    return Path(whole.parent.name, whole.name)


def is_within(path: Path, folder: Path) -> bool:
    """A link counts as where it leads, or it could bring somebody else's file into the copy."""
    return path.resolve().is_relative_to(folder.resolve())


def holds_users_files(folder: Path) -> bool:
    """The working folder and the home folder hold the user's own files, such as their marks."""
    return is_within(Path.cwd(), folder) or is_within(Path.home(), folder)


def unshared_folders(work: Collection[Path], parts: Collection[Path] = ()) -> set[Path]:
    """Return the folders that hold just one piece of the `work`, and none in a folder below.

    Only such a folder can be one student's own. It may also be a class's, of which one student is
    being marked, so the caller needs a further sign. `parts` may lie beside the one piece.
    """
    held = Counter(path.parent.resolve() for path in work if path not in parts)
    above = {folder.resolve() for path in work for folder in path.absolute().parents[1:]}
    return {folder for folder, count in held.items() if count == 1} - above


def is_litter(name: str) -> bool:
    """Whether a file or folder is hidden, or was left by the system or by CMake."""
    return name.startswith((".", "cmake-build-")) or name.lower() in _LITTER


def is_library(folder: Path) -> bool:
    return folder.name == "node_modules" or os.path.isfile(folder / "pyvenv.cfg")  # noqa: PTH113


def files_in(work: Path) -> list[Path]:
    """Return the files that somebody's work consists of."""
    return [work] if work.is_file() else sorted(filter(Path.is_file, _contents(work)))


def folders_in(work: Path) -> list[Path]:
    return [path for path in _contents(work) if path.is_dir() and not is_library(path)]


def _contents(top: Path) -> Iterator[Path]:
    """Yield all that is below a folder. Hidden things, such as `.git`, are not work."""
    waiting, count = [top], 0
    while waiting:
        folder = waiting.pop()
        for path in sorted(folder.iterdir()) if os.access(folder, os.R_OK | os.X_OK) else ():
            if (count := count + 1) > MOST_FILES:
                raise UnusableWorkError(
                    f"The folder {top} holds over {MOST_FILES:,} files, too many to copy. "
                    "Give the program a folder of its own."
                )
            if path.is_symlink() and not (path.is_file() and is_within(path, top)):
                continue
            if is_library(path):
                yield path
            elif is_litter(path.name):
                continue
            elif path.is_dir():
                waiting.append(path)
                yield path
            elif path.is_file():
                yield path
