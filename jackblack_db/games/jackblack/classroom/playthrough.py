"""One pass through a deck, card by card, either by the rules or with a student's slips.

The engine is fast, and can only play correctly. The checker must also know what a program with a
given mistake would print, so it has this slow player, which can be told to go wrong.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.games.jackblack.classroom.scoring import values_of
from jackblack_db.games.jackblack.rules import (
    TARGET,
    Rules,
    Symbols,
    high_value,
    low_value,
    word_value,
)
from jackblack_db.games.jackblack.setup import checked_setup
from jackblack_db.games.jackblack.strategies import line_up_of


class ProgramBehaviour(NamedTuple):
    """How a program plays. Apart from `rules`, any field that is not its default is a mistake."""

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
            fits_high = sum(values) + high_value(card) <= TARGET
            values.append(high_value(card) if fits_high else low_value(card))
        return tuple(values)


class PlayedHand(NamedTuple):
    """One player's finished hand.

    `places` says where each card lay in the order of drawing, from 0. If the deck has started
    again, the places carry on past its size.
    """

    player: Player
    cards: Sequence[Card]
    places: Sequence[int]
    values: Sequence[int]
    to_beat: int

    @property
    def total(self) -> int:
        return sum(self.values)


class PlayedRound(NamedTuple):
    """A finished round. `cards_left` is what the deck held as it began."""

    number: int
    hands: Sequence[PlayedHand]
    cards_left: int

    @property
    def cards_needed(self) -> int:
        return sum(len(hand.cards) for hand in self.hands)

    @property
    def outlasts_deck(self) -> bool:
        return self.cards_needed > self.cards_left

    @property
    def leaders(self) -> list[PlayedHand]:
        best = best_standing(self.hands)
        return [hand for hand in self.hands if hand.total == best]


def best_standing(hands: Sequence[PlayedHand]) -> int:
    """Return the highest total that is not bust, or 0 if there is none."""
    return max((hand.total for hand in hands if hand.total <= TARGET), default=0)


class Playthrough:
    """Plays a setup's deck once, in file order. `correct` is the behaviour with no mistakes."""

    def __init__(self, setup: Setup) -> None:
        self.setup = checked_setup(setup)
        if setup.seed is not None or setup.trials != 1:
            raise InputError(
                "This plays the deck once, in file order. For a shuffled run, use the deck "
                "that `deck export RUN --trial N` writes."
            )
        for player in setup.players:
            if has_own_strategy(player):
                raise InputError(f"{player.name} has a Python strategy, and this runs no code.")
        self.players, self.deck_size = self.setup.players, len(setup.deck)
        self.correct = ProgramBehaviour(Rules.read(self.setup.rules))
        self._line_up = line_up_of(self.players)
        self._hand_sizes_by_symbols: dict[Symbols, dict[tuple[int, int], int]] = {}

    def rounds(self, behaviour: ProgramBehaviour) -> Iterator[PlayedRound]:
        """Yield every round that begins, even a last one that the rules drop."""
        start = 0
        for number in count(1):
            if start >= self.deck_size:
                return
            hands: list[PlayedHand] = []
            hit_places = count(start + len(self.players))
            for seat in range(len(self.players)):
                hands.append(self._hand(behaviour, number, hands, start + seat, hit_places))
            played = PlayedRound(number, hands, self.deck_size - start)
            yield played
            start += played.cards_needed

    def _hand(
        self,
        behaviour: ProgramBehaviour,
        round_no: int,
        earlier: list[PlayedHand],
        place: int,
        hit_places: Iterator[int],
    ) -> PlayedHand:
        """Play the next seat's hand, whose first card lies at `place`."""
        seat, to_beat = len(earlier), best_standing(earlier)
        limit, most_cards = self._line_up[seat].hit_limit(to_beat), TARGET
        if self._line_up[seat].kind == "best":
            most_cards = self._hand_sizes(behaviour.rules.symbols).get((round_no, seat + 1), 1)
        elif behaviour.stands_on_max_hit:
            limit -= 1
        places, cards = [place], [self._card(behaviour, place)]
        while sum(values := behaviour.values_of(cards)) <= limit and len(cards) < most_cards:
            places.append(next(hit_places))
            cards.append(self._card(behaviour, places[-1]))
        return PlayedHand(self.players[seat], cards, places, values, to_beat)

    def _card(self, behaviour: ProgramBehaviour, place: int) -> Card:
        place %= self.deck_size
        if behaviour.reads_from_top:
            place = self.deck_size - 1 - place
        card = self.setup.deck.cards[place]
        if behaviour.y_is_vowel and card.kind == "word":
            value = word_value(card.face.replace("y", "a"))
            return card._replace(min_value=value, max_value=value)
        return card

    def _hand_sizes(self, symbols: Symbols) -> dict[tuple[int, int], int]:
        """Return each hand's size by round and seat, from the engine, which alone plays `best`."""
        if symbols not in self._hand_sizes_by_symbols:
            from jackblack_db.games.jackblack.engine import play

            rules = replace(self.correct.rules, symbols=symbols, last_round="finish")
            batches = play(replace(self.setup, rules=rules.stored()))
            self._hand_sizes_by_symbols[symbols] = {
                (round_no, seat): size
                for hands in (batch.tables["hands"] for batch in batches)
                for round_no, seat, size in zip(
                    hands["round_no"], hands["seat"], hands["card_count"], strict=True
                )
            }
        return self._hand_sizes_by_symbols[symbols]
