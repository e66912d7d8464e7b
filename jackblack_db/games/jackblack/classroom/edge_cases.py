"""The cases that programs get wrong: which of them a deck reaches, and a deck that has them all."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypedDict

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup
from jackblack_db.games.jackblack.classroom.playthrough import PlayedHand, PlayedRound, Playthrough
from jackblack_db.games.jackblack.classroom.scoring import values_of
from jackblack_db.games.jackblack.rules import (
    HIGHEST_NUMBER,
    TARGET,
    WORD_WRAP,
    Symbols,
    high_value,
    number_card,
    symbol_card,
    word_card,
    word_score,
)
from jackblack_db.games.jackblack.setup import check_players
from jackblack_db.games.jackblack.strategies import LineUp, line_up_of, seat_strategy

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
_LOWEST_BUST = TARGET + 1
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
    playthrough = Playthrough(setup)
    rules = playthrough.correct.rules
    first: dict[str, tuple[int | None, str | None]] = {}
    for played in playthrough.rounds(playthrough.correct):
        if played.outlasts_deck:
            first["outlasts-deck"] = played.number, None
        is_dropped = played.outlasts_deck and rules.last_round == "drop"
        # Looking through a round's hands is slow, so stop once they have nothing new to show.
        still_wanted = CASES.keys() - first.keys() - {"outlasts-deck"}
        if still_wanted and not is_dropped:
            for case, name in _cases_in(played, rules.symbols):
                first.setdefault(case, (played.number, name))
    rows = []
    for case, text in CASES.items():
        number, name = first.get(case, (None, None))
        rows.append(
            EdgeCase(case=case, reached=case in first, round=number, player=name, description=text)
        )
    return rows


def _cases_in(played: PlayedRound, symbols: Symbols) -> Iterator[tuple[str, str | None]]:
    """Yield each case that the round meets, with the name of its player if it has one."""
    if len(played.leaders) != 1:
        yield "tie" if played.leaders else "all-bust", None
    for hand in played.hands:
        met = _hand_cases(hand, symbols)
        yield from ((case, hand.player.name) for case in met if met[case])


def _hand_cases(hand: PlayedHand, symbols: Symbols) -> dict[str, bool]:
    strategy = seat_strategy(hand.player)
    held = [hand.cards[:size] for size in range(1, len(hand.cards) + 1)]
    steps = [values_of(cards, symbols) for cards in held]
    limit = strategy.hit_limit(hand.to_beat)
    turns_low = any(
        now < before
        for earlier, later in pairwise(steps)
        for before, now in zip(earlier, later, strict=False)
    )
    # Mixing low and high counts only where it shows: in the final values, or in a decision.
    mixing_changes_values = values_of(hand.cards, "mixed") != values_of(hand.cards, "uniform")
    mixing_changes_play = any(
        sum(values_of(cards, "uniform")) <= limit < sum(values_of(cards, "mixed")) for cards in held
    )
    words = [card.face for card in hand.cards if card.kind == "word"]
    return {
        "max-hit": strategy.kind != "best" and strategy.max_hit in map(sum, steps),
        "thirty-one": hand.total == TARGET,
        "symbol-turns-low": turns_low,
        "mixed-symbols": mixing_changes_values or mixing_changes_play,
        "word-wraps": any(word_score(word) >= WORD_WRAP for word in words),
    }


class _Seat(NamedTuple):
    """A player about to be given a hand, who hits on totals up to `limit`."""

    max_hit: int
    limit: int


_Script = Callable[[_Seat], list[Card]]
"""It returns the cards that lead a seat through some edge case."""


def edge_case_deck(players: Sequence[Player]) -> Deck:
    """A short deck that takes these players through every edge case, in either edition.

    If every max hit is 1, no symbol can turn low, and that case is left out.
    """
    check_players(players)
    line_up = line_up_of(players)
    for player, strategy in zip(players, line_up, strict=True):
        if strategy.kind not in ("max-hit", "chase"):
            raise InputError(
                f"No deck can be laid out for {player.name}, whose play cannot be foreseen. "
                "Give each player a max hit."
            )
    highest_seat = max(range(len(line_up)), key=lambda seat: line_up[seat].max_hit)
    # A player who chases hits when level, and so can tie only on 31.
    is_chased = any(strategy.kind == "chase" for strategy in line_up)
    tying_hand = _high_symbol_hand(TARGET if is_chased else line_up[highest_seat].max_hit + 1)
    # Each round gives scripts to some seats. The other seats get a hand of no interest.
    rounds: list[Mapping[int, _Script]] = [
        {0: _word_max_hit_and_31_hand},
        {highest_seat: _turning_low_hand},
        dict.fromkeys((0, len(line_up) - 1), tying_hand),
        dict.fromkeys(range(len(line_up)), _bust_hand),
        # The editions may draw differently here, so nothing that is laid out comes after it.
        {len(line_up) - 1: _mixed_hand},
    ]
    cards = [card for scripts in rounds for card in _round_cards(line_up, scripts)]
    # The last round outlasts the deck: one card is left for each seat, and anyone hits on a 1.
    cards += [number_card(2), *[number_card(1)] * (len(line_up) - 1)]
    return Deck(cards, "deck new --edge-cases")


def _round_cards(line_up: LineUp, scripts: Mapping[int, _Script]) -> list[Card]:
    """Return a round's cards in the order drawn: one for each seat, and then their hits."""
    hands, to_beat = [], 0
    for number, strategy in enumerate(line_up):
        seat = _Seat(strategy.max_hit, strategy.hit_limit(to_beat))
        hands.append(scripts.get(number, _ordinary_hand)(seat))
        if (total := sum(values_of(hands[-1], "mixed"))) <= TARGET:
            to_beat = max(to_beat, total)
    return [hand[0] for hand in hands] + [card for hand in hands for card in hand[1:]]


def _card_worth(value: int) -> Card:
    return number_card(value) if value <= HIGHEST_NUMBER else symbol_card("#", value, value)


def _cards_between(start: int, end: int, limit: int) -> list[Card]:
    """Return cards that take a total from `start` to `end`. Only the last may pass `limit`."""
    cards = []
    while end - start > HIGHEST_NUMBER and start < limit:
        cards.append(number_card(step := min(HIGHEST_NUMBER, limit - start)))
        start += step
    return [*cards, _card_worth(end - start)] if end > start else cards


def _bust_hand(seat: _Seat) -> list[Card]:
    return _cards_between(0, _LOWEST_BUST, seat.limit)


def _high_symbol_hand(total: int) -> _Script:
    """Script a hand with this total, whose largest card is a symbol that stays high."""

    def script(seat: _Seat) -> list[Card]:
        cards = _cards_between(0, total, seat.limit)
        largest = max(cards, key=high_value)
        cards[cards.index(largest)] = symbol_card("+", 1, high_value(largest))
        return cards

    return script


def _ordinary_hand(seat: _Seat) -> list[Card]:
    """Make a short hand that does not reach 31, so that it spoils no other seat's case."""
    return (
        _cards_between(0, seat.limit + 1, seat.limit)
        if seat.limit + 1 < TARGET
        else _bust_hand(seat)
    )


def _word_max_hit_and_31_hand(seat: _Seat) -> list[Card]:
    """Make a hand that opens with a word that wraps, lands on the max hit, and ends on 31."""
    to_max_hit = _cards_between(1, seat.max_hit, seat.max_hit)
    return [
        word_card(_WRAPPING_WORD),
        *to_max_hit,
        *_cards_between(seat.max_hit, TARGET, seat.limit),
    ]


def _turning_low_hand(seat: _Seat) -> list[Card]:
    """Make a hand whose second card would bust it if the first, a symbol, stayed high."""
    if seat.limit == 1:
        return _ordinary_hand(seat)
    second = max(HIGHEST_NUMBER, _LOWEST_BUST - seat.limit)
    return [symbol_card("@", max(1, seat.limit + 1 - second), seat.limit), _card_worth(second)]


def _mixed_hand(seat: _Seat) -> list[Card]:
    """Make a hand of two symbols that is 31 if only the second is high, and bust if both are."""
    first_high = min(seat.limit, TARGET - 3)
    first = (first_high - 1, first_high) if first_high > 1 else (1, _LOWEST_BUST)
    return [symbol_card("%", *first), symbol_card("&", 2, TARGET - first[0])]
