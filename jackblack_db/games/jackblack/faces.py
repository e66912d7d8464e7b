"""JackBlack's cards as a page draws them."""

from jackblack_db.core.faces import Face, plain_face
from jackblack_db.core.runs import Record


def face(card: Record) -> Face:
    plain = plain_face(card)
    if plain.values or card["kind"] == "number":
        return plain
    return plain._replace(note=str(card["value"]), meaning="counts as the number below it")
