"""Cutting a game that a program fails down to the few cards that show the fault."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from jackblack_db.classroom.playthrough import PlayedRound, Playthrough
from jackblack_db.classroom.programs.games import MadeGame
from jackblack_db.core.cards import Card
from jackblack_db.games.jackblack.rules import (
    FEWEST_PLAYERS,
    HIGHEST_NUMBER,
    Rules,
    high_value,
    low_value,
    number_card,
)

_FILLERS = [number_card(value) for value in (HIGHEST_NUMBER, 14, 13, 2)]
_MOST_FILLERS = 4


def shrink(
    game: MadeGame, rules: Rules, fails: Callable[[MadeGame], bool], is_spent: Callable[[], bool]
) -> None:
    """Go on from each smaller game that still `fails`, until none does or the budget `is_spent`."""
    tried: set[str] = set()
    while True:
        for rough in _smaller(game, rules):
            if is_spent():
                return
            if _size(rough) >= _size(game) or repr(rough) in tried:
                continue
            tried.add(repr(rough))
            candidate = _made_fair(rough, rules)
            if candidate and _size(candidate) < _size(game) and fails(candidate):
                game = candidate
                break
        else:
            return


def _size(game: MadeGame) -> tuple[int, int, int]:
    return len(game.cards), len(game.players), sum(card.kind != "number" for card in game.cards)


def _made_fair(game: MadeGame, rules: Rules) -> MadeGame | None:
    """Add the fewest plain cards that make the game one that the handout allows, if any do."""
    fillers = (
        (filler,) * count
        for count in range(_MOST_FILLERS + 1)
        for filler in (_FILLERS if count else _FILLERS[:1])
    )
    padded = (game._replace(cards=game.cards + extra) for extra in fillers)
    return next((one for one in padded if one.is_fair(rules)), None)


def _smaller(game: MadeGame, rules: Rules) -> Iterator[MadeGame]:
    """Yield the boldest cuts first: whole rounds and seats, then hits, then single cards."""
    playthrough = Playthrough(game.setup(rules))
    rounds, seats = list(playthrough.rounds(playthrough.correct)), range(len(game.players))
    half = len(rounds) // 2
    for kept in (rounds[:half], rounds[half:], *([played] for played in rounds)):
        yield _keeping(game, kept, seats)
    for seat in seats if len(seats) > FEWEST_PLAYERS else ():
        yield _keeping(game, rounds, [other for other in seats if other != seat])
    for fewer in combinations(rounds, len(rounds) - 1):
        yield _keeping(game, fewer, seats)
    for seat in seats:
        for first_card in (_FILLERS[0], _FILLERS[-1]):
            yield _without_hits(game, rounds, seat, first_card)
    yield from _with_lower_max_hits(game, rounds)
    for place in reversed(range(len(game.cards))):
        yield game._replace(cards=game.cards[:place] + game.cards[place + 1 :])
    yield from _with_plainer_cards(game, rounds)


def _keeping(game: MadeGame, rounds: Sequence[PlayedRound], seats: Sequence[int]) -> MadeGame:
    """Keep the cards that these seats drew in these rounds. They then draw the same ones."""
    places = sorted(p for played in rounds for seat in seats for p in played.hands[seat].places)
    cards = tuple(game.cards[place] for place in places if place < len(game.cards))
    return MadeGame(cards, tuple(game.players[seat] for seat in seats))


def _without_hits(game: MadeGame, rounds: Sequence[PlayedRound], seat: int, card: Card) -> MadeGame:
    """Make one seat stand on this card in every round, which leaves the other hands as they are."""
    changes: dict[int, Card | None] = {}
    for played in rounds:
        first, *hits = played.hands[seat].places
        changes |= {first: card, **dict.fromkeys(hits)}
    return _with_max_hit(_changed(game, changes), seat, 1)


def _with_lower_max_hits(game: MadeGame, rounds: Sequence[PlayedRound]) -> Iterator[MadeGame]:
    """Take a card out of a hand, and lower the max hit so that the same others are drawn."""
    for played in rounds[:2]:
        for seat, hand in enumerate(played.hands):
            max_hit = hand.player.max_hit or 0
            for index, card in enumerate(hand.cards[: len(hand.cards) - 1]):
                rest = [*hand.cards[:index], *hand.cards[index + 1 :], None]
                smaller = _changed(game, dict(zip(hand.places, rest, strict=True)))
                if max_hit > low_value(card):
                    yield _with_max_hit(smaller, seat, max_hit - low_value(card))
            if len(hand.cards) > 1 and (total := sum(hand.values[:-1])) > 1 and total <= max_hit:
                yield _with_max_hit(_changed(game, {hand.places[-1]: None}), seat, total - 1)


def _with_plainer_cards(game: MadeGame, rounds: Sequence[PlayedRound]) -> Iterator[MadeGame]:
    """Merge two cards of a hand into one number, or put a number in place of one card."""
    for hand in (hand for played in rounds for hand in played.hands):
        for first, second in combinations(range(len(hand.cards)), 2):
            if (value := hand.values[first] + hand.values[second]) <= HIGHEST_NUMBER:
                merged = {hand.places[first]: number_card(value), hand.places[second]: None}
                yield _changed(game, merged)
    for place, card in enumerate(game.cards):
        for value in (low_value(card), high_value(card)):
            yield _changed(game, {place: number_card(min(value, HIGHEST_NUMBER))})


def _changed(game: MadeGame, changes: dict[int, Card | None]) -> MadeGame:
    """Replace the cards at some places. None takes a card out."""
    cards = (changes.get(place, card) for place, card in enumerate(game.cards))
    return game._replace(cards=tuple(filter(None, cards)))


def _with_max_hit(game: MadeGame, seat: int, max_hit: int) -> MadeGame:
    players = list(game.players)
    players[seat] = replace(players[seat], max_hit=max_hit)
    return game._replace(players=tuple(players))
