"""Deck files and players files, and the cards and players that their lines stand for."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.limits import MAX_CARDS, MAX_WORD_LENGTH, check_range
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Player
from jackblack_db.core.text import normalised, printable, quoted, refuse_controls, whole_number
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.listing import Entry, EntryFile, FileFormat
from jackblack_db.games.jackblack.strategies import built_in_player, is_built_in

_DIGITS = "0123456789"
_FEWEST_FIELDS = {"N": 2, "W": 2, "S": 3}
# One visible character, such as an emoji, can be made of many code points.
_MOST_CODE_POINTS_IN_SYMBOL = 32
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp"}


def read_deck(path: FilePath) -> Deck:
    """Read a deck file. Its last line is the top of the deck."""
    path = as_path(path)
    cards = _read(path, _DECK, other=_players_format(rules.HIGHEST_TARGET))
    if not cards:
        raise InputError(f"{path}: The deck is empty. List a card a line, such as 'N 5'.")
    cards.reverse()
    # A shipped deck goes by its name alone, wherever the program is installed.
    source = path.name if path.parent == shipped_folder("data") else str(path)
    return Deck(cards, printable(normalised(source)))


def read_players(path: FilePath, *, target: int = rules.USUAL_TARGET) -> list[Player]:
    """Read a players file, in seat order. Every max hit must be below the `target`."""
    players = _read(as_path(path), _players_format(target), other=_DECK)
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
    check_deck(deck)
    yield f"{len(deck)}\n"
    for kind, face, low, high in reversed(deck.cards):
        values = f" {low} {high}" if kind == "symbol" else ""
        yield f"{kind[0].upper()} {face}{values}\n"


def default_file(what: str) -> Path:
    """Return the current folder's default `deck` or `players` file, or else the shipped one."""
    name = default_name(what)
    return Path(name) if Path(name).exists() else shipped_folder("data") / name


def default_name(what: str) -> str:
    return f"default{what.title()}.data"


def start_up_messages(what: str, missing: str | None) -> list[str]:
    """Return the course's lines for a `deck` or `players` file that is `missing`, or not given."""
    absent = [] if missing is None else [f"File does not exist: {printable(missing)}."]
    return [*absent, f"No {what} file provided. Using default {what} file instead."]


def _read(path: Path, file_format: FileFormat[Entry], other: FileFormat[Any]) -> list[Entry]:
    """Read a file's entries. If it is in the `other` format, say that the files may be swapped."""
    file = EntryFile(path)
    try:
        return file.entries(file_format)
    except InputError:
        if _is_in_format(file.sample, other):
            raise InputError(
                f"{path} lists {other.noun}s, not {file_format.noun}s. Are the files in the wrong "
                "order? Give the deck file first, then the players file."
            ) from None
        raise


def _is_in_format(sample: list[str], file_format: FileFormat[Any]) -> bool:
    """Return whether most of these lines, and at least two, are entries of this format."""
    rows = file_format.rows(sample)
    # "N 16" would pass as a player, but it is far more likely a bad card.
    if file_format is not _DECK and any(map(looks_like_card, rows)):
        return False
    return sum(map(file_format.accepts, rows)) > max(1, len(rows) / 2)


def looks_like_card(fields: Sequence[str]) -> bool:
    kind = fields[0].upper() if fields else ""
    return kind in _FEWEST_FIELDS and len(fields) >= _FEWEST_FIELDS[kind]


def _looks_like_player(fields: Sequence[str]) -> bool:
    return len(fields) == 2 and is_built_in(fields[1])


def parse_card(fields: Sequence[str]) -> Card:
    kind, *rest = fields
    match kind, rest:
        case "N" | "n", [number]:
            return rules.number_card(whole_number("A number card", number, 1, rules.HIGHEST_NUMBER))
        case "W" | "w", [word]:
            return rules.word_card(_checked_word(word))
        case "S" | "s", _:
            return _parse_symbol(rest)
        case "N" | "n", _:
            raise InputError("A number card is N and one number, such as 'N 5'.")
        case "W" | "w", _:
            raise InputError("A word card is W and one word, such as 'W school'.")
    raise InputError(f"Unknown kind of card {quoted(kind)}; a card starts with N, W or S.")


def _parse_player(fields: Sequence[str], target: int) -> Player:
    if len(fields) != 2:
        raise InputError("A player is a one-word name and a max hit, such as 'Mary 26'.")
    name, strategy = fields
    return built_in_player(checked_name(name), strategy, target)


def check_deck(deck: Deck) -> None:
    """Raise `InputError` unless a deck file could hold every one of these cards."""
    check_range("The deck's size", len(deck), 1, MAX_CARDS)
    for card in set(deck.cards):
        kind, face, low, high = card
        if kind not in rules.KINDS:
            raise InputError(f"The deck is not for JackBlack: it holds a {quoted(kind)} card.")
        if kind == "word":
            read = rules.word_card(_checked_word(face))
        else:
            values = [str(low), str(high)] if kind == "symbol" else []
            refuse_controls("A card", face)
            read = parse_card([kind[0], normalised(face), *values])
        if card != read:
            raise InputError(f"The deck holds {card}, which by the rules is {read}.")


def _checked_word(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        raise InputError(f"A word has only the letters a to z, not {quoted(word)}.")
    if len(word) > MAX_WORD_LENGTH:
        raise InputError(f"A word has at most {MAX_WORD_LENGTH} letters, not {len(word):,}.")
    return word.lower()


def _parse_symbol(fields: Sequence[str]) -> Card:
    if len(fields) == 2:
        fields = [*_split_touching(fields[0]), fields[1]]
    if len(fields) != 3:
        raise InputError("A symbol card is S, a symbol, a low and a high value: 'S # 6 16'.")
    symbol = fields[0]
    if not _is_one_visible_character(symbol):
        raise InputError(f"A symbol is one visible character, not {quoted(symbol)}.")
    low = whole_number("A symbol's low value", fields[1], 1, rules.HIGHEST_SYMBOL_VALUE)
    high = whole_number("A symbol's high value", fields[2], 1, rules.HIGHEST_SYMBOL_VALUE)
    if low > high:
        raise InputError(f"The low value {low} is above the high value {high}.")
    return rules.symbol_card(symbol, low, high)


def _split_touching(field: str) -> tuple[str, str]:
    """Separate a symbol from a low value that touches it, as in `S –6 9`."""
    symbol = field.rstrip(_DIGITS)
    if not symbol:
        raise InputError("The symbol is missing; a symbol card looks like 'S # 6 16'.")
    if symbol == field:
        raise InputError("A value is missing; a symbol card looks like 'S # 6 16'.")
    return symbol, field.removeprefix(symbol)


def _is_one_visible_character(text: str) -> bool:
    if not 1 <= len(text) <= _MOST_CODE_POINTS_IN_SYMBOL:
        return False
    if unicodedata.category(text[0]) in _INVISIBLE_CATEGORIES:
        return False
    if len(text) == 1:
        return True
    # Only an emoji or an accented symbol has to pay for this import.
    import regex

    return regex.fullmatch(r"\X", text) is not None


def _players_format(target: int) -> FileFormat[Player]:
    return FileFormat(
        "player",
        rules.MOST_PLAYERS,
        partial(_parse_player, target=target),
        _looks_like_player,
        unique_by=lambda player: player.name,
    )


_DECK = FileFormat("card", MAX_CARDS, parse_card, looks_like_card)
