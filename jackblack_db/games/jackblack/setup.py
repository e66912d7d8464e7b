"""Making and checking a JackBlack setup."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import check_table
from jackblack_db.core.descriptions import SHORT_FINGERPRINT, sampling_arguments
from jackblack_db.core.limits import check_range
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Player, Recipe, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import normalised
from jackblack_db.engine.rules import taking
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.files import default_file, read_deck, read_players
from jackblack_db.games.jackblack.rules import Rules


@taking(Rules)
def jackblack_setup(
    deck: Deck | FilePath | None = None,
    players: Sequence[Player] | Mapping[str, int] | FilePath | None = None,
    *,
    trials: int = 1,
    seed: int | None = None,
    shuffle: bool = False,
    **options: Any,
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
    return Setup("jackblack", deck, list(players), Rules.read(options).stored(), seed, trials)


def check_players(players: Sequence[Player]) -> None:
    check_table(players, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS, "max_hit")
    for player in players:
        check_range(f"The max hit of {player.name}", player.max_hit, 1, rules.HIGHEST_MAX_HIT)


def draws_per_trial(setup: Setup) -> int:
    return len(setup.deck) + 2 * len(setup.players)


def arguments(recipe: Recipe) -> list[str]:
    """It names the stored deck, whatever has become of its file."""
    return [
        "simulate",
        *("--stored-deck", recipe.deck_fingerprint[:SHORT_FINGERPRINT]),
        *(word for p in recipe.players for word in ("--player", f"{p.name}={p.max_hit}")),
        *Rules.read(recipe.rules).arguments(),
        *sampling_arguments(recipe),
    ]
