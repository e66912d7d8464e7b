"""What the author of a game declares, and the checks that find a mistake at its line."""

import re
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.checks import check_table, checked_name
from jackblack_db.core.errors import GameError, InputError, StrategyError
from jackblack_db.core.limits import MAX_CARDS, MAX_COUNT
from jackblack_db.core.runs import Player, has_source, setting
from jackblack_db.core.text import checked_line, counted, quoted
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.user_code import SETTINGS, users_frames

RANDOM = "random"
_NAME = re.compile("[a-z][a-z0-9_]{0,39}")
# A rule becomes an option of `simulate` and `sweep`, so it cannot be called after one of theirs.
TAKEN_BY_OPTIONS = frozenset(
    {
        *("bom", "charts", "commands", "db", "file", "format", "full", "game", "help", "jobs"),
        *("label", "note", "output", "player", "players", "precision", "quiet", "resume"),
        *("rotate_seats", "scheduler", "seed", "stopped", "strategies", "strategy", "summary"),
        *("tag", "tags", "trials", "vary"),
    }
)
# A counter becomes a key in reports and sweeps, beside these.
_TAKEN_BY_KEYS = frozenset(
    {
        *("actions", "busted", "cards", "command", "commands", "compared_with", "difference"),
        *("losses", "max_hit", "name", "outcome", "played", "point", "seat", "settings"),
        *("split_hands", "standing", "subject", "ties", "total", "trial_no", "wins"),
    }
)
Cards = Deck | Sequence[Card]


@dataclass(frozen=True, eq=False, repr=False)
class Declaration:
    """The fields of a `Game` that its author gives. Its default parts are made from these alone."""

    name: str
    cards: Cards | Callable[[Any], Cards] = ()
    rules: type[RuleSet] = RuleSet
    _: KW_ONLY
    play: Callable[[Any], object] | Engine
    title: str = ""
    seats: Sequence[str] = ("Player1", "Player2")
    table_sizes: Sequence[int] = ()
    house_seats: int = 0
    strategies: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    counters: Sequence[str] = ()
    goal: str | None = None
    lower_is_better: bool = False
    actions: Sequence[str] = ()
    teams: Sequence[Sequence[str]] = ()
    alike: Callable[[Card], object] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.play, Engine):
            _check_declaration(self)

    @property
    def shown_name(self) -> str:
        return self.title or self.name.capitalize()

    @property
    def partners(self) -> list[list[int]]:
        """The numbers of each team's seats, in the order of their first seats."""
        return sorted(sorted(self.seats.index(name) + 1 for name in team) for team in self.teams)

    def is_shared(self, counter: str) -> bool:
        """Whether partners always have this count in common, as they do outcomes and the goal."""
        return counter == self.goal or counter not in self.counters

    def side_name(self, seat: int, names: Sequence[str]) -> str:
        """Name the side of this seat, given the names at the table."""
        team = next((team for team in self.partners if seat in team), [seat])
        return " & ".join(names[partner - 1] for partner in team)

    def sides(self, seats: int) -> list[list[int]]:
        """The seats of each side at a table of this size. With no teams, each player is a side."""
        return self.partners or [[seat] for seat in range(1, seats - self.house_seats + 1)]


def _check_declaration(game: Declaration) -> None:
    _check_name("The game's name", game.name)
    if game.title:
        checked_line("The title", game.title)
    if not callable(game.play):
        raise GameError("`play` must be the function itself, as in play=play.")
    _check_rules(game.rules)
    _check_seats_declared(game)
    _check_teams(game)
    if not (game.alike is None or callable(game.alike)):
        raise GameError("`alike` must be a function, as in alike=lambda card: card.value.")
    _check_names("`counters`", game.counters, _TAKEN_BY_KEYS)
    if game.goal not in (None, *game.counters):
        raise GameError(f"The goal {game.goal!r} is not among the `counters`.")
    if game.lower_is_better is not False and not (game.lower_is_better is True and game.goal):
        raise GameError("`lower_is_better` is True or False, and is about the game's `goal`.")
    if not isinstance(game.actions, list | tuple) or any(type(a) is not str for a in game.actions):
        raise GameError('`actions` must be a list of texts, such as ["hit", "stand"].')
    _check_names("`strategies`", list(game.strategies), frozenset([RANDOM]))
    if not isinstance(game.strategies, dict) or not all(map(callable, game.strategies.values())):
        raise GameError('`strategies` maps names to functions, as in {"bold": bold}.')


def checked_deck(game: Declaration, rules: RuleSet) -> Deck:
    with blaming_game(f"The game {game.name} cannot make its cards."):
        made = game.cards(rules) if callable(game.cards) else game.cards
        cards = list(made.cards if isinstance(made, Deck) else made)
        if len(cards) > MAX_CARDS:
            raise GameError(f"A game has at most {MAX_CARDS:,} cards, not {len(cards):,}.")
        for card in {id(card): card for card in cards}.values():
            _check_card(card)
    return Deck(cards, f"{len(cards)}-card deck")


def check_seats(game: Declaration, players: Sequence[Player]) -> None:
    sizes = sorted({len(game.seats), *game.table_sizes})
    check_table(players, sizes[0], sizes[-1], *SETTINGS)
    if len(players) not in sizes:
        raise InputError(f"The game has no table of {len(players)} seats.")
    named = (RANDOM, *game.strategies)
    for seat, player in enumerate(players, 1):
        strategy = setting(player, "strategy")
        if strategy is not None and seat > len(players) - game.house_seats:
            raise InputError(f"{player.name} is a house seat, so it takes no strategy.")
        if strategy not in (None, *named) and not has_source(player):
            raise InputError(
                f"A strategy is {', '.join(named)}, or a .py or .csv file, "
                f"not {quoted(str(strategy))}."
            )


@contextmanager
def blaming_game(failure: str) -> Iterator[None]:
    """Turn whatever a game's own code raises into a `GameError` that shows the author's lines."""
    try:
        yield
    except StrategyError:
        raise
    except (Exception, SystemExit) as error:
        raise GameError(f"{failure}\n{users_frames(error)}") from error


def _check_name(what: str, name: object) -> None:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise GameError(
            f"{what} must be a word of small letters, digits and _, not {reprlib.repr(name)}."
        )


def _check_names(what: str, names: Sequence[str], taken: frozenset[str]) -> None:
    if not isinstance(names, list | tuple):
        raise GameError(f"{what} must be a list, not {reprlib.repr(names)}.")
    for name in names:
        _check_name(f"Each of {what}", name)
        if name in taken or names.count(name) > 1:
            raise GameError(f"The name {quoted(name)} in {what} is taken. Pick another.")


def _check_rules(rules: object) -> None:
    if not (isinstance(rules, type) and issubclass(rules, RuleSet)):
        raise GameError("`rules` must be a class that extends RuleSet, as in rules=Rules.")
    if "__dataclass_fields__" not in vars(rules):
        # Doing this here spares the author an import.
        dataclass(frozen=True)(rules)
    _check_names("the rules", [declared.name for declared in rules.declared()], TAKEN_BY_OPTIONS)
    for declared in rules.declared():
        declared.checked(declared.default)


def _check_seats_declared(game: Declaration) -> None:
    seats, sizes = game.seats, game.table_sizes
    if not isinstance(seats, list | tuple) or not all(isinstance(name, str) for name in seats):
        raise GameError('`seats` must be a list of names, such as ["North", "South"].')
    if not isinstance(sizes, list | tuple | range) or not all(type(n) is int for n in sizes):
        raise GameError("`table_sizes` must be a list of numbers, such as range(2, 7).")
    check_table([Player(checked_name(name)) for name in seats], 0, len(seats))
    if game.house_seats not in range(min([len(seats), *sizes])):
        house = counted(game.house_seats, "house seat")
        raise GameError(f"Every table needs at least one player, besides the {house}.")


def _check_teams(game: Declaration) -> None:
    if not game.teams:
        return
    players = game.seats[: len(game.seats) - game.house_seats]
    are_lists = all(isinstance(part, list | tuple) and part for part in (game.teams, *game.teams))
    named = [str(name) for team in game.teams for name in team] if are_lists else []
    if sorted(named) != sorted(players) or len(game.teams) < 2:
        raise GameError(
            f"`teams` must put each of {', '.join(players)} in one of two or more lists, "
            'as in [["N", "S"], ["E", "W"]].'
        )
    if set(game.table_sizes) - {len(game.seats)}:
        raise GameError("A game with `teams` has only its own `seats`, so leave out `table_sizes`.")


def _check_card(card: object) -> None:
    if not isinstance(card, Card):
        raise GameError(f"Each of the cards must be a Card, not {reprlib.repr(card)}.")
    are_texts = isinstance(card.kind, str) and isinstance(card.face, str)
    values = [value for value in (card.min_value, card.max_value) if value is not None]
    if not are_texts or not all(type(v) is int and abs(v) <= MAX_COUNT for v in values):
        raise GameError(f"A card has two texts, and two whole numbers or None; not {card}.")
    checked_line("A card's face", card.face)
