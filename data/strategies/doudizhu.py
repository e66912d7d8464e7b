"""A Dou Dizhu strategy. To play it:

jackblack-db doudizhu simulate --player Me=THIS_FILE.py --player Bob=greedy --player Cy=greedy

Add --bidding yes to play for points.
"""

from jackblack_db import BidView, DouDizhuView

RANKS = "3456789TJQKA2BR"


def decide(view: DouDizhuView) -> str:
    """Answer one of view.legal, such as "3334" or "pass". The view also has hand and history."""
    plays = [action for action in view.legal if action != "pass"]
    # Going out wins at once.
    if view.hand in plays:
        return view.hand
    # to_beat is None when leading. A peasant does not beat the other peasant.
    if view.to_beat is not None and view.landlord not in (view.seat, view.last_seat):
        return "pass"
    # Otherwise get rid of the lowest card, and as many others with it as possible.
    return min(plays, key=lambda play: (RANKS.index(play[0]), -len(play)))


def bid(view: BidView) -> str:
    """Answer "pass", or a higher bid than view.bid: "1", "2" or "3". Only --bidding yes asks."""
    # Bid one for each 2 or joker after the first.
    worth = str(min(sum(card in "2BR" for card in view.hand) - 1, 3))
    return worth if worth in view.legal else "pass"
