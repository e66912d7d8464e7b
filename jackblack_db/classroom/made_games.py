"""The games that a program is tried on, and cutting one that it fails down to a few cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, cycle, product
from random import Random
from typing import NamedTuple

from jackblack_db.classroom.expected import Figures
from jackblack_db.classroom.hard_deck import (
    MOST_SYMBOLS_IN_HAND,
    THEMES,
    RoundMaker,
    Theme,
    cards_in_order,
    hard_cards,
)
from jackblack_db.classroom.playthrough import PlayedRound, Playthrough
from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.runs import Player, Setup
from jackblack_db.games.jackblack.files import deck_lines
from jackblack_db.games.jackblack.rules import (
    FEWEST_PLAYERS,
    HIGHEST_NUMBER,
    KINDS,
    MOST_PLAYERS,
    Rules,
    high_value,
    low_value,
    number_card,
)
from jackblack_db.games.jackblack.strategies import strategy_text

_NAMES = ("Ann", "Bob", "Cy", "Dealer", "Eve", "Flo", "Gus", "Hal", "Ivy", "JackBlack", "Kim")
_RANDOM_GAMES = 45
# The first two are in the handout's deck. In UTF-8 they take three bytes, two and three.
_WIDE_SYMBOLS = "–¦♠"
_ROUNDS_TRIED = 500
_TINY_DECK = 6
# These overflow a small array. A longer hand would stall a program that tries every subset of it.
_CARDS_IN_LONG_HAND, _ROUNDS_IN_LONG_GAME = 14, 110

_Wanted = tuple[Theme, Callable[[PlayedRound], bool]]
_WON: _Wanted = "open", lambda played: len(played.leaders) == 1
_TIED: _Wanted = "tie", lambda played: len(played.leaders) > 1
_BUST: _Wanted = "all-bust", lambda played: not played.leaders

_FILLERS = [number_card(value) for value in (HIGHEST_NUMBER, 14, 13, 2)]
_MOST_FILLERS = 4


class MadeGame(NamedTuple):
    """A deck, from its top card down, and who plays it."""

    cards: tuple[Card, ...]
    players: tuple[Player, ...]

    def setup(self, rules: Rules) -> Setup:
        return Setup(
            "jackblack", Deck(list(self.cards)), list(self.players), rules.stored(), None, 1
        )

    @property
    def card_lines(self) -> list[str]:
        """The lines of its deck file, but for the count."""
        return [line.rstrip("\n") for line in deck_lines(Deck(list(self.cards)))][1:]

    @property
    def player_lines(self) -> list[str]:
        return [f"{player.name} {strategy_text(player)}" for player in self.players]

    def is_fair(self, rules: Rules) -> bool:
        """Whether every right program must play it alike, and soon.

        The handout promises a deck that lasts more than one round. Nor does it say how an average
        that lies halfway is rounded, or what happens if the deck runs out twice.
        """
        if not self.cards:
            return False
        playthrough = Playthrough(self.setup(rules))
        rounds = list(playthrough.rounds())
        last = rounds[-1]
        hands = (cards for played in rounds for cards in played.cards)
        most_symbols = max(sum(card.kind == "symbol" for card in hand) for hand in hands)
        return (
            len(rounds) > 1
            and last.cards_needed <= last.cards_left + len(self.cards)
            and most_symbols <= MOST_SYMBOLS_IN_HAND
            and Figures.of(playthrough, rounds).round_alike
        )


class GameMaker:
    """Makes the games that one seed gives."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._random = rules, Random(seed)

    def simple_games(self) -> Iterator[MadeGame]:
        """Yield games that each add one thing, so that a crash shows what it is due to."""
        for kinds in (["number"], ["number", "word"], ["number", "symbol"]):
            for runs_out in (False, True):
                yield self._fair(self._simple, kinds, [_WON] * 3, runs_out)
        for rounds in ([_WON, _TIED], [_WON, _BUST], [_TIED, _BUST], [_TIED] * 2, [_BUST] * 2):
            yield self._fair(self._simple, ["number"], rounds, False)

    def varied_games(self) -> Iterator[MadeGame]:
        """Yield games at every size of table, two hard decks, a long hand and a long game."""
        sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        for number in range(_RANDOM_GAMES):
            yield self._fair(self._varied, sizes[number % len(sizes)], number)
        for seats in (2, 4):
            yield self._fair(self._hard, seats)
        yield self._fair(self._long_hand)
        yield self._fair(self._long_game)

    def wide_symbols(self) -> MadeGame:
        """Make a game whose symbols are outside ASCII."""
        game = self._fair(self._simple, ["number", "symbol"], [_WON] * 5, False)
        faces = cycle(_WIDE_SYMBOLS)
        cards = (c._replace(face=next(faces)) if c.kind == "symbol" else c for c in game.cards)
        return game._replace(cards=tuple(cards))

    def start_up_games(self) -> dict[tuple[bool, bool], MadeGame]:
        """Make four games, by whether the deck is given, and whether the players are."""
        while True:
            given, default = self._tiny(), self._tiny()
            games = {
                (True, True): given,
                (True, False): MadeGame(given.cards, default.players),
                (False, True): MadeGame(default.cards, given.players),
                (False, False): default,
            }
            both_differ = given.cards != default.cards and given.players != default.players
            if both_differ and all(game.is_fair(self._rules) for game in games.values()):
                return games

    def _fair(self, make: Callable[..., MadeGame], *arguments: object) -> MadeGame:
        while not (game := make(*arguments)).is_fair(self._rules):
            pass
        return game

    def _table(self, seats: int, *, is_ordinary: bool) -> tuple[Player, ...]:
        """Seat some players. At a table that is not ordinary, some have an extreme max hit."""
        random, target = self._random, self._rules.target

        def max_hit() -> int:
            if is_ordinary or random.random() < 0.7:
                return random.randint(target // 2, target - 3)
            return random.choice([1, target - 1, random.randint(1, target - 1)])

        return tuple(Player(name, max_hit()) for name in random.sample(_NAMES, seats))

    def _tiny(self) -> MadeGame:
        """Make a game that needs no shrinking, since it is tried with files that go in pairs."""
        random, target = self._random, self._rules.target
        values = (random.randint(1, min(HIGHEST_NUMBER, target)) for _ in range(_TINY_DECK))
        names = random.sample(_NAMES, FEWEST_PLAYERS)
        players = (Player(name, random.randint(1, target // 3)) for name in names)
        return MadeGame(tuple(map(number_card, values)), tuple(players))

    def _simple(self, kinds: Sequence[str], wanted: Sequence[_Wanted], runs_out: bool) -> MadeGame:
        players = self._table(FEWEST_PLAYERS, is_ordinary=True)
        maker = RoundMaker(players, self._rules, self._random, kinds)
        rounds = []
        for theme, is_wanted in wanted:
            tries = (maker.round(theme, most_symbols=1) for _ in range(_ROUNDS_TRIED))
            rounds += [next(filter(is_wanted, tries), None) or maker.round(theme)]
        cards = cards_in_order(rounds)
        return MadeGame(tuple(cards[:-1] if runs_out else cards), players)

    def _varied(self, seats: int, number: int) -> MadeGame:
        random, players = self._random, self._table(seats, is_ordinary=False)
        kinds = random.choice([KINDS, KINDS, KINDS, ["number", "word"], ["number", "symbol"]])
        maker = RoundMaker(players, self._rules, random, kinds)
        # Some games pass round 10, so that a program must print counts of two digits.
        themes = random.choices(THEMES, k=random.choice([2, 3, 4, 6, 12]))
        *rounds, last = map(maker.round, themes)
        needed = last.cards_needed
        # The deck ends with the round, in its deal, just after the deal, or among the hits.
        ends = [needed, 1, seats - 1, needed, seats, random.randint(1, needed), needed - 1]
        cards = cards_in_order(rounds) + cards_in_order([last])[: ends[number % len(ends)]]
        return MadeGame(tuple(cards), players)

    def _hard(self, seats: int) -> MadeGame:
        players = self._table(seats, is_ordinary=True)
        return MadeGame(tuple(hard_cards(players, self._rules, self._random)), players)

    def _long_hand(self) -> MadeGame:
        """Make a game in which the first seat draws nothing but 1s."""
        size = min(_CARDS_IN_LONG_HAND, self._rules.target)
        first, second = self._table(FEWEST_PLAYERS, is_ordinary=True)
        others = (self._random.randint(5, HIGHEST_NUMBER) for _ in range(_CARDS_IN_LONG_HAND))
        cards = map(number_card, [*[1] * (size + 1), *others])
        return MadeGame(tuple(cards), (Player(first.name, size - 1), second))

    def _long_game(self) -> MadeGame:
        players = self._table(3, is_ordinary=True)
        maker = RoundMaker(players, self._rules, self._random)
        rounds = [maker.round("open") for _ in range(_ROUNDS_IN_LONG_GAME)]
        return MadeGame(tuple(cards_in_order(rounds)), players)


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
    if game.is_fair(rules):
        return game
    for count, filler in product(range(1, _MOST_FILLERS + 1), _FILLERS):
        padded = game._replace(cards=game.cards + (filler,) * count)
        if padded.is_fair(rules):
            return padded
    return None


def _smaller(game: MadeGame, rules: Rules) -> Iterator[MadeGame]:
    """Yield the boldest cuts first: whole rounds and seats, then hits, then single cards."""
    rounds = list(Playthrough(game.setup(rules)).rounds())
    seats = range(len(game.players))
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
