"""Seats that play from a player's stored settings."""

from collections.abc import Mapping
from typing import Any

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player
from jackblack_db.games.blackjack.money import parse_bet, parse_money
from jackblack_db.games.blackjack.rules import HIT, STAND, BlackjackView, strategy_named
from jackblack_db.games.blackjack.sitting import Seat

PERSON = "person"
ACTIONS = {"h": HIT, "s": STAND}


class StrategySeat:
    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.bankroll = parse_money("A bankroll", settings.get("bankroll"))
        self._usual_bet = parse_bet(settings.get("bet"), self.bankroll)
        self.decide = strategy_named(settings.get("strategy"))

    def bet(self) -> int:
        return min(self._usual_bet, self.bankroll)


class ReplayedSeat:
    """Repeats the `bets` and `decisions` that a person made, an entry of each a round."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.bankroll = parse_money("A bankroll", settings.get("bankroll"))
        bets, decisions = settings.get("bets"), settings.get("decisions")
        if not isinstance(bets, list) or not isinstance(decisions, list):
            raise InputError("Only `blackjack play` can seat a person.")
        self._rounds = zip(bets, decisions, strict=False)
        self._decisions = iter("")

    def bet(self) -> int:
        bet, decisions = next(self._rounds, ("none left", ""))
        self._decisions = iter(str(decisions))
        return parse_bet(bet, self.bankroll)

    def decide(self, view: BlackjackView) -> str:
        if (decision := next(self._decisions, "")) not in ACTIONS:
            raise InputError("A stored decision to hit or stand is missing.")
        return ACTIONS[decision]


def is_person(player: Player) -> bool:
    return (player.settings or {}).get("strategy") == PERSON


def seat_for(player: Player) -> Seat:
    try:
        return (ReplayedSeat if is_person(player) else StrategySeat)(player.settings or {})
    except InputError as error:
        raise InputError(f"Player {player.name}: {error}") from None
