"""Cards as people type them. Only a card's value matters, so each is read as its points."""

import re
import unicodedata
from collections.abc import Iterable

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack.charts.chart import ACE_VALUE, card_name
from jackblack_db.games.blackjack.play.table import ACE_POINTS

_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_POINTS_BY_NAME = {
    **{name: n for n, word in enumerate(_NUMBER_WORDS, 2) for name in (word, str(n))},
    **dict.fromkeys(("t", "j", "q", "k", "jack", "queen", "king"), 10),
    **dict.fromkeys(("a", "ace", "1", "11"), ACE_POINTS),
}
# An emoji's suit is followed by a variation selector.
_CARD = re.compile("(10|[2-9tjqka])(?:[shdc♠♥♦♣♤♡♢♧]\ufe0f?)?")
_SEPARATORS = re.compile(r"[\s,;+/-]+")
_FILLERS = re.compile(r"\b(?:of (?:spades|hearts|diamonds|clubs)|and)\b")


def parse_cards(what: str, text: str) -> list[int]:
    """Return the points of each card. `what` names them in an error.

    >>> parse_cards("A hand", "K♠, 10h six") == parse_cards("A hand", "TT6") == [10, 10, 6]
    True
    """
    plain = _FILLERS.sub(" ", unicodedata.normalize("NFKC", text).lower())
    points = []
    for word in filter(None, _SEPARATORS.split(plain)):
        if word in _POINTS_BY_NAME:
            points.append(_POINTS_BY_NAME[word])
        elif not _CARD.sub("", word):
            points += (_POINTS_BY_NAME[rank] for rank in _CARD.findall(word))
        else:
            raise InputError(
                f"{what} has {quoted(word)}, which is no card. Give each card, not a total: 2 to "
                "10, J, Q, K or A, with its suit or without."
            )
    return points


def parse_cards_gone(text: str) -> list[int]:
    """A hand may be typed as 10-6, but here that could as well be a range."""
    if span := re.search(r"\w+-\w+", text):
        raise InputError(
            f"--gone has {quoted(span[0])}, which could be two cards or a range. List each card."
        )
    return parse_cards("--gone", text)


def value_of(points: int) -> int:
    """Return a card's value as a chart has it, with the ace as 11."""
    return ACE_VALUE if points == ACE_POINTS else points


def points_for(value: int) -> int:
    return ACE_POINTS if value == ACE_VALUE else value


def cards_text(points: Iterable[int]) -> str:
    return " ".join(card_name(value_of(card)) for card in points)
