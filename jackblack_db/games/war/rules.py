"""The rules of War. A card is its `card_no`, and a pile's top is its left end."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple

from jackblack_db.core.limits import MAX_WAR_TURNS
from jackblack_db.engine.french_deck import RANKS, french_deck
from jackblack_db.engine.rules import RuleSet, rule

FEWEST_PLAYERS = 2
DECK = french_deck({rank: (n, n) for n, rank in enumerate(RANKS, 2)}, "52-card deck")
MOST_PLAYERS = len(DECK)
RANK_OF = {card_no: card.min_value or 0 for card_no, card in enumerate(DECK.cards, 1)}
CARDS_PER_WAR = 4

Piles = Sequence[deque[int]]
Shuffle = Callable[[list[int]], list[int]]


@dataclass(frozen=True)
class Rules(RuleSet):
    return_order: Literal["shuffled", "in-order"] = rule(
        "shuffled", "How a pot goes under the winner's pile.", key="return"
    )
    max_turns: int = rule(
        100_000, "End a game as a tie after this many turns.", within=(1, MAX_WAR_TURNS)
    )


class Laid(NamedTuple):
    """A card on the table. `war_no` is 0 for the card that opens the turn."""

    card: int
    war_no: int
    face_up: bool


class War(NamedTuple):
    rank: int
    tied_players: int


class Turn(NamedTuple):
    """`laid` and `winner` go by a pile's index. `ending` is set on a game's last turn."""

    laid: dict[int, list[Laid]]
    wars: list[War]
    winner: int | None
    ending: str | None


def deal(cards: Sequence[int], players: int) -> Piles:
    """Deal one at a time, equally, and set the remainder aside."""
    dealt = cards[: len(cards) - len(cards) % players]
    return [deque(dealt[seat::players]) for seat in range(players)]


def play_game(piles: Piles, shuffle: Shuffle | None, max_turns: int) -> Iterator[Turn]:
    """Play to the end, changing `piles`. Without `shuffle`, pots are returned in order."""
    seen: set[bytes] = set() if shuffle else {_position(piles)}
    for turn_no in range(1, max_turns + 1):
        laid = {seat: [Laid(pile.popleft(), 0, True)] for seat, pile in enumerate(piles) if pile}
        wars, winner = _fight(piles, laid)
        ending = "turn-limit" if turn_no == max_turns else None
        if winner is None:
            for seat, cards in laid.items():
                piles[seat].extend(card for card, _, _ in cards)
        else:
            pot = [card[0] for cards in zip_longest(*laid.values()) for card in cards if card]
            piles[winner].extend(shuffle(pot) if shuffle else pot)

        if sum(map(bool, piles)) == 1:
            ending = "winner"
        elif shuffle and winner is not None:
            # A position that comes back after a shuffle is chance, and no cycle.
            seen.clear()
        elif (position := _position(piles)) in seen:
            ending = "cycle"
        else:
            seen.add(position)
        yield Turn(laid, wars, winner, ending)
        if ending:
            return


def _fight(piles: Piles, laid: dict[int, list[Laid]]) -> tuple[list[War], int | None]:
    """Go to war until one player is left, or none has a card to fight with."""
    wars: list[War] = []
    fighting = list(laid)
    while len(fighting) > 1:
        ranks = [RANK_OF[laid[seat][-1].card] for seat in fighting]
        best = max(ranks)
        if ranks.count(best) == 1:
            return wars, fighting[ranks.index(best)]
        wars.append(War(best, ranks.count(best)))
        fighting = [s for s, rank in zip(fighting, ranks, strict=True) if rank == best and piles[s]]
        if len(fighting) > 1:
            for seat in fighting:
                count = min(CARDS_PER_WAR, len(piles[seat]))
                laid[seat] += [
                    Laid(piles[seat].popleft(), len(wars), n == count) for n in range(1, count + 1)
                ]
    return wars, fighting[0] if fighting else None


def _position(piles: Piles) -> bytes:
    return b"\0".join(map(bytes, piles))
