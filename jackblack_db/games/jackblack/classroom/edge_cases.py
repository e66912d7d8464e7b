"""The cases that programs get wrong: which of them a deck reaches, and a deck that has them all."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypedDict

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup
from jackblack_db.games.jackblack.classroom.scoring import WORD_WRAP, high, values_of, word_score
from jackblack_db.games.jackblack.classroom.table import Hand, Round, Table, highest_hit
from jackblack_db.games.jackblack.rules import (
    HIGHEST_NUMBER,
    TARGET,
    Symbols,
    number_card,
    symbol_card,
    word_card,
)
from jackblack_db.games.jackblack.setup import check_players
from jackblack_db.games.jackblack.strategies import SeatStrategy, seat_strategy

CASES = {
    "tie": "a tie",
    "all-bust": "a round in which all bust",
    "max-hit": "a total equal to the max hit",
    "thirty-one": f"a total of {TARGET}",
    "symbol-turns-low": "a high symbol that must turn low",
    "mixed-symbols": "a hand best with low and high symbols mixed",
    "word-wraps": f"a word whose score wraps, at {WORD_WRAP} or more",
    "outlasts-deck": "a last round that outlasts the deck",
}
_BUST = TARGET + 1
# It scores exactly 16, so it counts 1 and anyone hits on it. With y as a vowel it counts 2.
_WRAPPING_WORD = "immediately"


class EdgeCase(TypedDict):
    """Whether a deck reaches a case, and if so where it first does."""

    case: str
    reached: bool
    round: int | None
    player: str | None
    description: str


def edge_cases(setup: Setup) -> list[EdgeCase]:
    """Which of the cases that programs get wrong an unshuffled JackBlack setup reaches."""
    table = Table(setup)
    rules = table.correct.rules
    first: dict[str, tuple[int | None, str | None]] = {}
    for played in table.rounds(table.correct):
        if played.outlasts_deck:
            first["outlasts-deck"] = played.number, None
        is_dropped = played.outlasts_deck and rules.last_round == "drop"
        if not is_dropped and len(first.keys() - {"outlasts-deck"}) < len(CASES) - 1:
            for case, name in _cases_in(played, rules.symbols):
                first.setdefault(case, (played.number, name))
    return [
        EdgeCase(case=case, reached=case in first, round=number, player=name, description=text)
        for case, text in CASES.items()
        for number, name in [first.get(case, (None, None))]
    ]


def _cases_in(played: Round, symbols: Symbols) -> Iterator[tuple[str, str | None]]:
    if len(played.leaders) != 1:
        yield "tie" if played.leaders else "all-bust", None
    for hand in played.hands:
        met = _hand_cases(hand, symbols)
        yield from ((case, hand.player.name) for case in met if met[case])


def _hand_cases(hand: Hand, symbols: Symbols) -> dict[str, bool]:
    plan = seat_strategy(hand.player)
    held = [hand.cards[:size] for size in range(1, len(hand.cards) + 1)]
    steps = [values_of(cards, symbols) for cards in held]
    limit = highest_hit(plan, hand.to_beat)
    return {
        "max-hit": plan.kind != "best" and plan.max_hit in map(sum, steps),
        "thirty-one": hand.total == TARGET,
        "symbol-turns-low": any(any(map(int.__gt__, *pair)) for pair in pairwise(steps)),
        # A mixture counts only where it shows: in the last values, or in a decision.
        "mixed-symbols": values_of(hand.cards, "mixed") != values_of(hand.cards, "uniform")
        or any(sum(values_of(c, "uniform")) <= limit < sum(values_of(c, "mixed")) for c in held),
        "word-wraps": any(c.kind == "word" and word_score(c.face) >= WORD_WRAP for c in hand.cards),
    }


class _Seat(NamedTuple):
    """A player about to be given a hand, who hits on totals up to `limit`."""

    max_hit: int
    limit: int


_Script = Callable[[_Seat], list[Card]]


def edge_case_deck(players: Sequence[Player]) -> Deck:
    """A short deck that takes these players through every edge case, in either edition.

    If every max hit is 1, no symbol can turn low, and that case is left out.
    """
    check_players(players)
    plans = list(map(seat_strategy, players))
    for player, plan in zip(players, plans, strict=True):
        if plan.kind not in ("max-hit", "chase"):
            raise InputError(
                f"No deck can be laid out for {player.name}, whose play cannot be foreseen. "
                "Give each player a max hit."
            )
    boldest = max(range(len(plans)), key=lambda seat: plans[seat].max_hit)
    # Those who chase will share no total but the highest.
    is_chased = any(plan.kind == "chase" for plan in plans)
    shared = _high_to(TARGET if is_chased else plans[boldest].max_hit + 1)
    rounds: list[Mapping[int, _Script]] = [
        {0: _word_to_max_hit_to_target},
        {boldest: _turning_low},
        dict.fromkeys((0, len(plans) - 1), shared),
        dict.fromkeys(range(len(plans)), _bust),
        # The editions may draw differently here, so nothing that is laid out comes after it.
        {len(plans) - 1: _mixed},
    ]
    cards = [card for scripts in rounds for card in _laid_out(plans, scripts)]
    # Only a card each is left, and anyone hits on a 1.
    cards += [number_card(2), *[number_card(1)] * (len(plans) - 1)]
    return Deck(cards, "deck new --edge-cases")


def _laid_out(plans: Sequence[SeatStrategy], scripts: Mapping[int, _Script]) -> list[Card]:
    """A round's cards in the order drawn."""
    hands, to_beat = [], 0
    for number, plan in enumerate(plans):
        seat = _Seat(plan.max_hit, highest_hit(plan, to_beat))
        hands.append(scripts.get(number, _bystander)(seat))
        if (total := sum(values_of(hands[-1], "mixed"))) <= TARGET:
            to_beat = max(to_beat, total)
    return [hand[0] for hand in hands] + [card for hand in hands for card in hand[1:]]


def _worth(value: int) -> Card:
    return number_card(value) if value <= HIGHEST_NUMBER else symbol_card("#", value, value)


def _climb(start: int, end: int, limit: int) -> list[Card]:
    """Cards that take a total from `start` to `end`, passing `limit` only with the last."""
    cards = []
    while end - start > HIGHEST_NUMBER and start < limit:
        cards.append(number_card(step := min(HIGHEST_NUMBER, limit - start)))
        start += step
    return [*cards, _worth(end - start)] if end > start else cards


def _bust(seat: _Seat) -> list[Card]:
    return _climb(0, _BUST, seat.limit)


def _high_to(total: int) -> _Script:
    """The largest card is a symbol that stays high."""

    def script(seat: _Seat) -> list[Card]:
        cards = _climb(0, total, seat.limit)
        largest = max(cards, key=high)
        cards[cards.index(largest)] = symbol_card("+", 1, high(largest))
        return cards

    return script


def _bystander(seat: _Seat) -> list[Card]:
    """A short hand that leaves 31 to others."""
    return _climb(0, seat.limit + 1, seat.limit) if seat.limit + 1 < TARGET else _bust(seat)


def _word_to_max_hit_to_target(seat: _Seat) -> list[Card]:
    to_max_hit = _climb(1, seat.max_hit, seat.max_hit)
    return [word_card(_WRAPPING_WORD), *to_max_hit, *_climb(seat.max_hit, TARGET, seat.limit)]


def _turning_low(seat: _Seat) -> list[Card]:
    """The second card would bust the first at its high value."""
    if seat.limit == 1:
        return _bystander(seat)
    second = max(HIGHEST_NUMBER, _BUST - seat.limit)
    return [symbol_card("@", max(1, seat.limit + 1 - second), seat.limit), _worth(second)]


def _mixed(seat: _Seat) -> list[Card]:
    """The first symbol low and the second high make 31, and both high are too much."""
    first_high = min(seat.limit, TARGET - 3)
    first = (first_high - 1, first_high) if first_high > 1 else (1, _BUST)
    return [symbol_card("%", *first), symbol_card("&", 2, TARGET - first[0])]
