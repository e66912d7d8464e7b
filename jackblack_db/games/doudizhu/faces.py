"""Dou Dizhu's cards as a page draws them."""

from jackblack_db.core.faces import Face, plain_face
from jackblack_db.core.runs import Record
from jackblack_db.engine.french_deck import SUITS

_SPECIAL_FACES = {
    "T": Face("10"),
    "B": Face("☆", "joker", meaning="black joker, which beats a 2"),
    "R": Face("★", "joker", "red", meaning="red joker, the highest card"),
}


def face(card: Record) -> Face:
    rank = _rank_face(card["face"])
    if card["kind"] not in SUITS:
        return rank
    return plain_face(card)._replace(text=rank.text, note=SUITS[card["kind"]])


def play_faces(play: Record) -> list[Face]:
    """Draw a play's cards without suits, since only their ranks are stored."""
    return [_rank_face(letter) for letter in play["cards"] or ""]


def _rank_face(letter: str) -> Face:
    return _SPECIAL_FACES.get(letter, Face(letter))
