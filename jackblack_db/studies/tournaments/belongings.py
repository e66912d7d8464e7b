"""Which of the files beside an entrant are its own, and so go into its sandbox."""

import glob
import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.runs import Player, has_own_strategy, setting
from jackblack_db.engine.user_code import DATA_FILES, OWN_FOLDER, with_sources
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.entrants import code_of_file
from jackblack_db.execution.sandbox import Plan, plan_for
from jackblack_db.execution.submissions import Submission, holds_users_files, is_within, place_of
from jackblack_db.execution.toolchains import library_path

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
