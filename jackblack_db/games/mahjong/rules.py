"""Mahjong's options, its wall, and the sizes of its hands.

A kind is a tile's index, from 0 to 41.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.checks import check_table
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, setting
from jackblack_db.core.shuffle import Stream, seed_or_new
from jackblack_db.engine.policies import check_strategy, unused_policy
from jackblack_db.engine.rules import RuleSet, rule
from jackblack_db.engine.user_code import SETTINGS
from jackblack_db.games.mahjong.tiles import CODES, GROUPS, NAMES, compact, copies_of, count_tiles

HAND_SIZES = (14, 13, 13, 13)
SEATS = len(HAND_SIZES)
COPIES, MELD_SIZE = 4, 3
KIND_NAMES = tuple(NAMES.values())
FLOWERS = GROUPS["flower"]
PLAYING_KINDS = len(CODES) - len(FLOWERS)
"""The kinds that a hand is made of. They come before the flowers in `CODES`."""

_GROUP_OF = {code: group for group, codes in GROUPS.items() for code in codes}
WALL = tuple(
    code for codes in GROUPS.values() for _ in range(copies_of(codes[0])) for code in codes
)
DECK = Deck([Card(_GROUP_OF[code], NAMES[code], code, code) for code in WALL], "144-tile wall")

SEAT_NAMES = ("East", "South", "West", "North")


@dataclass(frozen=True)
class Rules(RuleSet):
    play_out: Literal["no", "yes"] = rule(
        "no",
        "Whether to play each deal until someone wins or the wall ends.",
        presets={"yes": {"policy": "efficient"}},
        added=True,
    )
    policy: Literal["efficient", "random"] = rule(
        "efficient", "How players without a strategy choose.", added=True
    )

    def unused(self, players: Sequence[Player]) -> dict[str, str]:
        if self.play_out == "no":
            return {"policy": "without --play-out yes"}
        return unused_policy(players)


def check_players(players: Sequence[Player], rules: Rules) -> None:
    check_table(players, SEATS, SEATS, *SETTINGS)
    for player in players:
        if setting(player, "strategy") is not None and rules.play_out == "no":
            raise InputError(
                f"{player.name} has a strategy, but nobody plays without --play-out yes. Add that "
                'option, or in Python the rule play_out="yes".'
            )
        check_strategy(player, ("efficient", "random"))


def strategy_text(player: Player, rules: Mapping[str, Any]) -> str:
    """Return the name of the player's strategy, or else the table's policy."""
    return str(setting(player, "strategy") or Rules.read(rules).policy)


def kinds_in(counts: Iterable[int]) -> list[int]:
    """Return the kind of each tile, given how many there are of each kind."""
    return [kind for kind, count in enumerate(counts) if count for _ in range(count)]


def written(kinds: Iterable[int]) -> str:
    return compact(map(KIND_NAMES.__getitem__, kinds))


def shuffle_tiles(codes: Iterable[int] | None = None, seed: int | None = None) -> list[int]:
    """Shuffle tile codes, or else a fresh wall as a run with this seed does in its first trial."""
    tiles = list(WALL if codes is None else codes)
    count_tiles(tiles)
    return Stream(seed_or_new(seed), trial_no=1).shuffled(tiles)
