"""Naming the entrants, and settling which files are each one's own, without running any."""

import glob
import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.machinery import PathFinder
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_ENTRANTS
from jackblack_db.core.runs import Player, has_own_strategy, setting
from jackblack_db.core.text import counted, normalised, printable, quoted
from jackblack_db.engine.user_code import (
    DATA_FILES,
    OWN_FOLDER,
    with_own_strategy,
    with_sources,
)
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.entrant_process import FAILED_TO_LOAD
from jackblack_db.execution.entrants import code_of_file
from jackblack_db.execution.sandbox import Plan, plan_for
from jackblack_db.execution.submissions import (
    Submission,
    UnusableWorkError,
    holds_users_files,
    is_within,
    place_of,
    unshared_folders,
)
from jackblack_db.execution.toolchains import library_path
from jackblack_db.studies.tournaments.finding import Found, lacks_decide
from jackblack_db.studies.tournaments.tournament import Contest, Entrant, Fault

log = logging.getLogger(__name__)


class Belongings(NamedTuple):
    """An entrant's `sources`, its sandbox's `plan`, and the files it names that stay `closed`."""

    sources: UserSources
    plan: Plan
    closed: list[Path]

    def with_files(self, names: Iterable[str]) -> "Belongings":
        """Add to the sources those of these files that are in the copy."""
        home, copied = place_of(self.sources.file).parent, self.plan.submission.files
        files = (self.sources.folder / name for name in names if home / name in copied)
        return self._replace(sources=self.sources.with_files(files))

    def given_to(self, player: Player) -> Player:
        code = code_of_file(self.sources, self.plan)
        return with_sources(player, self.sources, code, str(self.sources.path))

    def warn_of_closed_files(self) -> None:
        for file in self.closed:
            log.warning(
                "Warning: %s names %s, which is not its own. To let entrants read it: --allow %s",
                self.sources.path,
                file.name,
                self.sources.path.parent / file.relative_to(self.sources.folder),
            )


class Field:
    """The files of all the entrants, who are kept from each other's."""

    def __init__(self, files: Iterable[Path], confinement: Confinement) -> None:
        self._confinement = confinement
        self._names: defaultdict[Path, set[str]] = defaultdict(set)
        for file in map(Path.resolve, files):
            self._names[file.parent].add(file.stem)

    def belongings_of(
        self, player: Player, sources: UserSources, known: Collection[str] = ()
    ) -> Belongings:
        """They are its whole folder if that is its own, or else only what its source names.

        The `known` files were stored as part of it, so they are its own already.
        """
        submission = Submission(neighbours=set(self._names))
        submission.add(sources.file, place_of(sources.file))
        is_whole = self._has_own_folder(player, sources) and not holds_users_files(sources.folder)

        def is_open(path: Path) -> bool:
            if any(is_within(path, allowed) for allowed in self._confinement.allowed):
                return True
            if path.relative_to(sources.folder).as_posix() in known:
                return True
            return is_within(path, sources.folder) and (is_whole or self._is_own(path, sources))

        used = [sources.folder / name for name in sources.modules]
        wanted = (
            [sources.folder] if is_whole else [*sources.named_paths(), *self._named_after(sources)]
        )
        submission.add_beside(sources, [*used, *wanted], is_open)
        modules = {n: text for n, text in sources.modules.items() if is_open(sources.folder / n)}
        closed = [path for path in used if not is_open(path)]
        plan = plan_for(submission, self._confinement)
        return Belongings(replace(sources, modules=modules), plan, closed)

    def _has_own_folder(self, player: Player, sources: UserSources) -> bool:
        if has_own_strategy(player) and setting(player, DATA_FILES) is None:
            # It was stored with no note of what it read, which may be anything beside it.
            imported = {Path(module).stem for module in sources.code}
            return len(self._names[sources.folder] - imported) == 1
        return bool(setting(player, OWN_FOLDER))

    def _named_after(self, sources: UserSources) -> Iterable[Path]:
        stem = sources.file.resolve().stem
        alike = sources.folder.glob(f"{glob.escape(stem)}*")
        return (path for path in alike if self._owner_of(path.name, sources.folder) == stem)

    def _owner_of(self, name: str, folder: Path) -> str | None:
        """The entrant that a file is named after, as `ann_table.csv` is after `ann`."""
        starts = [name[: gap.start()] for gap in re.finditer(r"[\W_]|$", name)]
        return next((start for start in reversed(starts) if start in self._names[folder]), None)

    def _is_own(self, path: Path, sources: UserSources) -> bool:
        """In a shared folder, a file belongs to the entrant that it is named after, or to all."""
        inner = path.relative_to(sources.folder)
        if holds_users_files(sources.folder) and path.suffix != ".py" and not path.is_dir():
            return False
        if any(folder in self._names for folder in (path, *path.parents)[: len(inner.parts)]):
            return False
        if _hides_a_library(inner, sources.folder):
            return False
        return self._owner_of(inner.parts[0], sources.folder) in (None, sources.file.resolve().stem)


def _hides_a_library(file: Path, folder: Path) -> bool:
    """One student's `numpy.py` must not become the whole class's NumPy."""
    libraries = [entry for entry in library_path() if entry != str(folder)]
    name = file.parts[0].removesuffix(".py")
    return file.suffix == ".py" and PathFinder.find_spec(name, libraries) is not None


# A name may still get a number or two, and must then be short enough for a player.
_LONGEST_NAME = 80


class Entry(NamedTuple):
    """An entrant as it was found. One that comes from a file has `belongings`."""

    entrant: Entrant
    belongings: Belongings | None = None


def entries_of(found: Sequence[Found], contest: Contest) -> list[Entry]:
    """Return the entrants in order of name, so that the order given makes no difference."""
    sources = {each.strategy: each.sources() for each in found if isinstance(each.strategy, Path)}
    parts = _parts_among(found, sources)
    found = [each for each in found if each not in parts]
    fewest = max(contest.seats, 2)
    if not fewest <= len(found) <= MAX_ENTRANTS:
        raise InputError(
            f"With {counted(contest.seats, 'seat')} at a table, a tournament takes {fewest} to "
            f"{MAX_ENTRANTS} entrants, not {len(found):,}."
        )
    files = [
        each.strategy for each in found if isinstance(each.strategy, Path) and not each.problem
    ]
    field = Field(files, contest.confinement)
    own_folders = _own_folders(found, sources)
    entries = []
    for name, each in sorted(_named(found, contest.house).items()):
        strategy = each.strategy
        if isinstance(strategy, Path):
            shown = each.shown or strategy
            entries.append(_file_entry(name, shown, sources[strategy], field, own_folders))
        elif callable(strategy):
            entries.append(Entry(Entrant(with_own_strategy(Player(name), strategy))))
        else:
            entries.append(Entry(_built_in(name, strategy, contest)))
    return entries


def _parts_among(
    found: Sequence[Found], sources: Mapping[Path, UserSources | InputError]
) -> list[Found]:
    """Return what was found in a folder, but is only a module that another entrant imports."""
    readable = [each for each in sources.values() if isinstance(each, UserSources)]
    imported = {each.folder / module for each in readable for module in each.modules}
    parts = []
    for each in found:
        own = sources[each.strategy] if isinstance(each.strategy, Path) else None
        if not (each.is_from_folder and isinstance(own, UserSources)):
            continue
        is_imported = own.folder / own.path.name in imported
        if is_imported and (each.is_a_students or lacks_decide(own.source)):
            parts.append(each)
    return parts


def _own_folders(
    found: Sequence[Found], sources: Mapping[Path, UserSources | InputError]
) -> set[Path]:
    """Return the folders that are one student's, rather than a class's.

    Such a folder has one strategy, and was given itself or lies beside another entrant's. If it
    is one of several, its strategy may import others.
    """
    files, given, students = set(), set(), set()
    for each in found:
        if isinstance(each.strategy, Path) and not each.problem:
            files.add(file := each.strategy.resolve())
            if each.is_a_students:
                students.add(file.parent)
            elif each.is_from_folder:
                given.add(file.parent)
    folders = {file.parent for file in files}
    folders_in = Counter(folder.parent for folder in folders)
    among_others = {folder for folder in folders if folders_in[folder.parent] > 1}
    if len(given) > 1:
        among_others |= given
    readable = [each for each in sources.values() if isinstance(each, UserSources)]
    imported = {each.folder / module for each in readable for module in each.code}
    parts = {file for file in imported if file.parent in among_others}
    return students | (unshared_folders(files, parts) & (among_others | given))


def _named(found: Sequence[Found], house: Sequence[str]) -> dict[str, Found]:
    """Files of one name are told apart by their folders, and anything else by a number."""
    uses = Counter(name for names in {each.names for each in found} for name in names)
    named: dict[str, Found] = {}
    for each in sorted(found, key=lambda each: each.names):
        text = next((name for name in each.names if uses[name] == 1), each.names[-1])
        plain = re.sub(r"[\s=]+", "_", printable(normalised(text)))[:_LONGEST_NAME]
        numbered = chain([plain], (f"{plain}#{number}" for number in count(2)))
        named[next(name for name in numbered if name not in named and name not in house)] = each
    return named


def _file_entry(
    name: str, path: Path, sources: UserSources | InputError, field: Field, own_folders: set[Path]
) -> Entry:
    player = Player(name, settings={"strategy": printable(normalised(str(path)))})
    if isinstance(sources, InputError):
        return Entry(Entrant(player, Fault(FAILED_TO_LOAD, str(sources))))
    if sources.folder in own_folders:
        player = replace(player, settings={**(player.settings or {}), OWN_FOLDER: True})
    try:
        belongings = field.belongings_of(player, sources)
    except UnusableWorkError as error:
        return Entry(Entrant(player, Fault(FAILED_TO_LOAD, str(error))))
    belongings.warn_of_closed_files()
    return Entry(Entrant(belongings.given_to(player)), belongings)


def _built_in(name: str, strategy: str, contest: Contest) -> Entrant:
    game = contest.game
    assert game.counting.entrant
    try:
        entrant = Entrant(game.counting.entrant(name, strategy))
        table = replace(contest, entrants=[entrant]).players_of((name,) * contest.seats)
        game.check_seats(table, game.rules.read(contest.rules))
    except InputError as error:
        raise InputError(f"{quoted(strategy)} is no folder or .py file. {error}") from None
    return entrant
