"""A JackBlack strategy. To play it:

jackblack-db simulate --player Ann=25 --player Me=THIS_FILE.py --player Bob=27 --trials 1000
"""

from jackblack_db import JackBlackView


def decide(view: JackBlackView) -> str:
    """Answer "hit" or "stand". The view also has cards, earlier, seen and random."""
    # to_beat is the best total that an earlier seat stood on, or 0. A tie is no win.
    if view.total <= view.to_beat:
        return "hit"
    # The last seat has nobody left to fear once it is ahead.
    if view.seat == view.seats:
        return "stand"
    # lowest is the total with every symbol low: the smaller it is, the safer another card.
    return "hit" if view.lowest <= view.target - 9 else "stand"
