"""How Dou Dizhu's built-in strategies bid and play. The loop calls these, so Numba compiles them.

A hand is its packed cards, and a play is its number in a `PlayTable`.
"""

from jackblack_db.core.shuffle import Words, next_below
from jackblack_db.games.doudizhu.cards import ACE, BITS_PER_RANK, COUNT_MASK, RANK_COUNT
from jackblack_db.games.doudizhu.play_table import NO_PLAY, PlayArrays
from jackblack_db.games.doudizhu.rules import HIGHEST_BID, NO_BID

GREEDY, RANDOM, ASK_HOST = range(3)
"""The ways in which a seat can choose."""

# Stored seeds replay with these, so they cannot be tuned again.
_BOMB_STRENGTH = 4
_STRENGTH_TO_BID = (6, 8, 10)


def random_bid(words: Words, highest: int) -> int:
    """A pass is as likely as each bid that is still open."""
    pick = int(next_below(words, 1 + HIGHEST_BID - highest))
    return highest + pick if pick else NO_BID


def greedy_bid(hand: int, highest: int) -> int:
    """Bid what the hand is worth. An ace counts 1, a 2 counts 2, and the jokers 3 and 4."""
    strength = worth = 0
    for rank in range(RANK_COUNT):
        count = hand >> BITS_PER_RANK * rank & COUNT_MASK
        strength += count * max(rank + 1 - ACE, 0) + (_BOMB_STRENGTH if count == 4 else 0)
    for least in _STRENGTH_TO_BID:
        worth += int(strength >= least)
    return worth if worth > highest else NO_BID


def random_play(words: Words, legal: memoryview, to_beat: int) -> int:
    """Every legal play is equally likely, and so is a pass unless the seat leads."""
    choices = len(legal) if to_beat == NO_PLAY else len(legal) + 1
    pick = next_below(words, choices)
    return legal[pick] if pick < len(legal) else NO_PLAY


def greedy_play(plays: PlayArrays, legal: memoryview, to_beat: int, is_partners: bool) -> int:
    """Among equally good plays this takes the first, whose highest cards are the lowest."""
    if to_beat == NO_PLAY:
        return _longest_with_lowest_card(plays, legal)
    if is_partners or len(legal) == 0:
        return NO_PLAY
    return _weakest(plays, legal)


def _longest_with_lowest_card(plays: PlayArrays, legal: memoryview) -> int:
    # The first of a hand's plays is its lowest card, as a single.
    longest = legal[0]
    lowest_rank_mask = COUNT_MASK * plays.packed[longest]
    for play in legal:
        if plays.packed[play] & lowest_rank_mask and plays.size[play] > plays.size[longest]:
            longest = play
    return longest


def _weakest(plays: PlayArrays, legal: memoryview) -> int:
    weakest = legal[0]
    for play in legal:
        if plays.strength[play] < plays.strength[weakest]:
            weakest = play
    return weakest
