"""Making and checking a setup for Blackjack."""

from collections.abc import Sequence
from typing import Any

from jackblack_db.core.checks import check_table, checked_name
from jackblack_db.core.descriptions import sampling_arguments
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Recipe, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import money, quoted
from jackblack_db.engine.rules import taking
from jackblack_db.games.blackjack import rules
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.seats import is_person, seat_for

DEFAULT_PLAYER = "Player:1000:10:basic"
_USUAL_CARDS_PER_HAND = 3


@taking(Rules)
def blackjack_setup(
    players: Sequence[str | Player] = (DEFAULT_PLAYER,),
    *,
    trials: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Setup:
    """A run of Blackjack, in which each trial is a sitting of `rounds` rounds.

    A player is written `NAME:BANKROLL:BET:STRATEGY`. The dealer is added in the last seat.
    """
    seated = [_parse_player(player) if isinstance(player, str) else player for player in players]
    table, stored = [*seated, Player(rules.DEALER)], Rules.read(options).stored()
    return Setup("blackjack", rules.DECK.copy(), table, stored, seed_or_new(seed), trials)


def check_players(players: Sequence[Player]) -> None:
    if not players or players[-1] != Player(rules.DEALER):
        raise InputError(f"The dealer is missing: the last seat must be Player('{rules.DEALER}').")
    check_table(
        players[:-1], 1, rules.MOST_PLAYERS, "bankroll", "bet", "strategy", "bets", "decisions"
    )
    for player in players[:-1]:
        if player.name == rules.DEALER:
            raise InputError(f"The name {rules.DEALER} is taken by the dealer. Pick another.")
        seat_for(player)


def draws_per_trial(setup: Setup) -> int:
    return Rules.read(setup.rules).rounds * len(setup.players) * _USUAL_CARDS_PER_HAND


def arguments(recipe: Recipe) -> list[str]:
    players, options = recipe.players[:-1], Rules.read(recipe.rules)
    if any(map(is_person, players)):
        return ["blackjack", "play", *options.arguments("rounds"), "--seed", str(recipe.seed)]
    seated = (word for player in players for word in ("--player", player_text(player)))
    return ["blackjack", "simulate", *seated, *options.arguments(), *sampling_arguments(recipe)]


def player_text(player: Player) -> str:
    return "{name}:{bankroll}:{bet}:{strategy}".format(name=player.name, **player.settings or {})


def _parse_player(text: str) -> Player:
    fields = text.rsplit(":", 3)
    if len(fields) != 4:
        raise InputError(
            f"A player is NAME:BANKROLL:BET:STRATEGY, such as {DEFAULT_PLAYER}, not {quoted(text)}."
        )
    name, bankroll, bet, strategy = fields
    name = checked_name(name)
    settings = {
        "bankroll": money(parse_money(f"The bankroll of {name}", bankroll)),
        "bet": money(parse_money(f"The bet of {name}", bet)),
        "strategy": strategy.strip().lower(),
    }
    return Player(name, settings=settings)
