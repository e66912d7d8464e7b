"""Picking up a stored tournament: finding the one that a command means, and giving it its code."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.text import quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import has_same_source, playable_game_of
from jackblack_db.studies.tournaments.entrants import Given
from jackblack_db.studies.tournaments.stored_code import (
    files_changed_since,
    lacking_code,
    with_code,
)
from jackblack_db.studies.tournaments.tournament import Contest, Tournament

log = logging.getLogger(__name__)


def first_match(stored: Iterable[Tournament], wanted: Contest, seed: int | None) -> Tournament:
    """Find the first with the same terms and names. A `seed` of None matches any."""
    for found in stored:
        is_as_long = found.precision == wanted.precision and (
            found.precision or found.trials == wanted.trials
        )
        is_alike = found.game == wanted.game.name and seed in (None, found.seed)
        if is_as_long and is_alike and _terms(found) == _terms(wanted):
            return found
    raise NotFoundError("No stored tournament has these inputs. Leave out --resume to start one.")


def playable(
    stored: Tournament,
    contest: Contest,
    strategies: Sequence[Given],
    games: Sequence[Game],
    resume_command: str,
) -> Contest:
    """Return the stored contest with its game and its survivors' code, if those are unchanged."""
    if others := [game.name for game in games if game.name != stored.game]:
        raise InputError(f"Tournament {stored.id} is of the game {stored.game}, not {others[0]}.")
    game = playable_game_of(stored, games)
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
    if not has_same_source(game, stored):
        raise InputError(
            f"The game {game.name} has changed since the tournament began. Its source as it was "
            "played is in tournament_games."
        )
    if out := [entrant.name for entrant in contest.entrants if entrant.fault]:
        log.warning("Mended or not, those who were put out stay out: %s.", ", ".join(out))
    return contest


def _terms(either: Tournament | Contest) -> object:
    names = [entrant.name for entrant in either.entrants]
    return either.rules, either.deck_fingerprint, either.seats, either.time_limit, names
