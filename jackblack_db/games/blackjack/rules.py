"""Blackjack's rules, and how amounts and bets are written."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS, MAX_CENTS
from jackblack_db.core.runs import Player, setting
from jackblack_db.core.text import counted, money, quoted
from jackblack_db.engine.french_deck import RANKS, french_deck
from jackblack_db.engine.rules import RuleSet, rule

RAMP_STEPS = 16
"""A Hi-Lo bet may have an amount for each true count from 1 to this."""
_AMOUNT = re.compile(r"\$?([0-9]{0,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(?:\.([0-9]{1,2}))?")

TARGET = 21
MOST_PLAYERS = 10
MOST_HANDS = 4
USUAL_CARDS_PER_HAND = 3
DEALER = "Dealer"
DEFAULT_PLAYER = "Player:1000:10:basic"
_VALUES = {rank: (min(n, 10), min(n, 10)) for n, rank in enumerate(RANKS, 2)}
DECK = french_deck(_VALUES | {"A": (1, 11)}, "52-card deck")

_CLASSROOM = {
    "decks": 1,
    "reshuffle": "empty",
    "payout": "any-21",
    "double": "none",
    "split_hands": 1,
}
_CASINO = {"decks": 6, "reshuffle": "cut", "payout": "casino", "double": "any", "split_hands": 4}
_EUROPEAN = _CASINO | {"hole_card": "none", "double": "9-11"}
_ONLY_AT_CASINOS = (
    *("natural_pays", "double", "split_hands", "surrender"),
    *("resplit_aces", "hit_split_aces", "hole_card"),
)
"""The classroom table allows only its own values of these rules."""
_SURRENDERS = {
    "none": "no surrender",
    "late": "late surrender",
    "early": "early surrender",
    "early-10": "early surrender, but none against an ace",
}


class Betting(NamedTuple):
    """A way to bet. The `system` is `martingale`, `hilo`, or "" for a flat bet.

    Only `hilo` has more than one amount, and only it may have 0, to sit out.
    """

    system: str
    amounts: tuple[int, ...]

    def __str__(self) -> str:
        amounts = "-".join(map(money, self.amounts))
        return f"{self.system}-{amounts}" if self.system else amounts


def parse_money(what: str, text: object, least: int = 1) -> int:
    """Return an amount in cents, which is `least` or more. `what` names it in an error.

    >>> parse_money("A bet", "$12.5")
    1250
    >>> parse_money("A bet", "1,000")
    100000
    """
    cents = -1
    if (found := _AMOUNT.fullmatch(str(text).strip())) and any(found.groups()):
        whole, fraction = found.groups(default="")
        cents = int(whole.replace(",", "") + fraction.ljust(2, "0"))
    if not least <= cents <= MAX_CENTS:
        raise InputError(
            f"{what} must be an amount from {money(least)} to {money(MAX_CENTS)} in whole cents, "
            f"not {quoted(str(text))}."
        )
    return cents


def parse_share(option: str, given: object, *, may_be_whole: bool) -> float:
    """Read a share above 0, such as 0.75 or 75%."""
    text = str(given).strip()
    with suppress(ArithmeticError):
        share = Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if share.is_finite() and float(share) > 0 and (share < 1 or (share == 1 and may_be_whole)):
            return float(share)
    limit, example = ("up to", "0.75 or 75%") if may_be_whole else ("below", "0.05 or 5%")
    raise InputError(
        f"{option} is a share above 0 and {limit} 1, such as {example}, not {quoted(text)}."
    )


def parse_betting(what: str, given: object) -> Betting:
    """Read the BET of a player. `what` names it in an error.

    >>> parse_betting("A bet", "hilo-1-2.50")
    Betting(system='hilo', amounts=(100, 250))
    """
    text = str(given).strip().lower()
    if not text[:1].isalpha():
        return Betting("", (parse_money(what, text),))
    system, *amounts = text.replace("hi-lo", "hilo").split("-")
    most_amounts = {"martingale": 1, "hilo": RAMP_STEPS}
    if system not in most_amounts or not 1 <= len(amounts) <= most_amounts[system]:
        raise InputError(
            f"{what} must be an amount, martingale-AMOUNT, or hilo and up to {RAMP_STEPS} amounts "
            f"such as hilo-10-20-40, not {quoted(text)}."
        )
    least = 0 if system == "hilo" else 1
    cents = tuple(parse_money(what, amount, least) for amount in amounts)
    if not any(cents):
        raise InputError(f"{what} is 0 at every count, so the seat would never play.")
    return Betting(system, cents)


def _parse_penetration(given: object) -> float:
    return parse_share("--penetration", given, may_be_whole=True)


def _parse_max_bet(given: object) -> str | None:
    return None if given in (None, "none") else money(parse_money("--max-bet", given))


@dataclass(frozen=True)
class Rules(RuleSet):
    rounds: int = rule(10, "The rounds of each sitting.", within=(1, MAX_BLACKJACK_ROUNDS))
    payout: Literal["any-21", "casino"] = rule(
        "casino", "Whether any 21 pays extra, as at the classroom table, or only a two-card 21."
    )
    reshuffle: Literal["empty", "every-round", "cut"] = rule(
        "cut", "When the cards are shuffled; empty at the classroom table."
    )
    table: Literal["classroom", "casino", "european"] = rule(
        "casino",
        "Hit or stand only, the game that casinos deal, or that game with no hole card and "
        "doubling on 9-11. Other options override it.",
        presets={"classroom": _CLASSROOM, "casino": _CASINO, "european": _EUROPEAN},
    )
    decks: int = rule(
        6, "The decks in the shoe; 1 at the classroom table.", within=(1, 8), added=True
    )
    soft_17: Literal["stand", "hit"] = rule("stand", "What the dealer does on soft 17.", added=True)
    penetration: float = rule(
        0.75,
        "The share of a cut shoe that is dealt before a shuffle.",
        parse=_parse_penetration,
        added=True,
    )
    max_bet: str | None = rule(None, "The table's largest bet.", parse=_parse_max_bet, added=True)
    natural_pays: Literal["3:2", "6:5"] = rule("3:2", "What a two-card 21 wins.", added=True)
    double: Literal["none", "any", "9-11", "10-11"] = rule(
        "any", "The totals that may be doubled; none at the classroom table.", added=True
    )
    das: Literal["yes", "no"] = rule("yes", "Whether a split hand may be doubled.", added=True)
    split_hands: int = rule(
        4,
        "The most hands that a seat may split into; 1 at the classroom table.",
        within=(1, MOST_HANDS),
        added=True,
    )
    surrender: Literal["none", "late", "early", "early-10"] = rule(
        "none",
        "Whether a seat may give up for half its bet. Early is even to a natural; early-10 is "
        "not against an ace.",
        added=True,
    )
    resplit_aces: Literal["no", "yes"] = rule("no", "Whether aces may be split again.", added=True)
    hit_split_aces: Literal["no", "yes"] = rule(
        "no", "Whether a split ace is played like any other split hand.", added=True
    )
    hole_card: Literal["peek", "none"] = rule(
        "peek", "With none, the dealer takes a second card after the seats have played.", added=True
    )
    credit: Literal["no", "yes"] = rule(
        "no", "Whether a bankroll may fall below 0, so that nobody is ruined.", added=True
    )
    below_bets: Literal["lowest", "sit-out"] = rule(
        "lowest",
        "What a plan does below the lowest count in its bets: bet that count's bet, or sit out.",
        added=True,
    )
    rounds_per_hour: int = rule(
        100, "The table's pace, for answers in hours.", within=(1, 1_000), added=True
    )
    count_restarts: bool = rule(
        False, "the count restarted from 0 after a shuffle in mid-round.", added=True, retired=True
    )
    misplays_pairs: bool = rule(False, "a chart misplayed some pairs.", added=True, retired=True)

    def __post_init__(self) -> None:
        if self.is_casino:
            if self.payout != "casino":
                raise InputError(f"--payout {self.payout} needs --table classroom.")
            return
        for declared in self.declared():
            given = getattr(self, declared.name)
            allowed = _CLASSROOM.get(declared.name, declared.default)
            if declared.name in _ONLY_AT_CASINOS and given != allowed:
                raise InputError(f"{declared.option} {given} needs --table casino.")

    def unused(self, players: Sequence[Player]) -> dict[str, str]:
        unused = {} if self.is_casino else {"hole_card": "at the classroom table"}
        if self.split_hands < 3:
            unused["resplit_aces"] = "unless --split-hands is 3 or more"
        if self.split_hands == 1:
            unused["hit_split_aces"] = "unless the table allows splitting"
        if self.reshuffle != "cut":
            unused["penetration"] = "without --reshuffle cut"
        if self.split_hands == 1 or self.double == "none":
            unused["das"] = "unless the table allows both splitting and doubling"
        if self.below_bets == "lowest" or not any(setting(player, "plan") for player in players):
            unused["below_bets"] = "unless a player has a plan with bets"
        return unused

    def shoe(self) -> Deck:
        source = DECK.source if self.decks == 1 else f"{self.decks}-deck shoe"
        return Deck(list(DECK.cards) * self.decks, source)

    @property
    def is_casino(self) -> bool:
        return self.table != "classroom"

    @property
    def peeks(self) -> bool:
        """Whether a dealer's natural ends the round before any hand is played."""
        return self.is_casino and self.hole_card == "peek"

    @property
    def cut_card(self) -> int:
        """How many cards are dealt before a shuffle is due."""
        share = {"empty": 1, "every-round": 0, "cut": self.penetration}[self.reshuffle]
        return int(Decimal(str(share)) * len(DECK) * self.decks)

    @property
    def doubles_after_split(self) -> bool:
        return self.das == "yes" and self.double != "none"

    @property
    def is_plainest_table(self) -> bool:
        """Whether this is the classroom's one deck, with no cut card and no further rule."""
        if self.is_casino or self.decks > 1 or self.reshuffle == "cut":
            return False
        return (
            self.stored().keys() - {"count_restarts", "rounds_per_hour"} == Rules().stored().keys()
        )


def table_text(rules: Rules, *, of_one_bet: bool = False) -> str:
    """Describe the rules in one sentence. One bet from a full shoe does not depend on the cut."""
    shuffled = {
        "empty": "dealt to the last card",
        "every-round": "shuffled every round",
        "cut": f"cut at {rules.penetration * 100:g}%",
    }[rules.reshuffle]
    dealer = "stands on" if rules.soft_17 == "stand" else "hits"
    parts = [
        counted(rules.decks, "deck") + ("" if of_one_bet else f" {shuffled}"),
        f"dealer {dealer} soft 17",
        f"{'any 21' if rules.payout == 'any-21' else 'a natural'} pays {rules.natural_pays}",
    ]
    if rules.is_casino:
        if rules.hole_card == "none":
            parts.append("no hole card")
        doubled = {"none": "no doubling", "any": "double on any two cards"}
        parts.append(doubled.get(rules.double, f"double on {rules.double}"))
        if rules.split_hands == 1:
            parts.append("no splitting")
        else:
            parts.append(f"split to {rules.split_hands} hands")
            if rules.double != "none":
                parts.append(
                    "double after a split" if rules.das == "yes" else "no double after a split"
                )
            if rules.resplit_aces == "yes" and rules.split_hands > 2:
                parts.append("resplit aces")
            if rules.hit_split_aces == "yes":
                parts.append("hit split aces")
        parts.append(_SURRENDERS[rules.surrender])
    elif of_one_bet:
        parts.append("hit or stand only")
    if rules.max_bet and not of_one_bet:
        parts.append(f"bets up to {rules.max_bet}")
    return f"{rules.table.capitalize()} table: {', '.join(parts)}."
