"""War's deck and its options. The game itself is played in `loop`."""

from dataclasses import dataclass
from typing import Literal

from jackblack_db.core.limits import MAX_WAR_TURNS
from jackblack_db.engine.french_deck import RANKS, french_deck
from jackblack_db.engine.rules import RuleSet, rule

DECK = french_deck({rank: (n, n) for n, rank in enumerate(RANKS, 2)}, "52-card deck")
FEWEST_PLAYERS = 2
MOST_PLAYERS = len(DECK)
CARDS_PER_WAR = 4


@dataclass(frozen=True)
class Rules(RuleSet):
    return_order: Literal["shuffled", "in-order"] = rule(
        "shuffled", "How a pot goes under the winner's pile.", key="return"
    )
    max_turns: int = rule(
        100_000, "End a game as a tie after this many turns.", within=(1, MAX_WAR_TURNS)
    )
