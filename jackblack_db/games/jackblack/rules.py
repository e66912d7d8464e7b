"""JackBlack's constants, cards and rule editions."""

from dataclasses import dataclass
from typing import Literal

from jackblack_db.core.cards import Card
from jackblack_db.engine.rules import RuleSet, rule

USUAL_TARGET = 31
# The loop keeps a hand's sums as the bits of one 64-bit number, which sets the upper end.
LOWEST_TARGET, HIGHEST_TARGET = 11, 60
HIGHEST_NUMBER = 15
HIGHEST_SYMBOL_VALUE = 999
WORD_WRAP = 16
FEWEST_PLAYERS = 2
MOST_PLAYERS = 10
KINDS = ("number", "word", "symbol")

Symbols = Literal["mixed", "uniform"]


@dataclass(frozen=True)
class Rules(RuleSet):
    symbols: Symbols = rule("mixed", "Whether each symbol is low or high by itself, or all alike.")
    last_round: Literal["finish", "drop"] = rule(
        "finish", "What becomes of a round that outlasts the deck."
    )
    edition: Literal["standard", "course"] = rule(
        "standard",
        "standard is the handout's rules. course copies one reference program, and is short for "
        "--symbols uniform --last-round drop.",
        presets={"course": {"symbols": "uniform", "last_round": "drop"}},
        is_shorthand=True,
    )
    target: int = rule(
        USUAL_TARGET,
        f"The highest total that is not bust, from {LOWEST_TARGET} to {HIGHEST_TARGET}.",
        within=(LOWEST_TARGET, HIGHEST_TARGET),
        added=True,
    )


def word_score(word: str) -> int:
    """Score two points for each vowel, and one for any other letter."""
    # For a deck of millions of words, deleting the vowels is the quickest way to count the rest.
    consonants = len(word.encode().translate(None, delete=b"aeiou"))
    return 2 * len(word) - consonants


def word_value(word: str) -> int:
    """Return what a word counts in a hand: its score mod 16, plus 1.

    >>> word_value("apples"), word_value("bureaucracies")
    (9, 5)
    """
    return word_score(word) % WORD_WRAP + 1


def low_value(card: Card) -> int:
    return card.min_value or 0


def high_value(card: Card) -> int:
    return card.max_value or 0


def number_card(number: int) -> Card:
    return Card("number", str(number), number, number)


def word_card(word: str) -> Card:
    value = word_value(word)
    return Card("word", word, value, value)


def symbol_card(symbol: str, low: int, high: int) -> Card:
    return Card("symbol", symbol, low, high)
