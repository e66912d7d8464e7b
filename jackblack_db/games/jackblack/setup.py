"""Making and checking a JackBlack setup."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import as_played, check_table
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import counted, is_whole_number, normalised, printable, quoted
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.engine.user_code import SETTINGS, OwnStrategy, is_own, with_own_strategy
from jackblack_db.games.jackblack.files import check_deck, default_file, read_deck, read_players
from jackblack_db.games.jackblack.rules import FEWEST_PLAYERS, HIGHEST_TARGET, MOST_PLAYERS, Rules
from jackblack_db.games.jackblack.strategies import (
    BEST_GUESS,
    built_in_player,
    chart_csv,
    is_chart_file,
    read_chart,
    seat_strategy,
    strategy_text,
)


@with_rule_keywords(Rules)
def jackblack_setup(
    deck: Deck | FilePath | None = None,
    players: Sequence[Player] | Mapping[str, int | OwnStrategy] | FilePath | None = None,
    *,
    trials: int = 1,
    seed: int | None = None,
    shuffle: bool = False,
    **options: Any,
) -> Setup:
    """A JackBlack run, from files, values or the defaults.

    `players` may map names to strategies: a max hit, a built-in name, a `.csv` chart, a `.py`
    file or a function. The deck is shuffled if `shuffle` or `seed` is given or `trials` is above 1.
    """
    rules = Rules.read(options)
    if not isinstance(deck, Deck):
        deck = read_deck(default_file("deck") if deck is None else deck)
    if isinstance(players, Mapping):
        players = [
            make_player(normalised(name), how, rules.target) for name, how in players.items()
        ]
    elif players is None or isinstance(players, str | os.PathLike):
        path = default_file("players") if players is None else players
        players = read_players(path, target=rules.target)
    if shuffle or seed is not None or trials != 1:
        seed = seed_or_new(seed)
    return Setup("jackblack", deck, list(players), rules.stored(), seed, trials)


def make_player(name: str, strategy: int | OwnStrategy, target: int) -> Player:
    """Make a player from a max hit, a built-in name, or a user's chart, file or function."""
    if isinstance(strategy, int):
        return Player(name, strategy)
    if is_own(strategy):
        return with_own_strategy(Player(name), strategy)
    if is_chart_file(strategy):
        file = str(strategy).strip()
        source = chart_csv(read_chart(as_path(file)))
        return Player(name, settings={"strategy": printable(normalised(file)), "source": source})
    return built_in_player(name, str(strategy).strip(), target)


def with_strategy(player: Player, strategy: OwnStrategy) -> Player:
    """Give a player a value of a sweep's axis. Each point later checks it against its target."""
    if isinstance(strategy, str) and is_whole_number(strategy):
        return Player(player.name, int(strategy))
    return make_player(player.name, strategy, HIGHEST_TARGET)


def entrant(name: str, strategy: str) -> Player:
    """Make a tournament's player. `best` has to guess how its rivals play, as they all do."""
    return with_strategy(Player(name), BEST_GUESS if strategy.lower() == "best" else strategy)


def check_players(players: Sequence[Player], rules: Rules) -> None:
    check_table(players, FEWEST_PLAYERS, MOST_PLAYERS, "max_hit", *SETTINGS)
    for player in players:
        seat_strategy(player, rules.target)
    for earlier, later in combinations(players, 2):
        if strategy_text(earlier) == "best" and has_own_strategy(later):
            raise InputError(
                f"`best` cannot be solved for {earlier.name}: it must know how later seats "
                f"play, and {later.name} has a Python strategy. Seat {later.name} earlier. "
                f"Or use {BEST_GUESS}."
            )


def checked_setup(setup: Setup) -> Setup:
    """Check a setup and fill in its rules, without the SQL imports that `Game.check` brings."""
    if setup.game != "jackblack":
        raise InputError(f"This is for JackBlack, and the setup is for {quoted(setup.game)}.")
    setup = as_played(setup)
    rules = Rules.read(setup.rules)
    check_players(setup.players, rules)
    check_deck(setup.deck)
    return replace(setup, rules=rules.stored())


def exact_inputs(setup: Setup) -> dict[str, str]:
    """What an exact figure depends on, besides the players."""
    played = Rules.read(setup.rules)
    deck = f"{setup.deck.source} ({counted(len(setup.deck), 'card')})"
    return {"deck": deck, "symbols": played.symbols, "target": str(played.target)}
