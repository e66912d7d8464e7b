"""A class as a learning system exports it: who the students are, and which work is whose."""

import hashlib
import logging
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath, as_path, claim_input, is_same_file
from jackblack_db.core.text import normalised, printable
from jackblack_db.core.textfile import read_lines
from jackblack_db.execution.archives import FOR_A_CLASS, FOR_A_STUDENT, archive_stem, unpack
from jackblack_db.execution.projects import is_project, is_source, text_of
from jackblack_db.execution.submissions import UnusableWorkError, files_in, folders_in, is_litter

log = logging.getLogger(__name__)

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
_CANVAS = re.compile(
    r"(?P<name>.+?)(?:_(?i:late))?_(?P<id>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
# Canvas numbers a file that was handed in again: main-2.cpp.
_RESUBMITTED = re.compile(r"-\d+(?=(\.\w+)*$)")
_GRADESCOPE, _GRADESCOPE_NAMES = re.compile(r"submission_(?P<id>\d+)"), "submission_metadata.yml"
_OUR_OUTPUT = re.compile(r'student"?(,|: .*\s*)"?student_id|<title>(Feedback|Marking \d)')
_START_OF_A_FILE = 1_000


class Work(NamedTuple):
    """What a student handed in. `file` is its place in the export, and `path` is on disk.

    With a `problem`, there is nothing to mark. If it `is_exported`, then a learning system or an
    archive made its folder, and the student may have handed in only a file.
    """

    student: str
    student_id: str | None
    file: str
    path: Path
    problem: str | None = None
    is_exported: bool = False

    def source_hash(self) -> str | None:
        """The SHA-256 of its one file, or else of what `sha256sum` prints for them all."""
        hashes = {}
        with suppress(UnusableWorkError, OSError):
            for file in [] if self.problem else files_in(self.path):
                claim_input(file)
                with file.open("rb") as opened:
                    hashes[file] = hashlib.file_digest(opened, "sha256").hexdigest()
        if len(hashes) <= 1:
            return next(iter(hashes.values()), None)
        top = next(up for up in min(hashes).parents if max(hashes).is_relative_to(up))
        lines = (f"{hashed}  {file.relative_to(top)}\n" for file, hashed in hashes.items())
        return hashlib.sha256("".join(lines).encode(errors="replace")).hexdigest()


class _Entry(NamedTuple):
    """A file or folder of an export, and what its name says. The student called it `own_name`."""

    path: Path
    shown: Path
    student: str
    student_id: str | None = None
    own_name: str | None = None

    @classmethod
    def of(cls, path: Path, shown: Path) -> "_Entry":
        name = normalised(shown.name or path.resolve().name)
        found = _MOODLE.fullmatch(name) or (_CANVAS.fullmatch(name) if path.is_file() else None)
        if found:
            return cls(path, shown, found["name"], found["id"], found["file"] or None)
        return cls.plain(path, shown)

    @classmethod
    def plain(cls, path: Path, shown: Path) -> "_Entry":
        name = normalised(shown.name or path.resolve().name)
        return cls(path, shown, name if path.is_dir() else archive_stem(path) or Path(name).stem)

    @property
    def may_be_a_program(self) -> bool:
        return self.path.is_dir() or archive_stem(self.path) is not None or is_source(self.path)


class Exports:
    """Finds students' work. What it has to unpack or gather lasts until `closing` closes."""

    def __init__(self, closing: ExitStack, skip: Iterable[FilePath] = ()) -> None:
        self._closing, self._numbers = closing, count(1)
        self._skip = [as_path(path) for path in skip]

    def each_of(self, paths: Sequence[Path]) -> list[Work]:
        """Take each path for a student's, or for a part of one."""
        return with_own_names(self._works([_Entry.of(path, path) for path in paths]))

    def opened(self, given: Path) -> tuple[Path, Path]:
        """Return the folder in which an export lists its students, and the path to show for it."""
        folder, shown, is_zip = given, given, not given.is_dir()
        if is_zip:
            unpack(given, folder := self._new_folder(), FOR_A_CLASS)
        while len(inside := self.listed(folder)) == 1 and inside[0].is_dir():
            if names_a_student(inside[0]):
                break
            # A zip wraps a class in a folder. On disk, a lone folder may be a class of one.
            if not is_zip and not any(map(names_a_student, self.listed(inside[0]))):
                break
            folder, shown = inside[0], shown / inside[0].name
        return folder, shown

    def is_one_students(self, folder: Path) -> bool:
        """Whether an opened folder is a project, and not a class."""
        inside = self.listed(folder)
        return is_project(inside) and not any(map(names_a_student, inside))

    def class_in(self, folder: Path, shown: Path, only: Sequence[Path] | None = None) -> list[Work]:
        """Return a row for each student of an opened folder, or of `only` some of its contents."""
        paths = self.listed(folder) if only is None else only
        entries = [_Entry.of(path, shown / path.name) for path in paths]
        works = []
        if (folder / _GRADESCOPE_NAMES).is_file():
            works = list(self._of_gradescope(folder, shown))
            named = {_GRADESCOPE_NAMES, *(Path(work.file).name for work in works)}
            entries = [entry for entry in entries if entry.path.name not in named]
        if any(map(names_a_student, paths)):
            for entry in [e for e in entries if not (e.student_id or e.may_be_a_program)]:
                log.warning("Warning: Skipped %s, which is no student's work.", entry.shown)
                entries.remove(entry)
        works += self._works(entries)
        return sorted(with_own_names(works), key=lambda work: work.student.casefold())

    def listed(self, folder: Path) -> list[Path]:
        inside = (path for path in sorted(folder.iterdir()) if not is_litter(path.name))
        wanted = (path for path in inside if not any(_is_same(path, ours) for ours in self._skip))
        return [path for path in wanted if not _is_our_output(path)]

    @cached_property
    def _scratch(self) -> Path:
        return Path(
            self._closing.enter_context(tempfile.TemporaryDirectory(prefix="jackblack-db-"))
        )

    def _new_folder(self) -> Path:
        return self._scratch / str(next(self._numbers)) / "work"

    def _of_gradescope(self, folder: Path, shown: Path) -> Iterator[Work]:
        """Each member of a group gets a row. So does a student whose folder is missing."""
        for name, submitters in _submitters(folder / _GRADESCOPE_NAMES).items():
            work = self._work_of([_Entry(folder / name, shown / name, name)])
            for student, student_id in submitters:
                yield work._replace(student=student, student_id=student_id, is_exported=True)

    def _works(self, entries: Sequence[_Entry]) -> list[Work]:
        # Canvas gives each upload a number of its own. A name like hw_1_2027_ann only looks as if.
        uploads = Counter(_upload_of(entry) for entry in entries)
        groups = defaultdict(list)
        for entry in entries:
            if _upload_of(entry) and uploads[_upload_of(entry)] > 1:
                entry = _Entry.plain(entry.path, entry.shown)
            groups[entry.student_id or entry.path.parent, entry.student].append(entry)
        works = []
        for group in groups.values():
            if not group[0].student_id and any(entry.path.is_dir() for entry in group):
                # The teacher has unpacked this student's zip beside it.
                group = [entry for entry in group if archive_stem(entry.path) is None]
            # Files that differ only in their endings are one student's if only one is a program.
            if group[0].student_id or sum(entry.may_be_a_program for entry in group) == 1:
                works.append(self._work_of(group))
            else:
                works += [self._work_of([entry]) for entry in group]
        return works

    def _work_of(self, group: Sequence[_Entry]) -> Work:
        first = max(group, key=lambda entry: entry.may_be_a_program)
        work = Work(first.student, first.student_id, printable(str(first.shown)), first.path)
        try:
            files = [
                file for entry in group if entry.path.exists() for file in files_in(entry.path)
            ]
            if not files:
                raise UnusableWorkError("No work was found: nothing was handed in.")
            if len(group) == 1 and not first.own_name and not _archives_to_open(files):
                return work._replace(is_exported=first.student_id is not None)
            self._gather(group, folder := self._new_folder())
        except UnusableWorkError as error:
            return work._replace(problem=str(error))
        return work._replace(path=folder, is_exported=True)

    def _gather(self, group: Sequence[_Entry], folder: Path) -> None:
        """Put a student's files together under their own names, with any archive unpacked."""
        places: dict[Path, Path] = {}
        for entry in group:
            if entry.path.is_dir():
                places |= {file: file.relative_to(entry.path) for file in files_in(entry.path)}
                for inner in folders_in(entry.path):
                    (folder / inner.relative_to(entry.path)).mkdir(parents=True, exist_ok=True)
            else:
                places[entry.path] = Path(_own_name(entry, group))
        archives = _archives_to_open(list(places))
        for file, place in places.items():
            claim_input(file)
            try:
                if file in archives:
                    own = "" if len(archives) == 1 else str(archives.index(file) + 1)
                    unpack(file, folder / place.parent / own, FOR_A_STUDENT)
                else:
                    (folder / place).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(file, folder / place)
            except OSError as error:
                raise UnusableWorkError(f"Cannot read {place}: {error.strerror}.") from None


@contextmanager
def reading_exports(skip: Iterable[FilePath] = ()) -> Iterator[Exports]:
    """What is unpacked lasts until the block ends. The paths in `skip` are nobody's work."""
    with ExitStack() as closing:
        yield Exports(closing, skip)


def is_export(path: Path) -> bool:
    return path.is_dir() or archive_stem(path) is not None


def with_own_names(works: Sequence[Work]) -> list[Work]:
    """Tell namesakes apart: by their ids, their folders or their files' endings."""

    def names_of(work: Work) -> tuple[str, ...]:
        if work.student_id:
            return work.student, f"{work.student} ({work.student_id})"
        if work.is_exported:
            return work.student, f"{work.student} ({Path(work.file).name})"
        return work.student, Path(work.file).absolute().parent.name, Path(work.file).name, work.file

    uses = Counter(name for work in works for name in set(map(str.casefold, names_of(work))))
    named: dict[str, Work] = {}
    for work in works:
        name = next((one for one in names_of(work) if uses[one.casefold()] == 1), work.student)
        numbered = map(printable, chain([name], (f"{name} ({number})" for number in count(2))))
        name = next(one for one in numbered if one.casefold() not in named)
        named[name.casefold()] = work._replace(student=name)
    return list(named.values())


def names_a_student(path: Path) -> bool:
    return bool(_GRADESCOPE.fullmatch(path.name) or _Entry.of(path, path).student_id)


def _upload_of(entry: _Entry) -> tuple[str, str] | None:
    found = None if _MOODLE.fullmatch(entry.path.name) else _CANVAS.fullmatch(entry.path.name)
    return (found["id"], found["upload"]) if found and found["upload"] else None


def _is_our_output(path: Path) -> bool:
    """Whether it is the marks or the feedback of an earlier marking."""
    if path.is_dir():
        with suppress(OSError):
            pages = list(path.iterdir())
            return bool(pages) and all(p.suffix == ".html" and _is_our_output(p) for p in pages)
    is_table = path.suffix in (".csv", ".json", ".html") and path.is_file()
    return is_table and bool(_OUR_OUTPUT.search(text_of(path)[:_START_OF_A_FILE]))


def _is_same(path: Path, other: Path) -> bool:
    return is_same_file(path, other) or path.resolve() == other.resolve()


def _archives_to_open(files: Sequence[Path]) -> list[Path]:
    """An archive among source files is a backup or a library, and not the work itself."""
    return [] if any(map(is_source, files)) else [file for file in files if archive_stem(file)]


def _own_name(entry: _Entry, group: Sequence[_Entry]) -> str:
    name = entry.own_name or entry.path.name
    if not entry.own_name or _MOODLE.fullmatch(entry.path.name):
        return name
    plain = _RESUBMITTED.sub("", name)
    is_alone = sum(_RESUBMITTED.sub("", other.own_name or "") == plain for other in group) == 1
    return plain if is_alone and plain else name


def _submitters(file: Path) -> dict[str, list[tuple[str, str | None]]]:
    """Read the name and id of each submission's students, by the submission's folder."""
    import yaml

    try:
        # This loader makes nothing but text, lists and mappings.
        listed = yaml.load("".join(read_lines(file)), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            name: [(str(one[":name"]), one.get(":sid") or one.get(":email")) for one in people]
            for name, about in listed.items()
            if _GRADESCOPE.fullmatch(name) and (people := about[":submitters"])
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        raise InputError(
            f"Cannot read the students' names in {file.name}. Export the submissions again."
        ) from None
