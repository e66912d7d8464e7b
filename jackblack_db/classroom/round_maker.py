"""Making up rounds for a table, with cards that steer hands towards the totals that matter."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Literal

from jackblack_db.classroom.playthrough import PlayedHand, PlayedRound, best_standing
from jackblack_db.classroom.scoring import values_of
from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Player
from jackblack_db.games.jackblack.decks import shipped_words
from jackblack_db.games.jackblack.rules import (
    HIGHEST_NUMBER,
    KINDS,
    Rules,
    high_value,
    low_value,
    number_card,
    symbol_card,
    word_card,
)
from jackblack_db.games.jackblack.strategies import seat_strategy

Theme = Literal["open", "tie", "all-bust", "symbols"]
THEMES: tuple[Theme, ...] = ("open", "open", "symbols", "symbols", "tie", "all-bust")

# A program may try every combination, which takes twice as long with each further symbol.
MOST_SYMBOLS_IN_HAND = 10
_TRIES_TO_BUST = 12
# Each is one byte, so that a program in any language can read it.
_SYMBOLS = "!#$%&*+=?@^~hijk"
# They have every vowel, or none, or scores just at or past a multiple of 16.
_ODD_WORDS = (
    *("facetiously", "unquestionably", "abstemiously", "counterrevolutionaries"),
    *("uncharacteristically", "immediately", "sequoia", "rhythm", "waxy", "jazz", "a", "by"),
)


class RoundMaker:
    """Makes random rounds that are played by the rules, from cards of the given `kinds`."""

    def __init__(
        self, players: Sequence[Player], rules: Rules, random: Random, kinds: Sequence[str] = KINDS
    ) -> None:
        self._players, self._rules, self._random, self._kinds = players, rules, random, kinds
        self._strategies = [seat_strategy(player, rules.target) for player in players]
        self._words_used: list[Card] = []

    def round(self, theme: Theme, most_symbols: int = MOST_SYMBOLS_IN_HAND) -> PlayedRound:
        """Make a round that is likely, but not sure, to follow the theme.

        It has no place in a deck yet, so its number and its cards' places mean nothing.
        """
        target = self._rules.target
        hands: list[PlayedHand] = []
        shared_aim = self._random.randint(max(s.max_hit for s in self._strategies) + 1, target)
        for player, strategy in zip(self._players, self._strategies, strict=True):
            to_beat = best_standing((hand.total for hand in hands), target)
            limit = strategy.hit_limit(to_beat, target)
            aims = [limit + 1, target - 1, target, target + 1, *self._any_totals_above(limit)]
            if theme == "tie":
                aims = [shared_aim, shared_aim, shared_aim, limit + 1, target + 1]
            elif theme == "all-bust":
                aims = [target + 1, target + self._random.randint(1, 9)]
            # At a big table, all would hardly ever bust if each hand had only one try.
            for _ in range(_TRIES_TO_BUST if theme == "all-bust" else 1):
                cards = self._cards(limit, self._random.choice(aims), theme, most_symbols)
                if sum(values_of(cards, self._rules)) > target:
                    break
            hands.append(PlayedHand(player, cards, (), values_of(cards, self._rules), to_beat))
        return PlayedRound(0, hands, sum(len(hand.cards) for hand in hands), target)

    def _any_totals_above(self, limit: int) -> list[int]:
        return [self._random.randint(limit + 1, self._rules.target + 3) for _ in range(3)]

    def _cards(self, limit: int, aim: int, theme: Theme, most_symbols: int) -> list[Card]:
        """Draw a hand for a player who hits up to `limit`, trying to end it on `aim`."""
        random = self._random
        cards: list[Card] = []
        total = 0
        only_symbols = theme == "symbols" and "symbol" in self._kinds
        # Small steps make a long hand.
        longest_step = random.choice([4, HIGHEST_NUMBER]) if only_symbols else HIGHEST_NUMBER
        while total <= limit:
            has_room = sum(card.kind == "symbol" for card in cards) < most_symbols
            kinds = [kind for kind in self._kinds if has_room or kind != "symbol"]
            kind = "symbol" if only_symbols and has_room else random.choice(kinds)
            reach = self._rules.target + 9 if kind == "symbol" else HIGHEST_NUMBER
            if cards and 0 < aim - total <= reach and random.random() < longest_step / 20:
                step = aim - total
            else:
                step = min(random.randint(3, longest_step), max(1, limit - total))
            cards.append(self._card(kind, step, cards))
            total = sum(values_of(cards, self._rules))
        return cards

    def _card(self, kind: str, value: int, held: Sequence[Card]) -> Card:
        """Make a card that can count `value`. Now and then a word is worth something else."""
        random = self._random
        if kind == "number":
            return number_card(value)
        if kind == "word":
            # Words come up again, so that some win more than once.
            choices = random.choice(
                [_words_by_value()[value]] * 4 + [_odd_cards(), self._words_used]
            )
            self._words_used.append(random.choice(choices or _odd_cards()))
            return self._words_used[-1]
        # Two symbols with the same gap give a hand two ways to make one total.
        gaps = [high_value(card) - low_value(card) for card in held if card.kind == "symbol"]
        gap = random.choice([*gaps[-1:], *(random.randint(1, most) for most in (3, 10, 14))])
        is_low = value <= gap or random.random() < 0.5
        low = value if is_low else value - gap
        return symbol_card(random.choice(_SYMBOLS), low, low + gap)


def cards_in_order(rounds: Iterable[PlayedRound]) -> list[Card]:
    """Return the rounds' cards as they are drawn: one for each seat, and then each seat's hits."""
    cards: list[Card] = []
    for played in rounds:
        cards += [hand.cards[0] for hand in played.hands]
        cards += [card for hand in played.hands for card in hand.cards[1:]]
    return cards


@cache
def _odd_cards() -> list[Card]:
    return list(map(word_card, _ODD_WORDS))


@cache
def _words_by_value() -> Mapping[int, list[Card]]:
    words = defaultdict(list)
    for card in (*shipped_words(), *_odd_cards()):
        words[low_value(card)].append(card)
    return words
