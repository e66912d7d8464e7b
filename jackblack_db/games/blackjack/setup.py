"""Making and checking a setup for Blackjack."""

from collections.abc import Sequence
from typing import get_args

from jackblack_db.core.checks import check_deck, check_table, check_traits, checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS, check_range, check_stored_draws
from jackblack_db.core.runs import Player, Run, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import check_choice, money, quoted
from jackblack_db.games.blackjack import rules
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import Payout, Reshuffle
from jackblack_db.games.blackjack.seats import seat_for

DEFAULT_PLAYER = "Player:1000:10:basic"
DEFAULT_ROUNDS = 10
_CARDS_IN_A_USUAL_HAND = 3


def blackjack_setup(
    players: Sequence[str | Player] = (DEFAULT_PLAYER,),
    *,
    rounds: int = DEFAULT_ROUNDS,
    trials: int = 1,
    seed: int | None = None,
    payout: Payout = "any-21",
    reshuffle: Reshuffle = "empty",
) -> Setup:
    """A run of Blackjack, in which each trial is a sitting of `rounds` rounds.

    A player is written `NAME:BANKROLL:BET:STRATEGY`. The dealer is added in the last seat.
    """
    seated = [_parse_player(player) if isinstance(player, str) else player for player in players]
    options = {"rounds": rounds, "payout": payout, "reshuffle": reshuffle}
    table = [*seated, Player(rules.DEALER)]
    return Setup("blackjack", rules.DECK.copy(), table, options, seed_or_new(seed), trials)


def check_setup(setup: Setup) -> None:
    check_deck(setup, rules.DECK)
    check_seating(setup)
    hands = setup.trials * setup.rules["rounds"] * len(setup.players)
    check_stored_draws(hands * _CARDS_IN_A_USUAL_HAND)


def check_seating(setup: Setup | Run) -> None:
    players = setup.players[:-1]
    check_table(players, 1, rules.MOST_PLAYERS)
    for player in players:
        if player.name == rules.DEALER:
            raise InputError(f"The name {rules.DEALER} is taken by the dealer. Pick another.")
        check_traits(player, "bankroll", "bet", "strategy", "bets", "decisions")
        seat_for(player)
    check_choice("--payout", setup.rules.get("payout"), get_args(Payout))
    check_choice("--reshuffle", setup.rules.get("reshuffle"), get_args(Reshuffle))
    check_range("--rounds", setup.rules.get("rounds"), 1, MAX_BLACKJACK_ROUNDS)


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
