"""Making a random deck, and saying what one is made of."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypedDict

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.limits import MAX_CARDS, check_range
from jackblack_db.core.shuffle import Stream, seed_or_new
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.rules import KINDS, high_value, low_value

_SYMBOLS = "!#$%&*+<=>?@^~"
_HIGHEST_LOW = 10
_WIDEST_GAP = 10


class KindSummary(TypedDict):
    """How many cards of one kind a deck holds, and their range and mean values."""

    kind: str
    cards: int
    different: int
    lowest: int
    highest: int
    mean_low: float
    mean_high: float


def new_deck(size: int = 300, mix: Sequence[int] = (2, 1, 1), seed: int | None = None) -> Deck:
    """A random deck whose numbers, words and symbols are in the proportions `mix`."""
    check_range("The deck's size", size, 1, MAX_CARDS)
    if len(mix) != len(KINDS) or min(mix) < 0 or not any(mix):
        raise InputError("The mix is three shares (numbers, words, symbols), not all of them 0.")
    seed = seed_or_new(seed)
    stream = Stream(seed, trial_no=1)
    cards: list[Card] = []
    # Rounding the running total, and not each share, makes the counts add up to the size.
    share_so_far = 0
    for share, choices in zip(mix, (_numbers, shipped_words, _symbols), strict=True):
        share_so_far += share
        cards += _choose(choices, size * share_so_far // sum(mix) - len(cards), stream)
    return Deck(stream.shuffled(cards), f"deck new --seed {seed}")


def _choose(make_choices: Callable[[], list[Card]], count: int, stream: Stream) -> list[Card]:
    choices = make_choices()
    return [choices[stream.below(len(choices))] for _ in range(count)]


def _numbers() -> list[Card]:
    return [rules.number_card(number) for number in range(1, rules.HIGHEST_NUMBER + 1)]


def shipped_words() -> list[Card]:
    words = (shipped_folder("data") / "words.txt").read_text(encoding="utf-8").split()
    return [rules.word_card(word) for word in words]


def _symbols() -> list[Card]:
    return [
        rules.symbol_card(symbol, low, low + gap)
        for symbol in _SYMBOLS
        for low in range(1, _HIGHEST_LOW + 1)
        for gap in range(1, _WIDEST_GAP + 1)
    ]


def deck_make_up(deck: Deck) -> list[KindSummary]:
    """A row for each kind of card that the deck holds, and one for them all."""
    groups = {kind: [card for card in deck.cards if card.kind == kind] for kind in KINDS}
    groups["all"] = list(deck.cards)
    return [_summarise(kind, cards) for kind, cards in groups.items() if cards]


def _summarise(kind: str, cards: list[Card]) -> KindSummary:
    lows = [low_value(card) for card in cards]
    highs = [high_value(card) for card in cards]
    return {
        "kind": kind,
        "cards": len(cards),
        "different": len(set(cards)),
        "lowest": min(lows),
        "highest": max(highs),
        "mean_low": round(fmean(lows), 3),
        "mean_high": round(fmean(highs), 3),
    }
