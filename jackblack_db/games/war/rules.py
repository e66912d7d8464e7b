"""War's deck and its options. The game itself is played in `loop`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from jackblack_db.core.limits import MAX_WAR_TURNS
from jackblack_db.core.runs import Player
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
    stop_after: int = rule(
        0,
        "Leave each game after this turn, as quitting `war play` does; 0 plays on.",
        within=(0, MAX_WAR_TURNS),
        added=True,
    )

    @property
    def is_stopped(self) -> bool:
        return 0 < self.stop_after < self.max_turns

    def unused(self, players: Sequence[Player]) -> dict[str, str]:
        return {} if self.is_stopped else {"stop_after": "unless it is below --max-turns"}
