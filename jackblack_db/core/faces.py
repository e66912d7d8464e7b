"""How a card looks, as plain data, so that one page can draw any game's."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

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
    """A card lies face up or `down`. The text of a `tile` is its whole picture."""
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
