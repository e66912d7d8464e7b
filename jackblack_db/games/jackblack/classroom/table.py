"""One pass through a deck, card by card, by the rules or with a student's slips.

The engine is built for speed and knows only the rules. This is slow, and can be told to go wrong.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.games.jackblack.classroom.scoring import high, low, values_of
from jackblack_db.games.jackblack.rules import HIGHEST_MAX_HIT, TARGET, Rules, Symbols, word_value
from jackblack_db.games.jackblack.setup import checked_setup
from jackblack_db.games.jackblack.strategies import SeatStrategy, seat_strategy


class Habits(NamedTuple):
    """How a program plays. Beyond its edition, each default is what the rules say."""

    rules: Rules
    stands_on_max_hit: bool = False
    reads_from_top: bool = False
    y_is_vowel: bool = False
    fixes_symbols: bool = False
    tie_is_won_by: Literal["nobody", "all", "first", "last"] = "nobody"
    tie_is_tallied_as: tuple[str, ...] = ("tie",)
    tie_is_analysed_as: str = "tie"

    def values_of(self, cards: Sequence[Card]) -> tuple[int, ...]:
        if not self.fixes_symbols:
            return values_of(cards, self.rules.symbols)
        values: list[int] = []
        for card in cards:
            values.append(high(card) if sum(values) + high(card) <= TARGET else low(card))
        return tuple(values)


class Hand(NamedTuple):
    """`places` count the cards drawn before each one, and go on past the deck's end."""

    player: Player
    cards: Sequence[Card]
    places: Sequence[int]
    values: Sequence[int]
    to_beat: int

    @property
    def total(self) -> int:
        return sum(self.values)


class Round(NamedTuple):
    """`cards_left` is what the deck held as the round began."""

    number: int
    hands: Sequence[Hand]
    cards_left: int

    @property
    def cards_needed(self) -> int:
        return sum(len(hand.cards) for hand in self.hands)

    @property
    def outlasts_deck(self) -> bool:
        return self.cards_needed > self.cards_left

    @property
    def leaders(self) -> list[Hand]:
        best = best_standing(self.hands)
        return [hand for hand in self.hands if hand.total == best]


def best_standing(hands: Sequence[Hand]) -> int:
    return max((hand.total for hand in hands if hand.total <= TARGET), default=0)


def highest_hit(plan: SeatStrategy, to_beat: int) -> int:
    """The highest total on which a max hit, or a chase, takes a card."""
    chased = min(to_beat, HIGHEST_MAX_HIT) if plan.kind == "chase" else 0
    return max(plan.max_hit, chased)


class Table:
    """A checked setup that plays its deck once, in file order."""

    def __init__(self, setup: Setup) -> None:
        self.setup = checked_setup(setup)
        if setup.seed is not None or setup.trials != 1:
            raise InputError(
                "This plays the deck once, in file order. For a shuffled run, use the deck "
                "that `deck export RUN --trial N` writes."
            )
        for player in filter(has_own_strategy, setup.players):
            raise InputError(f"{player.name} has a Python strategy, and this runs no code.")
        self.players, self.deck_size = self.setup.players, len(setup.deck)
        self.correct = Habits(Rules.read(self.setup.rules))
        self._plans = list(map(seat_strategy, self.players))
        self._solved: dict[Symbols, dict[tuple[int, int], int]] = {}

    def rounds(self, habits: Habits) -> Iterator[Round]:
        """Every round that begins, even a last one that the rules drop."""
        start = 0
        for number in count(1):
            if start >= self.deck_size:
                return
            hands: list[Hand] = []
            hits = count(start + len(self.players))
            for seat in range(len(self.players)):
                hands.append(self._hand(habits, number, hands, start + seat, hits))
            played = Round(number, hands, self.deck_size - start)
            yield played
            start += played.cards_needed

    def _hand(
        self, habits: Habits, round_no: int, earlier: list[Hand], place: int, hits: Iterator[int]
    ) -> Hand:
        seat, to_beat = len(earlier), best_standing(earlier)
        limit, most_cards = highest_hit(self._plans[seat], to_beat), TARGET
        if self._plans[seat].kind == "best":
            most_cards = self._hand_sizes(habits.rules.symbols).get((round_no, seat + 1), 1)
        else:
            limit -= habits.stands_on_max_hit
        places, cards = [place], [self._card(habits, place)]
        while sum(values := habits.values_of(cards)) <= limit and len(cards) < most_cards:
            places.append(next(hits))
            cards.append(self._card(habits, places[-1]))
        return Hand(self.players[seat], cards, places, values, to_beat)

    def _card(self, habits: Habits, place: int) -> Card:
        place %= self.deck_size
        card = self.setup.deck.cards[~place if habits.reads_from_top else place]
        if habits.y_is_vowel and card.kind == "word":
            value = word_value(card.face.replace("y", "a"))
            return card._replace(min_value=value, max_value=value)
        return card

    def _hand_sizes(self, symbols: Symbols) -> dict[tuple[int, int], int]:
        """By round and seat. Only the engine knows what `best` does."""
        if symbols not in self._solved:
            from jackblack_db.games.jackblack.engine import play

            batches = play(replace(self.setup, rules=Rules(symbols=symbols).stored()))
            self._solved[symbols] = {
                (round_no, seat): size
                for hands in (batch.tables["hands"] for batch in batches)
                for round_no, seat, size in zip(
                    hands["round_no"], hands["seat"], hands["card_count"], strict=True
                )
            }
        return self._solved[symbols]
