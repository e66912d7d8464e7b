"""War's deck, options and setup. The game itself is played in `loop`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from jackblack_db.core.checks import check_table, checked_name
from jackblack_db.core.limits import MAX_WAR_TURNS, check_range
from jackblack_db.core.runs import Player, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.engine.french_deck import RANKS, french_deck
from jackblack_db.engine.rules import RuleSet, rule, with_rule_keywords

DECK = french_deck({rank: (n, n) for n, rank in enumerate(RANKS, 2)}, "52-card deck")
FEWEST_PLAYERS = 2
MOST_PLAYERS = len(DECK)
CARDS_PER_WAR = 4

_USUAL_TURNS_PER_GAME = 500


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


@with_rule_keywords(Rules)
def war_setup(
    players: int | Sequence[str] = 2, *, trials: int = 1, seed: int | None = None, **options: Any
) -> Setup:
    """A run of War, in which each trial is a whole game. `players` is a count, or their names."""
    names = numbered_names(players) if isinstance(players, int) else map(checked_name, players)
    seated = list(map(Player, names))
    rules = Rules.read(options)
    check_players(seated, rules)
    return Setup("war", DECK.copy(), seated, rules.stored(), seed_or_new(seed), trials)


def numbered_names(count: int) -> list[str]:
    """Return Player1, Player2 and so on, or refuse a number that cannot play."""
    check_range("The number of players", count, FEWEST_PLAYERS, MOST_PLAYERS)
    return [player.name for player in numbered_players(count)]


def check_players(players: Sequence[Player], _rules: Rules) -> None:
    check_table(players, FEWEST_PLAYERS, MOST_PLAYERS)


def draws_per_trial(setup: Setup) -> int:
    return min(Rules.read(setup.rules).max_turns, _USUAL_TURNS_PER_GAME) * len(setup.players)
