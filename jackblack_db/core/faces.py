"""How a card looks, as plain data, so that one page can draw any game's."""

from typing import Literal, NamedTuple

from jackblack_db.core.runs import Record

Ink = Literal["black", "red", "green", "blue"]


class Face(NamedTuple):
    """`text` in large type, over a small `note` or else the `values` that it could count."""

    text: str
    note: str = ""
    ink: Ink = "black"
    shape: Literal["card", "down", "tile"] = "card"
    """A card lies face up or `down`. The text of a `tile` is its whole picture."""
    values: tuple[int, ...] = ()
    counted: int | None = None
    group: str = ""
    """The caption under which it lies, apart from the rest of the hand."""
    meaning: str = ""
    """Its line in the key, which shows one card for each meaning that the page has."""


def plain_face(card: Record) -> Face:
    """The stored face, in its suit's colour."""
    face = Face(card["face"], ink="red" if card["kind"] in ("hearts", "diamonds") else "black")
    if card["min_value"] == card["max_value"]:
        return face
    return face._replace(
        values=(card["min_value"], card["max_value"]),
        counted=card["value"],
        meaning="has two values; the one that counted is highlighted",
    )
