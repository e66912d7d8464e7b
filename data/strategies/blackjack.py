"""A Blackjack strategy. To play it:

jackblack-db blackjack simulate --player Me:1000:10:THIS_FILE.py --trials 100
"""

from jackblack_db import BlackjackView


def decide(view: BlackjackView) -> str:
    """Answer one of view.legal: "hit" or "stand", and at times "double", "split" or "surrender"."""
    # view.basic is the basic chart's move, which is a good answer wherever you have no better.
    # dealer_shows is the upcard's value, from 2 to 11, and 11 is an ace.
    dealer_is_weak = view.dealer_shows <= 6
    if "split" in view.legal and view.cards[0].max_value in (8, 11):
        return "split"
    if "double" in view.legal and view.total in (10, 11) and view.dealer_shows < view.total:
        return "double"
    # A soft hand has an ace that counts 11, so one more card cannot bust it.
    if view.soft:
        return "stand" if view.total >= 18 else "hit"
    stands_on = 13 if dealer_is_weak else 17
    return "stand" if view.total >= stands_on else "hit"


def bet(view: BlackjackView) -> float:
    """Return the amount to bet, or 0 to sit out. This function is optional.

    view.bet is what the BET of --player would stake.
    """
    return view.bet * 2 if view.true_count >= 2 else view.bet
