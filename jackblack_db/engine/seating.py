"""Seating the players whom a user names, at a game that has names for its seats."""

import logging
from collections.abc import Sequence

from jackblack_db.core.checks import check_table
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player
from jackblack_db.core.text import quoted
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.user_code import SETTINGS

log = logging.getLogger(__name__)


def full_table(game: Declaration, given: list[Player]) -> list[Player]:
    """The given players in their seats, with the game's own players in any that are left."""
    usual = game.seats[: len(game.seats) - game.house_seats]
    house = [Player(name) for name in game.seats[len(usual) :]]
    players = _without_house(given, house)
    check_table(players, 0, len(players), *SETTINGS)
    by_name = {player.name: player for player in players}
    seat_names = {name.casefold() for name in usual}
    # A tournament's entrant may be called `north` by chance. So such a name is taken for a slip
    # only if seats are left empty, or every name is like a seat's.
    means_seats = len(players) < len(usual) or {n.casefold() for n in by_name} <= seat_names
    if means_seats:
        _refuse_near_misses(players, game.seats)
    # A seat's name says whose partner it is, so in a game with teams that always holds.
    goes_by_names = len(players) < len(usual) or game.teams
    if goes_by_names and by_name.keys() <= set(usual):
        return [by_name.get(name, Player(name)) for name in usual] + house
    if len(players) + len(house) not in (len(game.seats), *game.table_sizes):
        sizes = sorted({size - len(house) for size in (len(game.seats), *game.table_sizes)})
        raise InputError(
            f"The game is for {', '.join(map(str, sizes))} players, not {len(players)}. Give "
            f"them all, or only some of its own seats, which are {', '.join(usual)}."
        )
    for player, name in zip(players, usual, strict=False):
        if player.name != name and player.name in usual:
            log.warning("Warning: %s plays in the seat that the game calls %s.", player.name, name)
    return players + house


def _without_house(given: list[Player], house: list[Player]) -> list[Player]:
    """The house may be listed too, as a repeat command does, but only last and as it is."""
    players = given[: -len(house)] if house and given[-len(house) :] == house else given
    for player in players:
        if player.name in (seat.name for seat in house):
            raise InputError(f"{player.name} is a house seat. It sits last, and takes no strategy.")
    return players


def _refuse_near_misses(players: list[Player], seats: Sequence[str]) -> None:
    """Such a name would start a table of its own, when the seat was probably meant."""
    for player in players:
        alike = [name for name in seats if name.casefold() == player.name.casefold()]
        if alike and player.name not in alike:
            raise InputError(f"No seat is called {quoted(player.name)}. Did you mean {alike[0]}?")
