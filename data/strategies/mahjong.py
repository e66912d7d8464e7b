"""A Mahjong strategy. To play it:

jackblack-db mahjong simulate --play-out yes --player East=THIS_FILE.py
"""

from jackblack_db import MahjongView


def decide(view: MahjongView) -> str:
    """Answer one of view.legal: a tile to discard, such as "5p", or a claim, such as "pung"."""
    if view.offered:
        # Someone has discarded a tile that fits. Take it only if that makes the hand ready.
        for action in view.legal:
            if view.outlook(action)["shanten"] == 0 < view.shanten:
                return action
        return "pass"

    def merit(action: str) -> tuple[int, int]:
        outlook = view.outlook(action)
        return -outlook["shanten"], outlook["tiles_left"]

    # Keep the hand that is nearest to ready, and that most tiles would improve.
    return max(view.legal, key=merit)
