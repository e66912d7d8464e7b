"""Making and checking a JackBlack setup."""

import os
from collections.abc import Mapping, Sequence
from typing import get_args

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import check_table, check_traits
from jackblack_db.core.describing import SHORT_FINGERPRINT, option_arguments, sampling_arguments
from jackblack_db.core.limits import check_range
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Player, Run, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import check_choice, normalised
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.entries import check_deck
from jackblack_db.games.jackblack.files import default_file, read_deck, read_players
from jackblack_db.games.jackblack.rules import LastRound, Symbols


def jackblack_setup(
    deck: Deck | FilePath | None = None,
    players: Sequence[Player] | Mapping[str, int] | FilePath | None = None,
    *,
    trials: int = 1,
    seed: int | None = None,
    shuffle: bool = False,
    symbols: Symbols = "mixed",
    last_round: LastRound = "finish",
) -> Setup:
    """A JackBlack run, from files, values or the defaults. `players` may map names to max hits.

    The deck is shuffled if `shuffle` or `seed` is given or `trials` is above 1.
    """
    if not isinstance(deck, Deck):
        deck = read_deck(default_file("deck") if deck is None else deck)
    if isinstance(players, Mapping):
        players = [Player(normalised(name), max_hit) for name, max_hit in players.items()]
    elif players is None or isinstance(players, str | os.PathLike):
        players = read_players(default_file("players") if players is None else players)
    if shuffle or seed is not None or trials != 1:
        seed = seed_or_new(seed)
    options = {"symbols": symbols, "last_round": last_round}
    return Setup("jackblack", deck, list(players), options, seed, trials)


def check_setup(setup: Setup) -> None:
    """The compiled loop checks no bounds, so it must never see a setup that fails here."""
    check_seating(setup)
    check_deck(setup.deck)


def check_seating(setup: Setup | Run) -> None:
    check_table(setup.players, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)
    for player in setup.players:
        check_range(f"The max hit of {player.name}", player.max_hit, 1, rules.HIGHEST_MAX_HIT)
        check_traits(player, "max_hit")
    check_choice("--symbols", setup.rules.get("symbols"), get_args(Symbols))
    check_choice("--last-round", setup.rules.get("last_round"), get_args(LastRound))


def draws_a_trial(setup: Setup) -> int:
    """A rough count, for limits and for choosing between the plain and the compiled loop."""
    return len(setup.deck) + 2 * len(setup.players)


def simulate_arguments(
    fingerprint: str,
    players: Sequence[Player],
    options: Mapping[str, str],
    seed: int | None,
    trials: int,
) -> list[str]:
    """The arguments that play a stored deck, whatever has become of its file."""
    return [
        "simulate",
        *("--stored-deck", fingerprint[:SHORT_FINGERPRINT]),
        *(word for player in players for word in ("--player", f"{player.name}={player.max_hit}")),
        *option_arguments(options),
        *sampling_arguments(seed, trials),
    ]
