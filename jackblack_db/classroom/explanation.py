"""Explaining a hand card by card, reading one that a person has typed, and laying it out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypedDict

from jackblack_db.classroom import scoring
from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.text import normalised, printable, quoted, refuse_controls
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.games.jackblack.files import looks_like_card, parse_card
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.output.layout import padded, width_of, wrapped
from jackblack_db.output.tables import WIDTH, paragraph

# A comma or a semicolon that opens a card, and has values after it, is a symbol.
_ITEM = re.compile(r"\s*(S [,;] \d+ \d+|[,;]\s*\(?\s*\d+\s*/[^,;]*|[^,;]*)[,;]?")
_SYMBOL = re.compile(r"(.*?)\s*\(?\s*(\d+)\s*/\s*(\d+)(?:\s*[-–—]+>\s*\d+)?\s*\)?")
_WORD = re.compile(r"([^\W\d]+)(?:\s*\(\d+\))?")
_LONGEST_ITEM = 200
_UNNAMED_SYMBOL = "?"


_OUTCOMES = {"win": "wins", "tie": "ties", "loss": "loses"}
_WIDEST_CARD = 24
_NO_BREAK = "\xa0"
_SHORT_SUM = re.compile(r"\d+(?: (?:[+x=]|mod) \d+){1,7}")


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


class DrawnStep(CardStep):
    """A step with its card's `place` in the deck, from 1, and whether the deck had restarted."""

    place: int
    after_restart: bool


class ExplainedSeat(TypedDict):
    seat: int
    name: str
    strategy: str
    to_beat: int
    outcome: str
    total: int
    busted: bool
    steps: list[DrawnStep]


class ExplainedRound(TypedDict):
    """`result` says who won and why, and `deck` how the deck stood."""

    run_id: int
    round_no: int
    trial_no: int
    result: str
    hands: list[ExplainedSeat]
    deck: str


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


def hand_lines(hand: ExplainedHand) -> Iterator[str]:
    yield f"Total: {_total(hand)}.\n\n"
    yield from _step_lines(hand["steps"], _card_width(hand["steps"]))


def round_lines(explained: ExplainedRound) -> Iterator[str]:
    yield paragraph(
        f"Run {explained['run_id']}, round {explained['round_no']}: {explained['result']}"
    )
    yield paragraph(explained["deck"])
    width = _card_width(step for hand in explained["hands"] for step in hand["steps"])
    for hand in explained["hands"]:
        strategy = f"{'max hit' if hand['strategy'].isdigit() else 'strategy'} {hand['strategy']}"
        outcome = _OUTCOMES[hand["outcome"]]
        yield "\n" + paragraph(f"{hand['name']}, {strategy}, {outcome} with {_total(hand)}.")
        yield from _step_lines(hand["steps"], width)


def _total(hand: ExplainedHand | ExplainedSeat) -> str:
    return f"{hand['total']} (bust)" if hand["busted"] else str(hand["total"])


def _card_width(steps: Iterable[CardStep]) -> int:
    widths = (width_of(step["card"]) for step in steps)
    return min(max(len("card"), *widths), _WIDEST_CARD)


def _step_lines(steps: Sequence[CardStep], width: int) -> Iterator[str]:
    """Lay out each card and the total after it, with its reasons in a column beside them."""
    heading = f"  {padded('card', width)}  total  "
    yield f"{heading}why\n"
    for step in steps:
        start = f"  {padded(printable(step['card']), width)}  {step['total']:>5}  "
        room = WIDTH - len(heading)
        lines = [line for reason in step["reasons"] for line in wrapped_sums(reason, room)]
        for line in lines or [""]:
            yield f"{start}{line}".rstrip() + "\n"
            start = " " * len(heading)


def wrapped_sums(text: str, width: int) -> list[str]:
    """Wrap the text without breaking a short sum, such as 3 + 7 = 10, across lines."""
    glued = _SHORT_SUM.sub(lambda found: found[0].replace(" ", _NO_BREAK), printable(text))
    return [line.replace(_NO_BREAK, " ") for line in wrapped(glued, width)]
