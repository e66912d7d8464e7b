"""Deck files and players files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.limits import MAX_CARDS
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Player
from jackblack_db.core.text import normalised, printable
from jackblack_db.games.jackblack import entries, rules
from jackblack_db.games.jackblack.listing import Entry, Layout, Listing

_DECK = Layout("card", MAX_CARDS, entries.parse_card, entries.looks_like_card)
_PLAYERS = Layout(
    "player",
    rules.MOST_PLAYERS,
    entries.parse_player,
    entries.looks_like_player,
    unique_by=lambda player: player.name,
)


def read_deck(path: FilePath) -> Deck:
    """Read a deck file. Its last line is the top of the deck."""
    path = as_path(path)
    cards = _read(path, _DECK, other=_PLAYERS)
    if not cards:
        raise InputError(f"{path}: The deck is empty. List a card a line, such as 'N 5'.")
    cards.reverse()
    # The place where the program is installed says nothing about a shipped deck.
    source = path.name if path.parent == shipped_folder("data") else str(path)
    return Deck(cards, printable(normalised(source)))


def read_players(path: FilePath) -> list[Player]:
    """Read a players file, in seat order."""
    players = _read(as_path(path), _PLAYERS, other=_DECK)
    if len(players) < rules.FEWEST_PLAYERS:
        raise InputError(
            f"{path}: The game needs {rules.FEWEST_PLAYERS} to {rules.MOST_PLAYERS} players, "
            f"and this file has {len(players)}."
        )
    return players


def deck_lines(deck: Deck) -> Iterator[str]:
    """The deck as the lines of a deck file."""
    if any(card.kind not in rules.KINDS for card in deck.cards):
        raise InputError(f"Only a JackBlack deck has a file form, and this is the {deck.source}.")
    entries.check_deck(deck)
    yield f"{len(deck)}\n"
    for kind, face, low, high in reversed(deck.cards):
        values = f" {low} {high}" if kind == "symbol" else ""
        yield f"{kind[0].upper()} {face}{values}\n"


def default_file(what: str) -> Path:
    """The default `deck` or `players` file: the current folder's, else the shipped one."""
    name = f"default{what.title()}.data"
    return Path(name) if Path(name).exists() else shipped_folder("data") / name


def _read(path: Path, layout: Layout[Entry], other: Layout[Any]) -> list[Entry]:
    listing = Listing(path)
    try:
        return listing.entries(layout)
    except InputError:
        if _lists(listing.sample, other):
            raise InputError(
                f"{path} lists {other.noun}s, not {layout.noun}s. Are the files in the wrong "
                "order? Give the deck file first, then the players file."
            ) from None
        raise


def _lists(sample: list[str], layout: Layout[Any]) -> bool:
    rows = layout.rows(sample)
    # "N 16" would pass as a player, but it is far more likely a bad card.
    if layout is _PLAYERS and any(map(entries.looks_like_card, rows)):
        return False
    return sum(map(layout.accepts, rows)) > max(1, len(rows) / 2)
