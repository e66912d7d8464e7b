"""Cards and decks for any game, and how a card looks on a page."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

_CARDS_PER_HASH_UPDATE = 10_000


class Card(NamedTuple):
    """A card, and the least and the most that it can count."""

    kind: str
    face: str
    min_value: int | None
    max_value: int | None

    @property
    def value(self) -> int | None:
        """What the card counts, or the greater of its values if it has two."""
        return self.max_value


@dataclass(frozen=True)
class Deck:
    """Cards from the top down, so card number n is `cards[n - 1]`."""

    cards: Sequence[Card] = field(repr=False)
    source: str = field(default="Python", compare=False)

    def __len__(self) -> int:
        return len(self.cards)

    def copy(self) -> "Deck":
        return Deck(list(self.cards), self.source)

    @property
    def fingerprint(self) -> str:
        """The SHA-256 of the cards, which identifies the deck.

        Each card is hashed as a line of UTF-8, with tabs between its four fields and nothing for a
        missing value. The result is not cached, since the list of cards can be changed.
        """
        digest = hashlib.sha256()
        # A large deck repeats its cards, so their lines are worth caching.
        line_of = lru_cache(maxsize=_CARDS_PER_HASH_UPDATE)(_fingerprint_line)
        for start in range(0, len(self), _CARDS_PER_HASH_UPDATE):
            digest.update(
                b"".join(map(line_of, self.cards[start : start + _CARDS_PER_HASH_UPDATE]))
            )
        return digest.hexdigest()


def _fingerprint_line(card: Card) -> bytes:
    kind, face, low, high = card
    line = f"{kind}\t{face}\t{'' if low is None else low}\t{'' if high is None else high}\n"
    return line.encode()


Ink = Literal["black", "red", "green", "blue"]


class Face(NamedTuple):
    """A card as a page draws it: `text` in large type, above a small `note`.

    A card that can count in several ways shows its `values` instead of a note, and highlights
    the one that `counted`.
    """

    text: str
    note: str = ""
    ink: Ink = "black"
    shape: Literal["card", "down", "tile"] = "card"
    """A card lies face up or `down`. A `tile` is smaller, since a hand has many."""
    values: tuple[int, ...] = ()
    counted: int | None = None
    group: str = ""
    """Cards with a group lie apart from the rest of the hand, under this caption."""
    meaning: str = ""
    """The page's key explains the card with these words, and shows one card for each meaning."""


def plain_face(card: Mapping[str, Any]) -> Face:
    """Draw a card as its stored face, in its suit's colour."""
    face = Face(card["face"], ink="red" if card["kind"] in ("hearts", "diamonds") else "black")
    if card["min_value"] == card["max_value"]:
        return face
    return face._replace(
        values=(card["min_value"], card["max_value"]),
        counted=card["value"],
        meaning="has two values; the one that counted is highlighted",
    )
