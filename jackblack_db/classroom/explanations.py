"""Explained hands and rounds, as text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jackblack_db.core.text import printable
from jackblack_db.output.layout import padded, width_of, wrapped
from jackblack_db.output.tables import WIDTH, paragraph

# This layer may not import a game, so it cannot name the types of JackBlack's rows.
Row = Mapping[str, Any]

_OUTCOMES = {"win": "wins", "tie": "ties", "loss": "loses"}
_WIDEST_CARD = 24
_NO_BREAK = "\xa0"
_SHORT_SUM = re.compile(r"\d+(?: (?:[+x=]|mod) \d+){1,7}")


def hand_lines(hand: Row) -> Iterator[str]:
    yield f"Total: {_total(hand)}.\n\n"
    yield from _step_lines(hand["steps"], _card_width([hand]))


def round_lines(explained: Row) -> Iterator[str]:
    yield paragraph(
        f"Run {explained['run_id']}, round {explained['round_no']}: {explained['result']}"
    )
    yield paragraph(explained["deck"])
    for hand in explained["hands"]:
        strategy = f"{'max hit' if hand['strategy'].isdigit() else 'strategy'} {hand['strategy']}"
        outcome = _OUTCOMES[hand["outcome"]]
        yield "\n" + paragraph(f"{hand['name']}, {strategy}, {outcome} with {_total(hand)}.")
        yield from _step_lines(hand["steps"], _card_width(explained["hands"]))


def _total(hand: Row) -> str:
    return f"{hand['total']} (bust)" if hand["busted"] else str(hand["total"])


def _card_width(hands: Sequence[Row]) -> int:
    widths = (width_of(step["card"]) for hand in hands for step in hand["steps"])
    return min(max(len("card"), *widths), _WIDEST_CARD)


def _step_lines(steps: Sequence[Row], width: int) -> Iterator[str]:
    """Lay out each card and the total after it, with its reasons in a column beside them."""
    heading = f"  {padded('card', width)}  total  "
    yield f"{heading}why\n"
    for step in steps:
        start = f"  {padded(printable(step['card']), width)}  {step['total']:>5}  "
        room = WIDTH - len(heading)
        lines = [line for reason in step["reasons"] for line in wrapped_sums(reason, room)]
        for line in lines or [""]:
            yield f"{start}{line}".rstrip() + "\n"
            start = " " * len(heading)


def wrapped_sums(text: str, width: int) -> list[str]:
    """Wrap the text without breaking a short sum, such as 3 + 7 = 10, across lines."""
    glued = _SHORT_SUM.sub(lambda found: found[0].replace(" ", _NO_BREAK), printable(text))
    return [line.replace(_NO_BREAK, " ") for line in wrapped(glued, width)]
