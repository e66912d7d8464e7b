"""JackBlack's deck and players on the command line, with the course's start-up messages."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli.console import tell
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.paths import as_path
from jackblack_db.core.runs import Record
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_code import is_own, split_at_equals
from jackblack_db.games.jackblack.rules import Rules

# The game's other modules are imported where they are used, so that --help stays quick.


@dataclass(frozen=True)
class DeckAndPlayerOptions:
    """The deck and the players, for a command that takes their files as arguments."""

    deck_file: Annotated[
        str | None, Argument(metavar="DECK", help="A deck file; else the default deck.")
    ] = None
    players_file: Annotated[
        str | None, Argument(metavar="PLAYERS", help="A players file; else the default players.")
    ] = None
    players: Annotated[
        list[str] | None,
        Option(
            "--player",
            metavar="NAME=STRATEGY",
            help="A max hit, chase, chase-N, best, FILE.csv or FILE.py. Repeat it in seat order.",
        ),
    ] = None
    strict: Annotated[
        bool, Option("--strict", help="Make a file that does not exist an error.")
    ] = False

    def read(
        self,
        rules: Record,
        stored_deck: str | None = None,
        db: str | None = None,
        start_up: Callable[[str], None] | None = None,
    ) -> tuple[api.Deck, list[api.Player]]:
        """Read both inputs, and only then say where a default stood in for a missing file.

        `start_up` prints the course's start-up messages instead, which belong to `simulate`.
        """
        if self.players and self.players_file is not None:
            raise InputError("Give a players file or --player, not both.")
        if self.deck_file is None:
            warn_of_unused(["--strict"], "without a deck file or a players file")
        defaults: list[tuple[str, str | None]] = []

        def find(given: str | None, what: str) -> Path:
            if given is None or not (self.strict or _exists(given)):
                defaults.append((what, given))
                return existing_or_default(None, what)
            return existing_or_default(given, what)

        if stored_deck is None:
            deck = api.read_deck(find(self.deck_file, "deck"))
        elif self.deck_file is None:
            deck = api.stored_deck(api.open(db), stored_deck)
        else:
            raise InputError("--stored-deck takes no files. Give the players with --player.")
        if self.players:
            players = [_parse_player_option(text, rules) for text in self.players]
        else:
            players = _read_players(find(self.players_file, "players"), rules)
        for what, given in defaults:
            _announce_default(what, given, start_up)
        return deck, players


@dataclass(frozen=True)
class PlayerOptions:
    """The players, for a command that runs nobody's code."""

    players_file: Annotated[
        str | None, Option("--players", metavar="FILE", help="A players file.")
    ] = None
    players: Annotated[
        list[str] | None,
        Option("--player", metavar="NAME=MAX_HIT", help="A player. Repeat it in seat order."),
    ] = None

    @property
    def is_given(self) -> bool:
        return self.players_file is not None or bool(self.players)

    def read(self, rules: Record) -> list[api.Player]:
        if self.players and self.players_file is not None:
            raise InputError("Give a players file or --player, not both.")
        for text in self.players or ():
            if is_own(text):
                raise InputError(f"--player {quoted(text)}: This command runs no code.")
        if self.players:
            return [_parse_player_option(text, rules) for text in self.players]
        return _read_players(existing_or_default(self.players_file, "players"), rules)


def existing_or_default(given: str | None, what: str) -> Path:
    """Return the given `deck` or `players` file, which must exist, or else the default one."""
    from jackblack_db.games.jackblack.files import default_file, start_up_messages

    if given is None:
        return default_file(what)
    if not _exists(given):
        raise InputError(start_up_messages(what, given)[0])
    return as_path(given)


def _announce_default(what: str, given: str | None, start_up: Callable[[str], None] | None) -> None:
    from jackblack_db.games.jackblack.files import start_up_messages

    messages = start_up_messages(what, given)
    if start_up:
        start_up("\n".join(messages))
    elif given is not None:
        tell(f"{messages[0]} Using the default {what} instead.")


def _exists(given: str) -> bool:
    return bool(given) and as_path(given).exists()


StoredDeck = Annotated[
    str | None,
    Option(
        "--stored-deck",
        metavar="FINGERPRINT",
        help="A deck that the database holds, in place of a deck file; see `show`.",
    ),
]


def warn_of_unused_database(stored_deck: str | None) -> None:
    """Warn of a --db that is not needed, in a command that stores nothing."""
    if stored_deck is None:
        warn_of_unused(["--db"], "without --stored-deck")


def _read_players(path: Path, rules: Record) -> list[api.Player]:
    target = Rules.read(rules).target
    try:
        return api.read_players(path, target=target)
    except InputError:
        if path.parent != shipped_folder("data"):
            raise
    raise InputError(
        f"The default players' max hits are too high for --target {target}. Give your own, "
        f"such as --player Ann={target - 6} --player Bob={target - 4}."
    )


def _parse_player_option(text: str, rules: Record) -> api.Player:
    from jackblack_db.games.jackblack.setup import make_player

    target = Rules.read(rules).target
    name, equals, strategy = split_at_equals(text)
    if not equals:
        raise InputError(
            f"--player takes NAME=MAX_HIT or NAME=STRATEGY, such as Mary=26, not {quoted(text)}."
        )
    try:
        return make_player(checked_name(name), strategy, target)
    except InputError as error:
        raise InputError(f"--player {quoted(text)}: {error}") from None
