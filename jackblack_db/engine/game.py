"""The one object through which the tracker knows a game, whoever wrote it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import check_sampling, seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import (
    GameDefinition,
    Player,
    Recipe,
    Setup,
    sampling_arguments,
    setting,
)
from jackblack_db.engine.counting import Counting, Engine
from jackblack_db.engine.declaration import Declaration, check_seats, checked_deck
from jackblack_db.engine.learning import Learning
from jackblack_db.engine.objective import DerivedFigure, Objective
from jackblack_db.engine.reporting import Reporting
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.sessions import LogJudge
from jackblack_db.engine.user_code import check_source
from jackblack_db.stats.measures import WIN_RATE


class ExactOdds(Protocol):
    """A game's exact solver."""

    def odds(self, setup: Setup) -> Sequence[Mapping[str, Any]]: ...

    def odds_page(self, setup: Setup, rows: Sequence[Any]) -> Page: ...


@dataclass(frozen=True)
class NearestChart:
    """A chart as the text of its `csv` file, and how it differs from the strategy that it is from.

    In `inexact_cells` of its cells it plays some hands differently. `win_change` is what it adds
    to the player's `win_rate` at this table. Both are exact for cards drawn with replacement,
    unless someone there has a Python strategy. Then they come from play, and the change has a 95%
    interval, from `win_change_low` to `win_change_high`. Both are None in Blackjack, and if
    nothing can change.
    """

    csv: str = field(repr=False)
    inexact_cells: int = 0
    win_rate: float | None = None
    win_change: float | None = None
    win_change_low: float | None = None
    win_change_high: float | None = None


class Variant(NamedTuple):
    """The `game` to use when a `rule`, such as `bidding`, is yes.

    It has its own figures and objective, but the usual game's name, commands and rules.
    """

    rule: str
    game: "Game"

    @property
    def option(self) -> str:
        return f"--{self.rule.replace('_', '-')} yes"


def _named_strategy(player: Player, _rules: Mapping[str, Any] | None = None) -> object:
    return setting(player, "strategy")


def player_options(players: Iterable[str]) -> list[str]:
    """Put `--player` before each player, as the game writes them."""
    return [word for player in players for word in ("--player", player)]


def _named_players(recipe: Recipe) -> list[str]:
    written = []
    for player in recipe.players:
        strategy = _named_strategy(player)
        written.append(f"{player.name}={strategy}" if strategy else player.name)
    return player_options(written)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game(Declaration):
    """A card game: its `name`, its `cards`, its `rules` and the function that will `play` it.

    `cards` is a list, or a function that makes one from the rules. A game of dice needs none.
    `play` is given a `Trial`.
    `seats` are the players' usual names, and `table_sizes` the numbers that may play instead.
    The last `house_seats` only hold cards, as a dealer or the board does. `strategies` are ways to
    play that have names, besides `random`. `counters` name the whole numbers that `play` adds up
    for each seat, and `goal` is the one by which players are ranked, if it is not wins. They want
    it high, unless `lower_is_better`. `actions` lists every action for a learning agent, and is
    needed only if random play misses some. `teams` lists the seats that are partners. `alike`
    tells the solver all that matters about a card, so that it can treat some as one.

    The other fields are for the built-in games, which replace some of the defaults.
    """

    custom_report: Reporting | None = None
    custom_counting: Counting | None = None
    derived_objective: DerivedFigure | None = None
    custom_learning: Learning | None = None
    """A built-in game without this has no choices."""
    exact_odds: Callable[[], ExactOdds] | None = None
    """This returns a module, which is imported only when it is needed."""
    nearest_chart: Callable[[Setup, str], NearestChart] | None = None
    """Given a player's name, a chart that plays like them."""
    log_judge: Callable[[], LogJudge] | None = None
    """A game that is played for money has this. It too returns a module."""
    check_deck: Callable[[Deck], None] | None = None
    """With this, users may bring their own decks, and `cards` is only the default."""
    check_players: Callable[[Sequence[Player], Any], None] | None = None
    """It is given the rules too, which may limit what a player can be."""
    strategy_of: Callable[[Player, Mapping[str, Any]], object] = _named_strategy
    """The name of a player's strategy, which a game may leave to its rules."""
    plan_of: Callable[[Player], str] | None = None
    """What a list of runs should say of a player beyond that name, such as how they bet."""
    table_arguments: Callable[[Recipe], list[str]] = _named_players
    """The options of `simulate` that give a recipe's players, and its deck if that can vary."""
    variant: Variant | None = None
    has_command_group: bool = True
    """False for the one game whose commands need no prefix."""
    definition: GameDefinition | None = None
    """The tracker sets this for a game that is not built in, and `load_again` for one in a file."""
    load_again: "Callable[[], Game] | None" = None

    def __repr__(self) -> str:
        return f"Game({self.name!r})"

    def under(self, rules: Mapping[str, Any]) -> "Game":
        """The game as these rules make it, which is itself or its variant."""
        if self.variant and rules.get(self.variant.rule) in ("yes", True):
            return self.variant.game
        return self

    def no_choices_error(self, refusal: str) -> InputError:
        """The `refusal`, unless only the variant has choices. Then the error names its option."""
        if self.variant and not self.counting.traits:
            return InputError(
                f"{self.shown_name} has no choices to make without {self.variant.option}. Add that "
                f'option, or in Python the rule {self.variant.rule}="yes".'
            )
        return InputError(refusal)

    # The defaults are imported only for a game that needs them, which keeps start-up short.

    @cached_property
    def engine(self) -> Engine:
        if isinstance(self.play, Engine):
            return self.play
        from jackblack_db.engine.plain.engine import plain_engine

        return plain_engine(self, self.play)

    @cached_property
    def report(self) -> Reporting:
        if self.custom_report:
            return self.custom_report
        from jackblack_db.engine.plain.report import plain_report

        return plain_report(self)

    @cached_property
    def counting(self) -> Counting:
        if self.custom_counting:
            return self.custom_counting
        from jackblack_db.engine.plain.engine import plain_counting

        return plain_counting(self)

    @cached_property
    def objective(self) -> Objective:
        """Where a sweep leads with a figure of the whole table, players are ranked by wins."""
        main = self.counting.main
        return Objective(
            main if main in self.counting.measures else WIN_RATE, self.derived_objective
        )

    @cached_property
    def learning(self) -> Learning | None:
        if isinstance(self.play, Engine):
            return self.custom_learning
        from jackblack_db.engine.plain.learning import plain_learning

        return plain_learning(self, self.play)

    def deck_for(self, rules: RuleSet) -> Deck:
        if isinstance(self.play, Engine):
            cards = self.cards(rules) if callable(self.cards) else self.cards
            return cards if isinstance(cards, Deck) else Deck(cards)
        return checked_deck(self, rules)

    def command(self, verb: str) -> list[str]:
        """The words that start one of its commands, such as `war sweep`."""
        if self.definition and self.definition.file is not None:
            return ["game", verb, self.definition.file]
        return [self.name, verb] if self.has_command_group else [verb]

    def repeat_arguments(self, recipe: Recipe) -> list[str]:
        """The command line that plays a recipe."""
        return [
            *self.command("simulate"),
            *self.table_arguments(recipe),
            *self.rules.read(recipe.rules).arguments(),
            *sampling_arguments(recipe),
        ]

    def check_seats(self, players: Sequence[Player], rules: RuleSet | None = None) -> None:
        if self.check_players:
            self.check_players(players, rules or self.rules())
        else:
            check_seats(self, players)

    def check(self, setup: Setup) -> None:
        """Raise `InputError` unless the setup can be played."""
        check_sampling(setup)
        rules = self.rules.read(setup.rules)
        self.check_seats(setup.players, rules)
        for player in setup.players:
            check_source(player)
        if self.check_deck:
            self.check_deck(setup.deck)
        elif list(setup.deck.cards) != list((own := self.deck_for(rules)).cards):
            raise InputError(f"This game is played only with its own {own.source}.")
        else:
            seed_of(setup)
