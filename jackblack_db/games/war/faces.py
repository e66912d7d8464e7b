"""War's cards as a page draws them."""

from jackblack_db.core.faces import Face, plain_face
from jackblack_db.core.runs import Record


def face(card: Record) -> Face:
    if not card["war_no"]:
        return plain_face(card)
    in_war = plain_face(card)._replace(group=f"war {card['war_no']}")
    if card["face_up"]:
        return in_war
    return in_war._replace(shape="down", meaning="laid face down in a war, so it does not fight")
