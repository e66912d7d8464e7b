"""Giving a stored tournament's entrants their code again. It is known by its hashes."""

import logging
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import is_same_file
from jackblack_db.core.runs import Player, has_own_strategy, modules_of, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import playable_game_of
from jackblack_db.engine.user_code import (
    OwnStrategy,
    changed_files,
    files_changed_on_disk,
    is_own,
    with_own_strategy,
)
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.store.schema.families import TOURNAMENTS
from jackblack_db.studies.resuming import changed_strategy, game_to_resume
from jackblack_db.studies.tournaments.entrants import Field
from jackblack_db.studies.tournaments.finding import Found
from jackblack_db.studies.tournaments.tournament import Contest, Entrant, Tournament

log = logging.getLogger(__name__)


def with_code(contest: Contest, found: Sequence[Found]) -> Contest:
    """A folder may hold other files too, and those are never run."""
    entrants = dict(contest.by_name)
    sources = {e.strategy: e.sources() for e in found if isinstance(e.strategy, Path)}
    played = {setting(entrant.player, "source") for entrant in contest.entrants}
    entered = [f for f, s in sources.items() if isinstance(s, UserSources) and s.source in played]
    field = Field(entered, contest.confinement)
    for strategy, names, is_from_folder, *_ in found:
        if isinstance(strategy, str):
            if names[0] not in entrants:
                raise InputError(f"{quoted(strategy)} is no folder or .py file.")
            continue
        matches = list(_matches(strategy, sources, contest, field))
        if not matches and not is_from_folder:
            name = str(getattr(strategy, "__name__", strategy))
            raise changed_strategy(TOURNAMENTS, name, "tournament_entrants.settings", [])
        for player, is_same_place in matches:
            # Two files with the same text can read different data from beside them.
            if is_same_place or entrants[player.name].player.code is None:
                entrants[player.name] = replace(entrants[player.name], player=player)
    return replace(contest, entrants=list(entrants.values()))


def playable(
    stored: Tournament,
    contest: Contest,
    strategies: Sequence[Found],
    games: Sequence[Game],
    resume_command: str,
) -> Contest:
    """Return the stored contest with its game and its survivors' code, if those are unchanged."""
    game = playable_game_of(stored, games)
    if game or games:
        game = game_to_resume(TOURNAMENTS, stored, games)
    contest = with_code(replace(contest, game=game or contest.game), strategies)
    lacking = lacking_code(contest.survivors)
    if game is None or (lacking and not strategies):
        raise InputError(f"Stored code is never run, so name it again:\n{resume_command}")
    if lacking:
        changed = ", ".join(files_changed_since(contest, [lacking[0].name]))
        raise InputError(
            f"The entrant {quoted(lacking[0].name)} is missing from what was named, or has "
            f"changed since the tournament began{f': see {changed}' if changed else ''}."
        )
    if out := [entrant.name for entrant in contest.entrants if entrant.fault]:
        log.warning("Mended or not, those who were put out stay out: %s.", ", ".join(out))
    return contest


def files_changed_since(contest: Contest, names: Collection[str]) -> list[str]:
    """Return the files of these entrants that are gone, or differ from what was played."""
    players = (entrant.player for entrant in contest.entrants if entrant.name in names)
    from_files = (player for player in players if is_own(setting(player, "strategy")))
    return [file for player in from_files for file in files_changed_on_disk(player)]


def lacking_code(entrants: Iterable[Entrant]) -> list[Entrant]:
    return [e for e in entrants if has_own_strategy(e.player) and e.player.code is None]


def _matches(
    strategy: OwnStrategy,
    sources_of: Mapping[Path, UserSources | InputError],
    contest: Contest,
    field: Field,
) -> Iterator[tuple[Player, bool]]:
    """Yield each entrant that played by this code, and whether it came from the same place."""
    sources = sources_of[strategy] if isinstance(strategy, Path) else None
    for stored in (entrant.player for entrant in contest.entrants):
        place = str(setting(stored, "strategy"))
        if isinstance(sources, InputError):
            if is_same_file(Path(place), Path(str(strategy))) and not has_own_strategy(stored):
                yield stored, True
            continue
        if sources is None:
            given = with_own_strategy(stored, strategy)
            # Python may have kept no text of a function, and then only its name tells it apart.
            if not (is_same_place := setting(given, "strategy") == place):
                continue
        elif sources.source == setting(stored, "source"):
            # The stored list has any file that only running the strategy would bring to light.
            complete = sources.with_files(sources.folder / name for name in modules_of(stored))
            belongings = field.belongings_of(stored, complete, modules_of(stored))
            if is_same_place := is_same_file(Path(place), sources.path):
                belongings.warn_of_closed_files()
            given = belongings.given_to(stored)
        else:
            continue
        if not changed_files(stored, given):
            yield replace(stored, code=given.code), is_same_place
