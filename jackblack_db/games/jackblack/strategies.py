"""JackBlack's strategies: the built-in ones by name, and what a user's own is told."""

import re
from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.runs import Player, Setup, has_own_strategy, has_source, setting
from jackblack_db.core.text import is_whole_number, quoted, whole_number
from jackblack_db.engine.user_code import is_own
from jackblack_db.games.jackblack.chart import ALWAYS, NEVER, Chart, is_chart_file, stored_chart
from jackblack_db.games.jackblack.rules import USUAL_TARGET, Rules

HIT, STAND = "hit", "stand"
BEST_GUESS = "best-guess"
"""It takes every later seat to play `best`, so it can sit before any strategy."""
_NAMED = re.compile("best(?:-guess)?|chase(?:-(?P<max_hit>[0-9]{1,9}))?")


class JackBlackView(NamedTuple):
    """What a JackBlack strategy is told. Later seats' cards are hidden.

    `lowest` is the total with every symbol low. `to_beat` is the best total standing in the
    `earlier` seats' hands, or 0. `seen` is the cards of this trial's earlier rounds.
    `round_no` counts from the start of the trial, and `run_round_no` as the tables do, or is None
    in a sweep. A total above `target` is bust.
    """

    cards: tuple[Card, ...]
    total: int
    lowest: int
    to_beat: int
    seat: int
    seats: int
    earlier: tuple[tuple[Card, ...], ...]
    seen: Sequence[Card]
    trial_no: int
    round_no: int
    random: Random
    legal: tuple[str, ...] = (HIT, STAND)
    target: int = USUAL_TARGET
    run_round_no: int | None = None


class SeatStrategy(NamedTuple):
    """How a seat plays. All but a max hit and `chase` are asked on every total below the target."""

    kind: Literal["max-hit", "chase", "best", "chart", "own"]
    max_hit: int
    guesses: bool = False
    chart: Chart = ()

    @property
    def goes_by_total(self) -> bool:
        """Whether `hit_limit` says all that there is to its play."""
        return self.kind in ("max-hit", "chase")

    def expects(self, later: "LineUp") -> "LineUp":
        """Return how `best` expects the later seats to play. Unless it guesses, it is right."""
        return (self._replace(guesses=False),) * len(later) if self.guesses else later

    def hit_limit(self, to_beat: int, target: int) -> int:
        """Return the highest total on which the seat may hit. Only `chase` goes by `to_beat`."""
        if self.kind == "chase":
            return max(self.max_hit, min(to_beat, target - 1))
        return self.max_hit

    def cell_limit(self, total: int, to_beat: int, target: int) -> int:
        """Return the cell of its chart. This is not for `best` or a user's Python strategy."""
        if self.chart:
            return self.chart[total][to_beat]
        return ALWAYS if total <= self.hit_limit(to_beat, target) else NEVER


LineUp = tuple[SeatStrategy, ...]
"""The strategies at a table, in seat order."""


class UnstoredRound(BaseException):
    """A replay has reached a dropped round, whose decisions were never stored.

    It is not an `Exception`, so that it is not reported as a fault in a user's strategy.
    """


def is_built_in(text: str) -> bool:
    return is_whole_number(text) or _NAMED.fullmatch(text.lower()) is not None


def built_in_player(name: str, text: str, target: int) -> Player:
    """Make a player from the text of a built-in strategy, such as `25` or `chase-20`."""
    if is_own(text):
        raise InputError(
            f"Code never runs from a players file. Use --player {name}={quoted(text)}."
        )
    if is_chart_file(text):
        raise InputError(f"A players file cannot name a chart. Use --player {name}={quoted(text)}.")
    # Anything like a number, such as -3 or .5, is meant as a max hit and gets that message.
    if re.match(r"[-+]?\.?[0-9]", text) or text.isdigit():
        return Player(name, whole_number("A max hit", text, 1, target - 1))
    player = Player(name, settings={"strategy": text.lower()})
    # This refuses an unknown name.
    seat_strategy(player, target)
    return player


def seat_strategy(player: Player, target: int) -> SeatStrategy:
    """Return how the player plays, or raise `InputError` if their settings are not valid."""
    if not player.settings:
        return SeatStrategy("max-hit", _checked_max_hit(player, player.max_hit, target))
    if player.max_hit is not None:
        raise InputError(f"Player {player.name} has both a max hit and a strategy.")
    if has_own_strategy(player):
        return SeatStrategy("own", target - 1)
    strategy = str(setting(player, "strategy"))
    if has_source(player):
        chart = stored_chart(str(setting(player, "source")))
        if len(chart) != target:
            raise InputError(
                f"The chart {strategy} is for a target of {len(chart)}, and not {target}."
            )
        return SeatStrategy("chart", target - 1, chart=chart)
    named = _NAMED.fullmatch(strategy)
    if not named:
        raise InputError(
            "A strategy is a max hit, chase, chase-N, best, a .csv chart or a .py file, "
            f"not {quoted(strategy)}."
        )
    if strategy in ("best", BEST_GUESS):
        return SeatStrategy("best", target - 1, guesses=strategy == BEST_GUESS)
    return SeatStrategy("chase", _checked_max_hit(player, int(named["max_hit"] or 1), target))


def line_up_of(setup: Setup) -> LineUp:
    target = Rules.read(setup.rules).target
    return tuple(seat_strategy(player, target) for player in setup.players)


def strategy_text(player: Player) -> str:
    """Return the player's strategy as it is written after `--player NAME=`."""
    return str(player.max_hit or setting(player, "strategy"))


def _checked_max_hit(player: Player, max_hit: int | None, target: int) -> int:
    return check_range(f"The max hit of {player.name}", max_hit, 1, target - 1)
