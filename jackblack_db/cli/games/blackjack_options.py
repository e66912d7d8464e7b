"""The rule options that Blackjack's commands share."""

from dataclasses import replace
from typing import Annotated

import jackblack_db as api
from jackblack_db.cli.signatures import RuleOptions
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.runs import Record, Setup
from jackblack_db.engine.rules import warn_of_unused_rules
from jackblack_db.games.blackjack.rules import Rules

RulesButRounds = Annotated[Record, RuleOptions(Rules, ("rounds", "credit", "below_bets"))]
AdviceRules = Annotated[Record, RuleOptions(Rules, ("rounds", "credit", "below_bets"))]
SESSION_OPTIONS = ("--penetration", "--reshuffle", "--max-bet")


def one_bet_setup(strategy: str, rules: Record) -> Setup:
    """Seat one player for an exact answer, and warn of options that only a session could use."""
    warn_of_unused(SESSION_OPTIONS, "here: this is for one bet from a full shoe")
    return api.blackjack_setup([("Player", 1, 1, strategy)], seed=0, **rules)


def checked_one_bet_setup(strategy: str, rules: Record) -> Setup:
    """Like `one_bet_setup`, but it also warns of any rule that the other rules make idle."""
    setup = one_bet_setup(strategy, rules)
    from_a_full_shoe = replace(Rules.read(rules), reshuffle="every-round")
    warn_of_unused_rules([(from_a_full_shoe, setup.players)], but=SESSION_OPTIONS)
    return setup
