"""A hand or a stored round, card by card, with the reason for everything that happened."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Player
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.games.jackblack.classroom import scoring
from jackblack_db.games.jackblack.classroom.typed_hands import parse_hand
from jackblack_db.games.jackblack.rules import TARGET, Rules, Symbols


class Step(TypedDict):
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
    steps: list[Step]


@with_rule_keywords(Rules)
def explain_hand(cards: str, **options: Any) -> ExplainedHand:
    """Score JackBlack cards typed between commas, such as "3, apples, # 6/16"."""
    return explained(parse_hand(cards), Rules.read(options).symbols)


def explained(cards: Sequence[Card], symbols: Symbols) -> ExplainedHand:
    steps = [_step(cards[:size], symbols) for size in range(1, len(cards) + 1)]
    return ExplainedHand(total=steps[-1]["total"], busted=steps[-1]["total"] > TARGET, steps=steps)


def add_decisions(hand: ExplainedHand, player: Player, to_beat: int) -> None:
    """Every card but the last was followed by a hit."""
    for number, step in enumerate(hand["steps"], 1):
        hits = number < len(hand["steps"])
        step["decision"] = "hit" if hits else "bust" if hand["busted"] else "stand"
        step["reasons"].append(scoring.why_decision(player, step["total"], to_beat, hits=hits))


def _step(cards: Sequence[Card], symbols: Symbols) -> Step:
    values, totals = scoring.values_of(cards, symbols), scoring.possible_totals(cards, symbols)
    reasons = [scoring.why_word(cards[-1])] if cards[-1].kind == "word" else []
    if totals[1:]:
        reasons.append(scoring.why_total(cards, symbols))
    for card, before, now in zip(
        cards, scoring.values_of(cards[:-1], symbols), values, strict=False
    ):
        if before != now:
            turn = "low" if now < before else "high"
            reasons.append(f"So {card.face} turns {turn}, from {before} to {now}.")
    return Step(
        card=scoring.card_name(cards[-1]),
        values=list(values),
        total=sum(values),
        possible_totals=totals,
        decision=None,
        reasons=reasons,
    )
