"""One pass through a deck, card by card, either by the rules or with a student's slips.

The engine is fast, and can only play correctly. The checker must also know what a program with a
given mistake would print, so it has this slow player, which can be told to go wrong.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from jackblack_db.classroom.scoring import (
    Shortcut,
    best_standing,
    values_of,
)
from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.games.jackblack.rules import (
    Rules,
    Symbols,
    word_value,
)
from jackblack_db.games.jackblack.setup import checked_setup
from jackblack_db.games.jackblack.strategies import line_up_of


class ProgramBehaviour(NamedTuple):
    """How a program plays. Any field that is not its default is a mistake.

    The exceptions are `rules`, and a `tie_is_analysed_as` of "win".
    """

    rules: Rules
    stands_on_max_hit: bool = False
    reads_from_top: bool = False
    y_is_vowel: bool = False
    words_lack_one: bool = False
    skips_deal: bool = False
    shortcut: Shortcut | None = None
    tie_is_won_by: Literal["nobody", "all", "first", "last"] = "nobody"
    tie_is_tallied_as: tuple[str, ...] = ("tie",)
    tie_is_analysed_as: str = "tie"

    def values_of(self, cards: Sequence[Card]) -> tuple[int, ...]:
        if self.shortcut:
            return self.shortcut.values_of(cards, self.rules.target)
        return values_of(cards, self.rules)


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
    target: int

    @property
    def cards(self) -> list[Sequence[Card]]:
        """Each seat's cards."""
        return [hand.cards for hand in self.hands]

    @property
    def cards_needed(self) -> int:
        return sum(len(hand.cards) for hand in self.hands)

    @property
    def outlasts_deck(self) -> bool:
        return self.cards_needed > self.cards_left

    @property
    def leaders(self) -> list[PlayedHand]:
        best = best_standing((hand.total for hand in self.hands), self.target)
        return [hand for hand in self.hands if hand.total == best]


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
        self.rules = Rules.read(self.setup.rules)
        self.correct = ProgramBehaviour(self.rules)
        self.line_up = line_up_of(self.setup)
        self._hand_sizes_by_symbols: dict[Symbols, dict[tuple[int, int], int]] = {}

    def rounds(self, behaviour: ProgramBehaviour | None = None) -> Iterator[PlayedRound]:
        """Yield every round that begins, even a last one that the rules drop."""
        start, number = 0, 1
        while start < self.deck_size:
            played = self.round_from(start, number, behaviour)
            yield played
            start += played.cards_needed
            number += 1

    def is_reported(self, played: PlayedRound) -> bool:
        """Return False for a last round that the rules drop."""
        return not (played.outlasts_deck and self.rules.last_round == "drop")

    def round_from(
        self, start: int, number: int = 0, behaviour: ProgramBehaviour | None = None
    ) -> PlayedRound:
        """Play one round, whose first card lies at the place `start`. By default, correctly."""
        behaviour = behaviour or self.correct
        hands: list[PlayedHand] = []
        hit_places = count(start if behaviour.skips_deal else start + len(self.players))
        for seat in range(len(self.players)):
            first = next(hit_places) if behaviour.skips_deal else start + seat
            hands.append(self._hand(behaviour, number, hands, first, hit_places))
        return PlayedRound(number, hands, self.deck_size - start, behaviour.rules.target)

    def _hand(
        self,
        behaviour: ProgramBehaviour,
        round_no: int,
        earlier: list[PlayedHand],
        place: int,
        hit_places: Iterator[int],
    ) -> PlayedHand:
        """Play the next seat's hand, whose first card lies at `place`."""
        seat, target = len(earlier), self.rules.target
        to_beat = best_standing((hand.total for hand in earlier), behaviour.rules.target)
        limit, most_cards = self.line_up[seat].hit_limit(to_beat, target), target
        if not self.line_up[seat].goes_by_total:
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
        if card.kind == "word" and (behaviour.y_is_vowel or behaviour.words_lack_one):
            value = word_value(card.face.replace("y", "a") if behaviour.y_is_vowel else card.face)
            value -= 1 if behaviour.words_lack_one else 0
            return card._replace(min_value=value, max_value=value)
        return card

    def _hand_sizes(self, symbols: Symbols) -> dict[tuple[int, int], int]:
        """Return each hand's size by round and seat, from the engine, which alone plays `best`."""
        if symbols not in self._hand_sizes_by_symbols:
            from jackblack_db.games.jackblack.engine import play

            rules = replace(self.rules, symbols=symbols, last_round="finish")
            sizes: dict[tuple[int, int], int] = {}
            for batch in play(replace(self.setup, rules=rules.stored())):
                hands = batch.tables["hands"]
                keys = zip(hands["round_no"], hands["seat"], strict=True)
                sizes.update(zip(keys, hands["card_count"], strict=True))
            self._hand_sizes_by_symbols[symbols] = sizes
        return self._hand_sizes_by_symbols[symbols]
