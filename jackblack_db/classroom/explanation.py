"""Explaining a hand card by card, and reading one that a person has typed or pasted."""

import re
from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from jackblack_db.classroom import scoring
from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.runs import Player
from jackblack_db.core.text import normalised, quoted, refuse_controls
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.games.jackblack.files import looks_like_card, parse_card
from jackblack_db.games.jackblack.rules import Rules

# A comma or a semicolon that opens a card, and has values after it, is a symbol.
_ITEM = re.compile(r"\s*(S [,;] \d+ \d+|[,;]\s*\(?\s*\d+\s*/[^,;]*|[^,;]*)[,;]?")
_SYMBOL = re.compile(r"(.*?)\s*\(?\s*(\d+)\s*/\s*(\d+)(?:\s*[-–—]+>\s*\d+)?\s*\)?")
_WORD = re.compile(r"([^\W\d]+)(?:\s*\(\d+\))?")
_LONGEST_ITEM = 200
_UNNAMED_SYMBOL = "?"


class CardStep(TypedDict):
    """The hand after one more card. `values` is what each card so far now counts."""

    card: str
    values: list[int]
    total: int
    possible_totals: list[int]
    decision: Literal["hit", "stand", "bust"] | None
    reasons: list[str]


class ExplainedHand(TypedDict):
    """A hand's total, and a step for each card."""

    total: int
    busted: bool
    steps: list[CardStep]


@with_rule_keywords(Rules)
def explain_hand(cards: str, **options: Any) -> ExplainedHand:
    """Score JackBlack cards typed between commas, such as "3, apples, # 6/16"."""
    rules, hand = Rules.read(options), _parse_hand(cards)
    # Each card counts at least 1, and nobody hits on the target.
    check_range("The number of cards in the hand", len(hand), 1, rules.target)
    return explain_cards(hand, rules)


def explain_cards(cards: Sequence[Card], rules: Rules) -> ExplainedHand:
    steps = [_step(cards[:size], rules) for size in range(1, len(cards) + 1)]
    return ExplainedHand(
        total=steps[-1]["total"], busted=steps[-1]["total"] > rules.target, steps=steps
    )


def add_decisions(hand: ExplainedHand, player: Player, to_beat: int, target: int) -> None:
    """Add what the player did after each card, and why. Every card but the last led to a hit."""
    for number, step in enumerate(hand["steps"], 1):
        hits = number < len(hand["steps"])
        if hits:
            step["decision"] = "hit"
        else:
            step["decision"] = "bust" if hand["busted"] else "stand"
        step["reasons"].append(
            scoring.why_decision(player, step["total"], to_beat, target, hits=hits)
        )


def _step(cards: Sequence[Card], rules: Rules) -> CardStep:
    """Explain what the last of these cards did to the hand."""
    values, totals = scoring.values_of(cards, rules), scoring.possible_totals(cards, rules)
    reasons = [scoring.why_word(cards[-1])] if cards[-1].kind == "word" else []
    if len(totals) > 1:
        reasons.append(scoring.why_total(cards, rules))
    values_before = scoring.values_of(cards[:-1], rules)
    for card, before, now in zip(cards, values_before, values, strict=False):
        if before != now:
            turn = "low" if now < before else "high"
            reasons.append(f"So {card.face} turns {turn}, from {before} to {now}.")
    return CardStep(
        card=scoring.card_name(cards[-1]),
        values=list(values),
        total=sum(values),
        possible_totals=totals,
        decision=None,
        reasons=reasons,
    )


def _parse_hand(text: str) -> list[Card]:
    """Read cards between commas, written as in a report, as in a deck file, or more briefly.

    >>> [card.face for card in _parse_hand("3, apples, j 7/17, , 1/2, # (6/9 --> 9), N 5.")]
    ['3', 'apples', 'j', ',', '#', '5']
    """
    text = " ".join(normalised(text).split()).removesuffix(".")
    refuse_controls("The hand", text)
    items = [item.strip() for item in _ITEM.findall(text) if item.strip()]
    return list(map(_parse_typed_card, items))


def _parse_typed_card(item: str) -> Card:
    try:
        return parse_card(_deck_file_fields(item))
    except InputError as error:
        raise InputError(f"Cannot read the card {quoted(item)}. {error}") from None


def _deck_file_fields(item: str) -> list[str]:
    """Return the fields that a deck file would have for this card."""
    if len(item) <= _LONGEST_ITEM:
        if symbol := _SYMBOL.fullmatch(item):
            return ["S", symbol[1] or _UNNAMED_SYMBOL, symbol[2], symbol[3]]
        if word := _WORD.fullmatch(item):
            return ["W", word[1]]
        if re.fullmatch(r"-?[\d.]+", item):
            return ["N", item]
        if looks_like_card(item.split()):
            return item.split()
    raise InputError("Write the cards between commas, such as '3, apples, # 6/16'.")
