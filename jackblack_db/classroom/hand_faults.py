"""Finding the first thing wrong with a hand that a program printed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.line_shapes import ShownHand, read_hand
from jackblack_db.classroom.playthrough import PlayedHand, Playthrough, ProgramBehaviour
from jackblack_db.classroom.submission import reads_as
from jackblack_db.core.text import quoted
from jackblack_db.games.jackblack.rules import high_value, low_value

Cause = Literal[
    "start-up",
    "card",
    "word-value",
    "symbol-value",
    "total",
    "hit-or-stand",
    "result",
    "last-round",
    "tally",
    "analysis",
    "format",
]


class Fault(NamedTuple):
    """What kind of mistake a line shows, and why the report's line is right."""

    cause: Cause
    reason: str


class Evidence(NamedTuple):
    """What the rest of the file shows, for when one line alone cannot settle the cause.

    `behaviour` has the slips that fit the file best, and `lines` starts with the line that differs.
    """

    behaviour: ProgramBehaviour
    lines: Sequence[str]


def hand_fault(
    playthrough: Playthrough, hand: PlayedHand, shown: ShownHand, evidence: Evidence
) -> Fault | None:
    """Return the earliest mistake in a printed hand, since that one led to any others."""
    return (
        _wrong_card(playthrough, hand, shown)
        or _wrong_symbols(playthrough, hand, shown, evidence)
        or wrong_total(shown, playthrough.rules.target)
        or _wrong_size(playthrough, hand, shown)
    )


def _wrong_card(playthrough: Playthrough, hand: PlayedHand, shown: ShownHand) -> Fault | None:
    for index, (card, theirs) in enumerate(zip(hand.cards, shown.cards, strict=False)):
        same_face = card.kind == theirs.kind and reads_as(theirs.face, card.face)
        same_values = (low_value(card), high_value(card)) == (theirs.min_value, theirs.max_value)
        if same_face and same_values:
            continue
        if same_face and card.kind == "word":
            return Fault("word-value", scoring.why_word(card))
        place = hand.places[index]
        when = f"hit {index}" if index else "first card"
        reason = (
            f"{hand.player.name}'s {when} is {quoted(scoring.card_name(card))}, "
            f"not {quoted(scoring.card_name(theirs))}. {where_in_deck(playthrough, place)}"
        )
        if place >= playthrough.deck_size:
            return Fault("last-round", reason)
        return Fault("card", f"{reason} Each player is dealt one card before anyone hits.")
    return None


def where_in_deck(playthrough: Playthrough, place: int) -> str:
    where = (
        f"It is card {place % playthrough.deck_size + 1:,} of {playthrough.deck_size:,}, "
        "counting up from the deck file's last line."
    )
    if place >= playthrough.deck_size:
        return f"The deck has run out, and starts again in the same order. {where}"
    return where


def _wrong_symbols(
    playthrough: Playthrough, hand: PlayedHand, shown: ShownHand, evidence: Evidence
) -> Fault | None:
    rules = playthrough.rules
    shared = hand.cards[: len(shown.cards)]
    if all(card.kind != "symbol" for card in shared):
        return None
    right = playthrough.correct.values_of(shared)
    if len(shown.cards) <= len(shared):
        is_wrong = shown.values != right
    else:
        # The line shows the values after its extra cards, and not those that led to the extra
        # hit. So go by the slips that fit the file, or by how it values its other hands.
        slips_change_total = sum(evidence.behaviour.values_of(shared)) != sum(right)
        is_shown_lower = sum(shown.values[: len(shared)]) < sum(right)
        is_wrong = slips_change_total or (
            is_shown_lower and _misvalues_symbols(playthrough, evidence)
        )
    if not is_wrong:
        return None
    reason = (
        f"Symbols are valued afresh after every card. With "
        f"{scoring.listed(map(scoring.card_name, shared))}: {scoring.why_total(shared, rules)}"
    )
    if len(shown.cards) != len(hand.cards):
        hits = len(shared) < len(hand.cards)
        why = scoring.why_decision(hand.player, sum(right), hand.to_beat, rules.target, hits=hits)
        reason += f" {why}"
    return Fault("symbol-value", reason)


def _misvalues_symbols(playthrough: Playthrough, evidence: Evidence) -> bool:
    """Return whether any hand in the evidence has values that its own cards do not justify."""
    return any(
        tuple(hand.values) != playthrough.correct.values_of(hand.cards)
        for hand in filter(None, map(read_hand, evidence.lines))
        if all(low_value(card) > 0 for card in hand.cards)
    )


def wrong_total(shown: ShownHand, target: int) -> Fault | None:
    if shown.values and shown.total != sum(shown.values):
        return Fault(
            "total", f"The cards make {scoring.addition(shown.values)}, not {shown.total}."
        )
    if shown.is_bust != (shown.total > target):
        is_or_not = "is not" if shown.is_bust else "is"
        return Fault(
            "total", f"A hand is marked (BUST) if over {target}, and {shown.total} {is_or_not}."
        )
    return None


def _wrong_size(playthrough: Playthrough, hand: PlayedHand, shown: ShownHand) -> Fault | None:
    size, rules = len(shown.cards), playthrough.rules
    if size == len(hand.cards):
        return None
    hits = size < len(hand.cards)
    reason = "Every player is dealt a card."
    if size:
        cards = hand.cards[:size]
        total = sum(playthrough.correct.values_of(cards))
        reason = (
            f"{scoring.why_total(cards, rules)} "
            f"{scoring.why_decision(hand.player, total, hand.to_beat, rules.target, hits=hits)}"
        )
    # Stopping just as the deck runs out is blamed on that, unless the max hit explains it.
    if hits and hand.places[size] >= playthrough.deck_size and shown.total != hand.player.max_hit:
        wanted = quoted(scoring.card_name(hand.cards[size]))
        return Fault(
            "last-round",
            f"{reason} Next is {wanted}. {where_in_deck(playthrough, hand.places[size])}",
        )
    return Fault("hit-or-stand" if size else "card", reason)
