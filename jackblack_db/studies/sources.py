"""The text of the games and strategies that studies store: shown, compared, and written back."""

import logging
import re
import tokenize
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import unified_diff
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple, TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Listing, Page
from jackblack_db.core.paths import FilePath, as_path, claim_database, keeping_outputs_off_inputs
from jackblack_db.core.runs import Player, modules_of, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_code import strategy_hash
from jackblack_db.engine.user_data import content_of
from jackblack_db.engine.user_sources import source_hash
from jackblack_db.output.files import check_output, output_file, refuse_existing
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.output.tables import listing_lines
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.studies.kinds import kind_of
from jackblack_db.studies.references import StudyId, find
from jackblack_db.studies.showings import SHORT_HASH, Showing

log = logging.getLogger(__name__)

_UNSAFE_IN_A_NAME = re.compile(r'[\0-\x1f<>:"/\\|?*]|^\.+$')


class Source(NamedTuple):
    """A strategy, chart, plan or game as it was played. A game has no `player`.

    `name` is as the user gave it. `modules` has the files that it uses, by their paths from it.
    """

    player: str | None
    name: str
    sha256: str
    text: str
    modules: Mapping[str, str]

    @property
    def owner(self) -> str:
        return f"{self.player}'s {self.name}" if self.player else f"The game {self.name}"

    @property
    def file(self) -> str:
        """The name of its own file. A function or an installed game is given one."""
        name = _UNSAFE_IN_A_NAME.sub("", PureWindowsPath(self.name).name.removesuffix("()"))
        return name if PurePosixPath(name).suffix else f"{name or 'source'}.py"


class FileDiff(TypedDict):
    """The lines that one file gained and lost, and its unified `diff`."""

    player: str | None
    file: str
    added: int
    removed: int
    diff: str


def source_of(player: Player) -> Source | None:
    if (hashed := strategy_hash(player)) is None:
        return None
    name, text = str(setting(player, "strategy")), setting(player, "source")
    return Source(player.name, name, hashed, text, modules_of(player))


def sources(database: Database, study: StudyRef = "latest") -> list[Source]:
    """The text of each game, strategy, chart and plan of your own that a study played."""
    with database.reading() as connection:
        family, study_id = find(connection, study)
        return sources_in(kind_of(family).showings(kind_of(family).intact(connection, study_id)))


def sources_in(showings: Sequence[Showing]) -> list[Source]:
    found: dict[object, Source] = {}
    if showings and (game := showings[0].study.definition):
        name = game.file or showings[0].study.game
        found[None, game.sha256] = Source(None, name, game.sha256, game.source, game.modules)
    for showing in showings:
        if source := source_of(showing.player):
            found[source.player, source.sha256] = source
    return list(found.values())


def diffs_between(old: Source, new: Source) -> list[FileDiff]:
    """Compare the two files themselves, whatever they are called, and their modules by path."""
    pairs = [(old.name, new.name, old.text, new.text)]
    for path in sorted({*old.modules, *new.modules}):
        before, after = (_readable(either.modules.get(path, "")) for either in (old, new))
        pairs.append((path, path, before, after))
    diffs: list[FileDiff] = []
    for old_name, name, before, after in pairs:
        if _lines(before) == _lines(after):
            continue
        lines = [*unified_diff(_lines(before), _lines(after), old_name, name, lineterm="")]
        signs = [line[0] for line in lines[2:]]
        added, removed, text = signs.count("+"), signs.count("-"), "\n".join(lines)
        diffs.append(
            FileDiff(player=new.player, file=name, added=added, removed=removed, diff=text)
        )
    return diffs


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _readable(stored: str) -> str:
    """A data file that is not text, or that was too large to store, is known by a hash."""
    content = content_of(stored)
    if content is None or content == stored.encode():
        return stored.replace("\r\n", "\n")
    return f"{len(content):,} bytes that are not text, {source_hash(stored)[:SHORT_HASH]}\n"


def _matched(old: Sequence[Source], new: Sequence[Source]) -> Iterator[tuple[Source, Source]]:
    """Pair what has the same names, then what was only renamed, and then whatever is left alone."""
    old, new = list(old), list(new)
    for fields in (
        ["player", "name", "sha256"],
        ["player", "name"],
        ["sha256"],
        ["name"],
        ["player"],
        [],
    ):
        for after in list(new):
            for before in old:
                is_alike = all(getattr(before, name) == getattr(after, name) for name in fields)
                is_same_sort = (before.player is None) == (after.player is None)
                if is_alike and is_same_sort and (fields or len(old) == len(new) == 1):
                    old.remove(before)
                    new.remove(after)
                    yield before, after
                    break


@dataclass(frozen=True)
class WithDiffs(Result):
    """A `comparison`, and the `diffs` of each later study from the first, by its reference."""

    comparison: Result
    diffs: dict[str, list[FileDiff]]

    def records(self) -> list[Mapping[str, Any]]:
        """The comparison's rows, and then one for each file, whose `kind` is `diff`."""
        rows = list(self.comparison.records())
        for study, diffs in self.diffs.items():
            rows += [{"kind": "diff", "study": study, **diff} for diff in diffs]
        blank = dict.fromkeys(key for row in rows for key in row)
        return [{**blank, **row} for row in rows]

    def page(self) -> Page:
        return replace(self.comparison.page(), listings=self._listings())

    def remarks(self) -> Sequence[str]:
        return list(self.comparison.remarks())

    def as_text(self, detail: Detail = BRIEF) -> Iterator[str]:
        yield from self.comparison.as_text(detail)
        yield from listing_lines(self._listings())

    def _listings(self) -> list[Listing]:
        listings = []
        for study, diffs in self.diffs.items():
            for diff in diffs:
                whose = f"{diff['player']}'s" if diff["player"] else "the game's"
                size = f"+{diff['added']} -{diff['removed']}"
                listings.append(
                    Listing(f"In {study}, {whose} {diff['file']}: {size}", diff["diff"])
                )
            if not diffs:
                listings.append(Listing(f"In {study}, no file that both studies have differs."))
        return listings


def with_diffs(database: Database, comparison: Result, studies: Iterable[StudyId]) -> WithDiffs:
    stored = {}
    with database.reading() as connection:
        for study in studies:
            kind = kind_of(study.family)
            stored[study.reference] = sources_in(kind.showings(kind.load(connection, study.id)))
    first = stored.pop(next(iter(stored)))
    diffs: dict[str, list[FileDiff]] = {}
    for reference, own in stored.items():
        diffs[reference] = []
        for before, after in _matched(first, own):
            diffs[reference] += diffs_between(before, after)
    return WithDiffs(comparison, diffs)


def write_sources(
    database: Database, study: StudyRef, folder: FilePath, *, replace: bool = False
) -> list[Path]:
    """Write a study's `sources` into `folder`, as they were played. Returns the files.

    If two different files have one name, each strategy gets a folder of its own.
    """
    folder = as_path(folder)
    if not (found := sources(database, study)):
        raise InputError("That study has no files: its game and all its strategies are built in.")
    contents = {source.sha256: _contents_of(source) for source in found}
    distinct = {(path, text) for own in contents.values() for path, text in own.items()}
    is_crowded = len({str(path).casefold() for path, _ in distinct}) < len(distinct)
    files = {}
    for source in found:
        owner = _UNSAFE_IN_A_NAME.sub(
            "_", f"{source.player or 'game'}-{source.sha256[:SHORT_HASH]}"
        )
        for path, content in contents[source.sha256].items():
            files[folder / owner / path if is_crowded else folder / path] = content
    with keeping_outputs_off_inputs():
        claim_database(database.path)
        for file in files:
            check_output(file)
            if not replace:
                refuse_existing(file)
    for file, content in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        with output_file(file) as opened:
            opened.write(content)
    return list(files)


def _contents_of(source: Source) -> dict[PurePosixPath, bytes]:
    contents = {PurePosixPath(source.file): _encoded(source.file, source.text)}
    for name, stored in source.modules.items():
        content = _encoded(name, stored) if name.endswith(".py") else content_of(stored)
        path = PureWindowsPath(name)
        if content is None:
            log.warning("Warning: only a hash of %s was stored, so it is left out.", quoted(name))
            continue
        # A plan may name a chart anywhere, and another program may have stored any path.
        if path.anchor or ".." in path.parts:
            path = PureWindowsPath(_UNSAFE_IN_A_NAME.sub("_", path.name) or "_")
            log.warning("Warning: %s is written as %s, inside the folder.", quoted(name), path)
        contents[PurePosixPath(*path.parts)] = content
    return contents


def _encoded(name: str, text: str) -> bytes:
    """Python reads a file in the encoding that it declares."""
    utf8 = text.encode(errors="backslashreplace")
    if name.endswith(".py"):
        with suppress(SyntaxError, UnicodeError):
            return text.encode(tokenize.detect_encoding(BytesIO(utf8).readline)[0])
    return utf8
