"""A sitting: the shoe, the seats, and one round after another."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from jackblack_db.engine.strategies import Strategy
from jackblack_db.games.blackjack import rules
from jackblack_db.games.blackjack.rules import HIT, VALUE_OF, BlackjackView, Rules

Shuffle = Callable[[Iterable[int]], list[int]]


class Seat(Protocol):
    """Whoever makes one player's choices."""

    bankroll: int

    def bet(self) -> int: ...

    @property
    def decide(self) -> Strategy[BlackjackView]: ...


@dataclass(slots=True)
class Hand:
    """A finished hand. The dealer's has the last seat, and no bet."""

    seat: int
    cards: list[int]
    values: list[int]
    bet: int
    net: int = 0


class Sitting:
    def __init__(self, seats: Sequence[Seat], shuffle: Shuffle, options: Rules) -> None:
        self.seats = dict(enumerate(seats, 1))
        self.is_over = False
        self._shuffle = shuffle
        self._payout = options.payout
        self._fresh_deck_each_round = options.reshuffle == "every-round"
        self._shoe: list[int] = []
        self._on_table: list[Hand] = []

    def play_round(self) -> list[Hand]:
        """The hands of those who still have money, then the dealer's."""
        players = [Hand(n, [], [], seat.bet()) for n, seat in self.seats.items() if seat.bankroll]
        dealer = Hand(len(self.seats) + 1, [], [], 0)
        self._on_table = hands = [*players, dealer]
        if self._fresh_deck_each_round:
            self._shoe.clear()
        deal = self._deal
        for hand in hands * 2:
            deal(hand)
        for hand in players:
            decide = self.seats[hand.seat].decide
            while rules.total(hand.values) < rules.TARGET and decide(_view(hand, dealer)) == HIT:
                deal(hand)
        while rules.dealer_hits(dealer.values):
            deal(dealer)
        self.is_over = True
        for hand in players:
            seat = self.seats[hand.seat]
            hand.net = rules.net_win(hand.bet, hand.values, dealer.values, self._payout)
            seat.bankroll += hand.net
            self.is_over &= not seat.bankroll
        return hands

    def _deal(self, hand: Hand) -> None:
        if not self._shoe:
            # Eleven hands can hold at most 326 of the deck's 340 points, so some card is free.
            held = {card for other in self._on_table for card in other.cards}
            self._shoe = self._shuffle([card for card in VALUE_OF if card not in held])[::-1]
        card = self._shoe.pop()
        hand.cards.append(card)
        hand.values.append(VALUE_OF[card])


def _view(hand: Hand, dealer: Hand) -> BlackjackView:
    upcard, *cards = (rules.DECK.cards[card_no - 1] for card_no in (dealer.cards[0], *hand.cards))
    return BlackjackView(tuple(cards), rules.total(hand.values), rules.is_soft(hand.values), upcard)
