"""Cards as a person types them, or pastes them from a report or a deck file."""

import re

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.text import normalised, quoted, refuse_controls
from jackblack_db.games.jackblack.files import looks_like_card, parse_card
from jackblack_db.games.jackblack.rules import TARGET

# Each counts at least 1, and nobody hits on 31.
_MOST_CARDS = TARGET
# A comma or a semicolon that opens a card, and has values after it, is a symbol.
_ITEM = re.compile(r"\s*(S [,;] \d+ \d+|[,;]\s*\(?\s*\d+\s*/[^,;]*|[^,;]*)[,;]?")
_SYMBOL = re.compile(r"(.*?)\s*\(?\s*(\d+)\s*/\s*(\d+)(?:\s*[-–—]+>\s*\d+)?\s*\)?")
_WORD = re.compile(r"([^\W\d]+)(?:\s*\(\d+\))?")
_LONGEST_ITEM = 200
_UNNAMED_SYMBOL = "?"


def parse_hand(text: str) -> list[Card]:
    """Numbers, words and symbols, between commas.

    >>> [card.face for card in parse_hand("3, apples, j 7/17, , 1/2, # (6/9 --> 9), N 5.")]
    ['3', 'apples', 'j', ',', '#', '5']
    """
    text = " ".join(normalised(text).split()).removesuffix(".")
    refuse_controls("The hand", text)
    items = [item.strip() for item in _ITEM.findall(text) if item.strip()]
    check_range("The number of cards in the hand", len(items), 1, _MOST_CARDS)
    return list(map(_card, items))


def _card(item: str) -> Card:
    try:
        return parse_card(_fields(item))
    except InputError as error:
        raise InputError(f"Cannot read the card {quoted(item)}. {error}") from None


def _fields(item: str) -> list[str]:
    """As a deck file would have them."""
    if len(item) <= _LONGEST_ITEM:
        if symbol := _SYMBOL.fullmatch(item):
            return ["S", symbol[1] or _UNNAMED_SYMBOL, symbol[2], symbol[3]]
        if word := _WORD.fullmatch(item):
            return ["W", word[1]]
        if re.fullmatch(r"-?[\d.]+", item):
            return ["N", item]
        if looks_like_card(item.split()):
            return item.split()
    raise InputError("Write the cards between commas, such as '3, apples, # 6/16'.")
