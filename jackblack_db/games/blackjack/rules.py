"""The options of a Blackjack table, and its cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS
from jackblack_db.core.runs import Player
from jackblack_db.core.text import counted, money, quoted
from jackblack_db.engine.french_deck import RANKS, french_deck
from jackblack_db.engine.rules import RuleSet, rule
from jackblack_db.games.blackjack.money import parse_money

TARGET = 21
MOST_PLAYERS = 10
MOST_HANDS = 4
USUAL_CARDS_PER_HAND = 3
DEALER = "Dealer"
DEFAULT_PLAYER = "Player:1000:10:basic"
_VALUES = {rank: (min(n, 10), min(n, 10)) for n, rank in enumerate(RANKS, 2)}
DECK = french_deck(_VALUES | {"A": (1, 11)}, "52-card deck")

_CASINO = {"decks": 6, "reshuffle": "cut", "payout": "casino", "double": "any", "split_hands": 4}
# Each table allows only one value of these rules.
_FIXED: dict[str, dict[str, object]] = {
    "classroom": {"natural_pays": "3:2", "double": "none", "split_hands": 1, "surrender": "none"},
    "casino": {"payout": "casino"},
}


def _parse_penetration(given: object) -> float:
    text = str(given).strip()
    with suppress(ArithmeticError):
        share = Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if 0 < share <= 1:
            return float(share)
    raise InputError(
        f"--penetration is a share above 0 and up to 1, such as 0.75 or 75%, not {quoted(text)}."
    )


def _parse_max_bet(given: object) -> str | None:
    return None if given in (None, "none") else money(parse_money("--max-bet", given))


@dataclass(frozen=True)
class Rules(RuleSet):
    rounds: int = rule(10, "The rounds of each sitting.", within=(1, MAX_BLACKJACK_ROUNDS))
    payout: Literal["any-21", "casino"] = rule(
        "any-21", "Whether any 21 pays extra, or only a two-card 21, as at the casino table."
    )
    reshuffle: Literal["empty", "every-round", "cut"] = rule(
        "empty", "When the cards are shuffled; cut at the casino table."
    )
    table: Literal["classroom", "casino"] = rule(
        "classroom",
        "Hit or stand only, or the game that casinos deal. Other options override it.",
        presets={"casino": _CASINO},
        added=True,
    )
    decks: int = rule(1, "The decks in the shoe; 6 at the casino table.", within=(1, 8), added=True)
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
        "none", "The totals that may be doubled; any at the casino table.", added=True
    )
    das: Literal["yes", "no"] = rule("yes", "Whether a split hand may be doubled.", added=True)
    split_hands: int = rule(
        1,
        "The most hands that a seat may split into; 4 at the casino table.",
        within=(1, MOST_HANDS),
        added=True,
    )
    surrender: Literal["none", "late"] = rule(
        "none", "Whether a seat may give up for half its bet.", added=True
    )
    as_in: Literal["latest", "0.2.0"] = rule(
        "latest",
        "To repeat an old run: with 0.2.0, its faults in the count and the basic chart.",
        added=True,
    )

    def __post_init__(self) -> None:
        options = {declared.name: declared.option for declared in self.declared()}
        for name, only in _FIXED[self.table].items():
            if (given := getattr(self, name)) != only:
                [other] = _FIXED.keys() - {self.table}
                raise InputError(f"{options[name]} {given} needs --table {other}.")

    def unused(self, players: Sequence[Player]) -> dict[str, str]:
        unused = {}
        if self.reshuffle != "cut":
            unused["penetration"] = "without --reshuffle cut"
        if self.split_hands == 1 or self.double == "none":
            unused["das"] = "unless the table allows both splitting and doubling"
        # "latest" is listed too, so that a sweep over both values can find that neither matters.
        if self.as_in == "latest" or not self._plays_differently_in_0_2(players):
            unused["as_in"] = "at a table where none of that release's faults can show"
        return unused

    def _plays_differently_in_0_2(self, players: Sequence[Player]) -> bool:
        # This import is here because `cautions` imports this module.
        from jackblack_db.games.blackjack.cautions import can_show_faults_of_0_2

        return can_show_faults_of_0_2(self, players[:-1])

    def shoe(self) -> Deck:
        source = DECK.source if self.decks == 1 else f"{self.decks}-deck shoe"
        return Deck(list(DECK.cards) * self.decks, source)

    @property
    def cut_card(self) -> int:
        """How many cards are dealt before a shuffle is due."""
        share = {"empty": 1, "every-round": 0, "cut": self.penetration}[self.reshuffle]
        return int(Decimal(str(share)) * len(DECK) * self.decks)

    @property
    def doubles_after_split(self) -> bool:
        return self.das == "yes" and self.double != "none"

    @property
    def existed_in_first_release(self) -> bool:
        """Whether release 0.1.0 could play them. Such a run keeps that release's rows and text."""
        stored = self.stored().keys() - {"as_in"}
        return stored == Rules().stored().keys() and self.reshuffle != "cut"


def table_text(rules: Rules) -> str:
    """Describe the rules in one sentence."""
    shuffled = {
        "empty": "dealt to the last card",
        "every-round": "shuffled every round",
        "cut": f"cut at {rules.penetration * 100:g}%",
    }[rules.reshuffle]
    dealer = "stands on" if rules.soft_17 == "stand" else "hits"
    parts = [
        f"{counted(rules.decks, 'deck')} {shuffled}",
        f"dealer {dealer} soft 17",
        f"{'any 21' if rules.payout == 'any-21' else 'a natural'} pays {rules.natural_pays}",
    ]
    if rules.table == "casino":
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
        parts.append("late surrender" if rules.surrender == "late" else "no surrender")
    if rules.max_bet:
        parts.append(f"bets up to {rules.max_bet}")
    return f"{rules.table.capitalize()} table: {', '.join(parts)}."
