"""Checking transcripts: the files that programs' output was saved in."""

import logging
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from jackblack_db.classroom.marking.marks import checked_points
from jackblack_db.classroom.verdicts import Checker, Rubric, Verdict
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath, as_path, claim_input, is_same_file
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import printable

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")


def check(
    setup: Setup,
    transcripts: Sequence[FilePath],
    *,
    exact: bool = False,
    skip: Sequence[FilePath] = (),
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
) -> list[Verdict]:
    """Compare each file with the report of an unshuffled JackBlack setup, and mark it.

    "-" is standard input. A folder stands for its files, but for hidden ones and those in `skip`.
    What the handout leaves open, and how the output was captured, count only if `exact`.
    `points` changes what some parts are worth. Nothing is stored or run.
    """
    if list(transcripts).count(STANDARD_INPUT) > 1:
        raise InputError("Standard input can be read only once.")
    checker = Checker(setup, Rubric(exact, require_extra_credit, checked_points(points)))
    files = [file for given in transcripts for file in _files_of(given, skip)]
    return [
        checker.verdict(
            printable(str(file or STANDARD_INPUT)), _read_start(file, checker.byte_limit + 1)
        )
        for file in files
    ]


def check_text(
    setup: Setup,
    text: str | bytes,
    *,
    exact: bool = False,
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
) -> Verdict:
    """Like `check`, for one program's output that is already in memory."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    rubric = Rubric(exact, require_extra_credit, checked_points(points))
    return Checker(setup, rubric).verdict(STANDARD_INPUT, data)


def existing_path(given: FilePath) -> Path:
    if not (path := as_path(given)).exists() or not given:
        raise InputError(f"File does not exist: {printable(str(given))}.")
    return path


def work_in(
    folder: Path, skip: Sequence[FilePath], noun: str, is_work: Callable[[Path], bool]
) -> list[Path]:
    """Return the students' work in a class's folder. `noun` says what `is_work` looks for."""
    found: list[Path] = []
    for entry in sorted(folder.iterdir()):
        is_hidden = entry.name.startswith(".") or entry.name.lower() in _SYSTEM_FILES
        if is_hidden or any(is_same_file(entry, as_path(other)) for other in skip):
            continue
        if is_work(entry):
            found.append(entry)
        else:
            log.warning("Warning: Skipped %s, which is not a %s.", entry, noun)
    if not found:
        raise InputError(f"The folder {folder} holds no {noun}s to check.")
    return found


def _files_of(given: FilePath, skip: Sequence[FilePath]) -> Sequence[Path | None]:
    """Return the files that a path stands for. None stands for standard input."""
    if given == STANDARD_INPUT:
        return [None]
    path = existing_path(given)
    return work_in(path, skip, "file", Path.is_file) if path.is_dir() else [path]


def _read_start(path: Path | None, size: int) -> bytes:
    if path is None:
        # In a notebook, standard input has no binary buffer.
        data: str | bytes = getattr(sys.stdin, "buffer", sys.stdin).read(size)
        return data.encode(errors="replace") if isinstance(data, str) else data
    claim_input(path)
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
