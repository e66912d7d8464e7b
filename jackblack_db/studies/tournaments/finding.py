"""Finding the strategies in what a user names: files, folders, and a class's export."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from symtable import symtable
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import as_path
from jackblack_db.core.runs import Player, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.user_code import OwnStrategy, is_own, with_own_strategy
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.projects import is_test, main_script, text_of
from jackblack_db.execution.rosters import (
    Exports,
    Work,
    is_export,
    names_a_student,
    reading_exports,
)
from jackblack_db.execution.submissions import UnusableWorkError, files_in
from jackblack_db.studies.listing import some_of

log = logging.getLogger(__name__)

Given = OwnStrategy | int
"""A folder, a zip, a file, a function, or the name of a built-in strategy."""


class Found(NamedTuple):
    """A strategy, with its `names` from the shortest on, in case another has the same.

    A file may have been unpacked from where it is `shown` to be. If it `is_a_students`, its folder
    is its own. With a `problem`, no strategy was found in that student's work.
    """

    strategy: Path | Callable[..., object] | str
    names: tuple[str, ...]
    is_from_folder: bool = False
    shown: Path | None = None
    is_a_students: bool = False
    problem: str | None = None

    def sources(self) -> UserSources | InputError:
        assert isinstance(self.strategy, Path)
        if self.problem:
            return InputError(self.problem)
        try:
            return replace(UserSources.read(self.strategy), path=self.shown or self.strategy)
        except InputError as error:
            return error


@contextmanager
def found_in(given: Iterable[Given], game: Game) -> Iterator[list[Found]]:
    """What has to be unpacked lasts until the block ends."""
    own_game = game.definition and game.definition.file
    texts = [one if callable(one) else str(one) for one in given]
    paths = [as_path(text) for text in texts if isinstance(text, str)]
    folders = list(filter(is_export, paths))
    with reading_exports([own_game] if own_game else []) as exports:
        found: list[Found] = []
        for text in texts:
            if isinstance(text, str) and (path := as_path(text)) in folders:
                inside = _in_export(path, exports, is_among_others=len(folders) > 1)
                # A student's folder or file that is named by itself is not entered twice.
                found += [one for one in inside if not _is_named_too(one, path, paths)]
            else:
                found.append(_named_alone(text))
        yield found


def _is_named_too(found: Found, export: Path, named: Sequence[Path]) -> bool:
    inner = (path for path in named if path != export and path.is_relative_to(export))
    return found.is_a_students and any(map((found.shown or export).is_relative_to, inner))


def _named_alone(given: str | Callable[..., object]) -> Found:
    if callable(given):
        name = str(setting(with_own_strategy(Player(""), given), "strategy")).removesuffix("()")
        return Found(given, (name.strip("<>"), f"{name}()"))
    if not is_own(given):
        return Found(given.strip(), (given.strip().lower(),))
    if not (path := as_path(given)).is_file():
        raise InputError(f"There is no file {quoted(given)}.")
    return Found(path, _names_of(path))


def _names_of(path: Path) -> tuple[str, ...]:
    parts = [*path.parent.resolve().parts[1:], path.stem]
    return tuple("/".join(parts[start:]) for start in reversed(range(len(parts))))


def _in_export(path: Path, exports: Exports, *, is_among_others: bool) -> list[Found]:
    """A folder's own `.py` files are entrants, and so is each folder or zip of a student's."""
    folder, shown = exports.opened(path)
    inside = [one for one in exports.listed(folder) if not one.name.startswith("__")]
    if any(map(names_a_student, inside)):
        return list(map(_of_student, exports.class_in(folder, shown)))
    may_be_one = is_among_others or not path.is_dir()
    if names_a_student(folder) or (may_be_one and len(_strategies_in(folder)) <= 1):
        found = _of_student(exports.each_of([path])[0])
        is_at_the_top = isinstance(found.strategy, Path) and found.strategy.parent == path
        is_plain = is_at_the_top and not names_a_student(path)
        return [found._replace(names=_names_of(found.shown or path)) if is_plain else found]
    files = [one for one in inside if is_own(one) and one.is_file() and not _only_tests(one)]
    others = [one for one in inside if not (is_own(one) and one.is_file())]
    # Beside strategies, a folder may hold their data or their modules.
    students = [one for one in others if not files or _may_hold_a_strategy(one)]
    if left := [one.name for one in others if one not in students]:
        # A student whose work has the wrong ending must not go unnoticed.
        log.warning("In %s, these hold no strategy, and are left out: %s.", shown, some_of(left))
    loose = [Found(file, _names_of(file), True, shown / file.name) for file in files]
    return [*loose, *map(_of_student, exports.class_in(folder, shown, students))]


def _may_hold_a_strategy(path: Path) -> bool:
    return bool(_strategies_in(path)) if path.is_dir() else is_export(path)


def _strategies_in(folder: Path) -> Sequence[Path]:
    scripts = (file for file in files_in(folder) if is_own(file) and not _only_tests(file))
    return list(filter(_has_decide, scripts))


def _of_student(work: Work) -> Found:
    found = Found(work.path, (work.student,), True, Path(work.file), problem=work.problem)
    if work.problem:
        return found
    top = work.path if work.path.is_dir() else work.path.parent
    try:
        file = main_script(files_in(work.path), top, _has_decide)
    except UnusableWorkError as error:
        return found._replace(problem=str(error))
    shown = Path(work.file, os.path.relpath(file, work.path))
    return found._replace(strategy=file, shown=shown, is_a_students=work.path.is_dir())


def _only_tests(file: Path) -> bool:
    return is_test(file) and "def decide" not in text_of(file)


def _has_decide(file: Path) -> bool:
    text = text_of(file).encode("ascii", "ignore").decode()
    return "decide" in text and not lacks_decide(text)


def lacks_decide(source: str) -> bool:
    try:
        return "decide" not in symtable(source, "", "exec").get_identifiers()
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        # It is entered, so that its mistake is reported.
        return False
