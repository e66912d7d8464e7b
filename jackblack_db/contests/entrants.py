"""Finding and naming entrants among folders, files and built-in names, without running any."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from jackblack_db.contests.contest import Contest, Entrant, Fault
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_ENTRANTS
from jackblack_db.core.paths import as_path, is_same_file
from jackblack_db.core.runs import Player, has_own_strategy, modules_of, setting
from jackblack_db.core.text import counted, normalised, printable, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.user_code import (
    OwnStrategy,
    is_own,
    with_own_strategy,
    with_unloaded_strategy,
)
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.experiments.guarded_process import FAILED_TO_LOAD
from jackblack_db.experiments.resuming import strategy_identity

log = logging.getLogger(__name__)

# A name may still get a number or two, and must then be short enough for a player.
_LONGEST_NAME = 80

Given = OwnStrategy | int
"""A folder, a file, a function, or the name of a built-in strategy."""


class Entry(NamedTuple):
    """An entrant as it was found. One that comes from a file has `sources`."""

    entrant: Entrant
    sources: UserSources | None = None


class _Found(NamedTuple):
    """A strategy, with its own name and a longer one in case another has the same."""

    strategy: Path | Callable[..., object] | str
    name: str
    longer_name: str
    is_from_folder: bool = False


def entries_of(given: Iterable[Given], contest: Contest) -> list[Entry]:
    """Return the entrants in order of name, so that the order given makes no difference."""
    found = [each for one in given for each in _found_in(one, contest.game)]
    sources = {
        each.strategy: _read(each.strategy) for each in found if isinstance(each.strategy, Path)
    }
    helpers = _helpers_among(sources.values())
    found = [each for each in found if not (each.is_from_folder and each.strategy in helpers)]
    fewest = max(contest.seats, 2)
    if not fewest <= len(found) <= MAX_ENTRANTS:
        raise InputError(
            f"With {counted(contest.seats, 'seat')} at a table, a tournament takes {fewest} to "
            f"{MAX_ENTRANTS} entrants, not {len(found):,}."
        )
    entries = []
    for name, (strategy, *_) in sorted(_named(found, contest.game).items()):
        if isinstance(strategy, Path):
            entries.append(_file_entry(name, strategy, sources[strategy]))
        elif callable(strategy):
            entries.append(Entry(Entrant(with_own_strategy(Player(name), strategy))))
        else:
            entries.append(Entry(_built_in(name, strategy, contest)))
    return entries


def with_code(contest: Contest, given: Iterable[Given]) -> Contest:
    """Give a stored tournament's entrants their code again, which is known by its hashes.

    A folder may hold other files too, and those are never run.
    """
    entrants = dict(contest.by_name)
    found = (each for one in given for each in _found_in(one, contest.game))
    for strategy, name, _, is_from_folder in found:
        if isinstance(strategy, str):
            if name not in entrants:
                raise InputError(f"{quoted(strategy)} is no folder or .py file.")
            continue
        matches = list(_matches(strategy, contest))
        if not matches and not is_from_folder:
            raise _changed_entrant(str(getattr(strategy, "__name__", strategy)))
        for player, is_same_place in matches:
            # Two files with the same text can read different data from beside them.
            if is_same_place or entrants[player.name].player.code is None:
                entrants[player.name] = replace(entrants[player.name], player=player)
    return replace(contest, entrants=list(entrants.values()))


def lacking_code(entrants: Iterable[Entrant]) -> list[Entrant]:
    return [e for e in entrants if has_own_strategy(e.player) and e.player.code is None]


def _changed_entrant(name: str) -> InputError:
    return InputError(
        f"The strategy {quoted(name)}, or a module that it imports, has changed since the "
        "tournament began, or had no part in it. The sources as they were played are in "
        "tournament_entrants.settings."
    )


def _found_in(given: Given, game: Game) -> Iterator[_Found]:
    if callable(given):
        name = str(setting(with_own_strategy(Player(""), given), "strategy")).removesuffix("()")
        yield _Found(given, name.strip("<>"), f"{name}()")
        return
    text = str(given) if isinstance(given, int) else os.fspath(given)
    if (path := as_path(text)).is_dir():
        yield from (_file(file)._replace(is_from_folder=True) for file in _files_in(path, game))
    elif not is_own(text):
        yield _Found(text.strip(), text.strip().lower(), text.strip().lower())
    elif path.is_file():
        yield _file(path)
    else:
        raise InputError(f"There is no file {quoted(text)}.")


def _file(path: Path) -> _Found:
    return _Found(path, path.stem, f"{path.absolute().parent.name}/{path.stem}")


def _files_in(folder: Path, game: Game) -> list[Path]:
    """Hidden files are left out, such as the `._ann.py` that macOS puts in a zip file."""
    inside = sorted(p for p in folder.iterdir() if not p.name.startswith((".", "__")))
    game_file = game.definition and game.definition.file
    files = [p for p in inside if is_own(p) and p.is_file()]
    if deeper := [p.name for p in inside if p.is_dir() and any(p.glob("*.py"))]:
        log.warning(
            "Warning: nothing in the subfolders of %s is entered, such as %s. Name any that hold "
            "entrants.",
            printable(str(folder)),
            printable(deeper[0]),
        )
    if not files:
        log.warning("Warning: the folder %s holds no .py file.", printable(str(folder)))
    return [file for file in files if not (game_file and is_same_file(file, Path(game_file)))]


def _read(path: Path) -> UserSources | InputError:
    try:
        return UserSources.read(path)
    except InputError as error:
        return error


def _helpers_among(files: Iterable[UserSources | InputError]) -> set[Path]:
    """Return the files that are no strategies themselves, but are imported by another."""
    readable = [sources for sources in files if isinstance(sources, UserSources)]
    imported = {sources.folder / module for sources in readable for module in sources.modules}
    return {
        sources.path
        for sources in readable
        if sources.folder / sources.path.name in imported and "def decide" not in sources.source
    }


def _named(found: Sequence[_Found], game: Game) -> dict[str, _Found]:
    """Files of one name are told apart by their folders, and anything else by a number."""
    house = game.seats[len(game.seats) - game.house_seats :]
    distinct = Counter(name for name, _ in {(each.name, each.longer_name) for each in found})
    named: dict[str, _Found] = {}
    for each in found:
        text = printable(normalised(each.name if distinct[each.name] == 1 else each.longer_name))
        name = plain = re.sub(r"[\s=]+", "_", text)[:_LONGEST_NAME]
        for number in range(2, len(found) + 2):
            if name in named or name in house:
                name = f"{plain}#{number}"
        named[name] = each
    return named


def _file_entry(name: str, path: Path, sources: UserSources | InputError) -> Entry:
    if isinstance(sources, InputError):
        player = Player(name, settings={"strategy": printable(normalised(str(path)))})
        return Entry(Entrant(player, Fault(FAILED_TO_LOAD, str(sources))))
    return Entry(Entrant(with_unloaded_strategy(Player(name), sources)), sources)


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


def _matches(strategy: OwnStrategy, contest: Contest) -> Iterator[tuple[Player, bool]]:
    """Yield each entrant that played by this code, and whether it came from the same place."""
    sources = _read(strategy) if isinstance(strategy, Path) else None
    for stored in (entrant.player for entrant in contest.entrants):
        place = str(setting(stored, "strategy"))
        if isinstance(sources, InputError):
            if is_same_file(Path(place), Path(str(strategy))) and not has_own_strategy(stored):
                yield stored, True
            continue
        if sources is None:
            given = with_own_strategy(stored, strategy)
            is_same_place = setting(given, "strategy") == place
        elif sources.source == setting(stored, "source"):
            # The stored list has any module that only running the file would bring to light.
            names = (path.removesuffix(".py").replace("/", ".") for path in modules_of(stored))
            given = with_unloaded_strategy(Player(stored.name), sources.with_modules(names))
            is_same_place = is_same_file(Path(place), sources.path)
        else:
            continue
        # Python may have kept no text of a function, and then only its name tells it apart.
        if strategy_identity(given) == strategy_identity(stored) and (sources or is_same_place):
            yield replace(stored, code=given.code), is_same_place
