"""Giving a stored tournament's entrants their code again. It is known by its hashes."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from jackblack_db.contests.contest import Contest, Entrant
from jackblack_db.contests.entrants import Given, found_in, read_sources
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import is_same_file
from jackblack_db.core.runs import Player, has_own_strategy, modules_of, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_code import (
    OwnStrategy,
    is_own,
    with_own_strategy,
    with_unloaded_strategy,
)
from jackblack_db.experiments.resuming import strategy_identity


def with_code(contest: Contest, given: Iterable[Given]) -> Contest:
    """A folder may hold other files too, and those are never run."""
    entrants = dict(contest.by_name)
    found = (each for one in given for each in found_in(one, contest.game))
    for strategy, names, is_from_folder in found:
        if isinstance(strategy, str):
            if names[0] not in entrants:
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


def changed_files(contest: Contest, names: Collection[str]) -> list[str]:
    """Return the files of these entrants that are gone, or differ from what was played."""
    changed = []
    for entrant in (entrant for entrant in contest.entrants if entrant.name in names):
        file = setting(entrant.player, "strategy")
        if is_own(file):
            alone = replace(contest, entrants=[entrant])
            if not (Path(file).is_file() and any(_matches(Path(file), alone))):
                changed.append(file)
    return changed


def lacking_code(entrants: Iterable[Entrant]) -> list[Entrant]:
    return [e for e in entrants if has_own_strategy(e.player) and e.player.code is None]


def _changed_entrant(name: str) -> InputError:
    return InputError(
        f"The strategy {quoted(name)}, or a module that it imports, has changed since the "
        "tournament began, or had no part in it. The sources as they were played are in "
        "tournament_entrants.settings."
    )


def _matches(strategy: OwnStrategy, contest: Contest) -> Iterator[tuple[Player, bool]]:
    """Yield each entrant that played by this code, and whether it came from the same place."""
    sources = read_sources(strategy) if isinstance(strategy, Path) else None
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
