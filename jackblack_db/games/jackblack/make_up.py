"""What a deck is made of."""

from statistics import fmean

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.runs import Record
from jackblack_db.games.jackblack.rules import KINDS


def deck_make_up(deck: Deck) -> list[Record]:
    """A row for each kind of card that the deck holds, and one for them all."""
    groups = {kind: [card for card in deck.cards if card.kind == kind] for kind in KINDS}
    groups["all"] = list(deck.cards)
    return [_described(kind, cards) for kind, cards in groups.items() if cards]


def _described(kind: str, cards: list[Card]) -> Record:
    lows = [card.min_value or 0 for card in cards]
    highs = [card.max_value or 0 for card in cards]
    return {
        "kind": kind,
        "cards": len(cards),
        "different": len(set(cards)),
        "lowest": min(lows),
        "highest": max(highs),
        "mean_low": round(fmean(lows), 3),
        "mean_high": round(fmean(highs), 3),
    }
