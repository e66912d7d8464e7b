"""The games that a program is tried on, made afresh from a seed."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from jackblack_db.classroom.expected import Figures
from jackblack_db.classroom.hard_deck import hard_cards
from jackblack_db.classroom.playthrough import PlayedRound, Playthrough
from jackblack_db.classroom.round_maker import (
    MOST_SYMBOLS_IN_HAND,
    THEMES,
    RoundMaker,
    Theme,
    cards_in_order,
)
from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.runs import Player, Setup
from jackblack_db.games.jackblack.rules import (
    FEWEST_PLAYERS,
    HIGHEST_NUMBER,
    KINDS,
    MOST_PLAYERS,
    Rules,
    number_card,
)

_NAMES = ("Ann", "Bob", "Cy", "Dealer", "Eve", "Flo", "Gus", "Hal", "Ivy", "JackBlack", "Kim")
_RANDOM_GAMES = 45
_ROUNDS_TRIED = 500
_TINY_DECK = 6
# These overflow a small array. A longer hand would stall a program that tries every subset of it.
_CARDS_IN_LONG_HAND, _ROUNDS_IN_LONG_GAME = 14, 110

_Wanted = tuple[Theme, Callable[[PlayedRound], bool]]
_WON: _Wanted = "open", lambda played: len(played.leaders) == 1
_TIED: _Wanted = "tie", lambda played: len(played.leaders) > 1
_BUST: _Wanted = "all-bust", lambda played: not played.leaders


class MadeGame(NamedTuple):
    """A deck, from its top card down, and who plays it."""

    cards: tuple[Card, ...]
    players: tuple[Player, ...]

    def setup(self, rules: Rules) -> Setup:
        return Setup(
            "jackblack", Deck(list(self.cards)), list(self.players), rules.stored(), None, 1
        )

    def is_fair(self, rules: Rules) -> bool:
        """Whether every right program must play it alike, and soon.

        The handout promises a deck that lasts more than one round. Nor does it say how an average
        that lies halfway is rounded, or what happens if the deck runs out twice.
        """
        if not self.cards:
            return False
        playthrough = Playthrough(self.setup(rules))
        *earlier, last = rounds = list(playthrough.rounds(playthrough.correct))
        hands = (hand.cards for played in rounds for hand in played.hands)
        most_symbols = max(sum(card.kind == "symbol" for card in hand) for hand in hands)
        return (
            bool(earlier)
            and last.cards_needed <= last.cards_left + len(self.cards)
            and most_symbols <= MOST_SYMBOLS_IN_HAND
            and Figures.of(playthrough, rounds).round_alike
        )


class GameMaker:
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

    def start_up_games(self) -> dict[tuple[bool, bool], MadeGame]:
        """Make a game for each choice of a given or a default deck, and of players."""
        while True:
            given, default = self._tiny(), self._tiny()
            games = {
                (has_deck, has_players): MadeGame(
                    (given if has_deck else default).cards,
                    (given if has_players else default).players,
                )
                for has_deck in (True, False)
                for has_players in (True, False)
            }
            if (
                given.cards != default.cards
                and given.players != default.players
                and all(game.is_fair(self._rules) for game in games.values())
            ):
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
