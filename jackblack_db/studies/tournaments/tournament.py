"""What a tournament is: its entrants, their tables, and the terms on which they play."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import as_played, check_sampling
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_SECONDS_PER_DECISION
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import GameDefinition, Player, Recipe, Record, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import counted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import BUILT_IN_GAMES
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.entrants import Terms
from jackblack_db.stats.precision import checked_precision
from jackblack_db.studies.sweeps.grid import Experiment, Grid, Point
from jackblack_db.studies.tournaments.designs import MOST_TABLES_IN_FULL, tables_for

RANKED = "ranked"

# Every block of every seat is stored, so a great many tables get the fewest that give an interval.
_BLOCKS, _BLOCKS_OF_MANY_TABLES = 100, 30

_PLAIN_VIEWS = "jackblack_db.engine.plain.views"

LineUp = tuple[str, ...]
"""Entrants' names in seat order."""


class Fault(NamedTuple):
    """Why an entrant was put out, and where in its own code.

    `table` and `seed` say what was being played, unless it failed before that.
    """

    status: str
    reason: str
    trial_no: int | None = None
    file: str | None = None
    line_no: int | None = None
    line: str | None = None
    table: LineUp | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Entrant:
    """A strategy in a tournament. One with a `fault` was put out, and sits at no table."""

    player: Player
    fault: Fault | None = None
    behind_best: float | None = None
    is_repeatable: bool = True

    @property
    def name(self) -> str:
        return self.player.name


@dataclass(frozen=True)
class Tournament:
    """A stored tournament, without its counts.

    `tables` holds the names at each table in seat order, and `played` the numbers of those that
    have been played, counted from 1. `trials` is for each table.
    """

    id: int
    uid: str
    created_at: str
    game: str
    label: str | None
    note: str | None
    deck_id: int
    deck_source: str
    deck_fingerprint: str
    seed: int
    trials: int
    rules: Record
    version: str
    seats: int
    house: Sequence[str]
    blocks: int
    precision: float | None
    time_limit: float
    tags: Sequence[str]
    is_finished: bool
    entrants: Sequence[Entrant] = field(repr=False)
    tables: Sequence[LineUp] = field(repr=False)
    played: Sequence[int] = field(repr=False)
    definition: GameDefinition | None = field(repr=False)


class TooFewEntrantsError(InputError):
    """So many entrants were put out that the rest cannot fill a table."""


@dataclass(frozen=True, kw_only=True)
class Contest:
    """All that it takes to play a tournament. The `house` sits after the entrants' `seats`.

    In a game with teams, one of those seats is a whole team's.
    """

    game: Game
    deck: Deck
    rules: Record
    seats: int
    house: Sequence[str]
    seed: int
    trials: int
    precision: float | None
    time_limit: float
    confinement: Confinement = Confinement()
    entrants: Sequence[Entrant] = ()
    tables: Sequence[LineUp] = ()

    @cached_property
    def survivors(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.fault is None]

    @cached_property
    def by_name(self) -> dict[str, Entrant]:
        return {entrant.name: entrant for entrant in self.entrants}

    @cached_property
    def deck_fingerprint(self) -> str:
        return self.deck.fingerprint

    @cached_property
    def sides(self) -> list[list[int]]:
        """The game's own seats that each entrant at a table takes."""
        return self.game.sides(self.seats + self.game.house_seats)

    @property
    def blocks(self) -> int:
        is_many = len(self.tables) > MOST_TABLES_IN_FULL
        return min(self.trials, _BLOCKS_OF_MANY_TABLES if is_many else _BLOCKS)

    @property
    def terms(self) -> Terms | None:
        """What guarding its entrants takes, or None if all of its code is built in."""
        game = self.game
        if not (game.definition or any(entrant.player.code for entrant in self.entrants)):
            return None
        views = _PLAIN_VIEWS if game.definition else BUILT_IN_GAMES[game.name].module
        modules = ("numpy", "jackblack_db.execution.entrant_process", views)
        return Terms(self.time_limit, self.confinement.memory_limit, modules)

    def seated(self) -> "Contest":
        """Return it with tables for its survivors, as if nobody else had entered."""
        names = [entrant.name for entrant in self.survivors]
        if len(names) < self.seats:
            faults = (
                f"\n{e.name} {e.fault.status}: {e.fault.reason}" for e in self.entrants if e.fault
            )
            raise TooFewEntrantsError(
                f"A table has {counted(self.seats, 'seat')}, but only {len(names)} of the "
                f"{len(self.entrants)} entrants can play.{''.join(faults)}"
            )
        tables = tables_for(len(names), self.seats, self.seed)
        return replace(self, tables=[tuple(names[n] for n in table) for table in tables])

    def players_of(self, line_up: LineUp) -> list[Player]:
        """Return a whole table. An entrant that sits there again gets its seat's number too."""
        sides = zip(self.sides, line_up, strict=True)
        line_up = tuple(name for _, name in sorted((n, name) for side, name in sides for n in side))
        players = [self.by_name[name].player for name in line_up]
        return [
            *(
                replace(player, name=f"{player.name}#{seat + 1}")
                if player.name in line_up[:seat]
                else player
                for seat, player in enumerate(players)
            ),
            *map(Player, self.house),
        ]

    def setup_of(self, line_up: LineUp) -> Setup:
        game, players = self.game, self.players_of(line_up)
        own_game = game if game.definition else None
        return Setup(game.name, self.deck, players, self.rules, self.seed, self.trials, own_game)

    def arguments_for(self, line_up: LineUp, seed: int, trials: int) -> list[str]:
        """Return the command line that plays one table again, and stores its cards."""
        players = self.players_of(line_up)
        recipe = Recipe(self.deck_fingerprint, players, self.rules, seed, trials)
        return self.game.repeat_arguments(recipe)

    def experiment(self) -> Experiment:
        """Return the tables as the points of a grid, with the same numbers."""
        fingerprint, source = self.deck_fingerprint, self.deck.source
        points = {
            table_no: Point({}, self.players_of(line_up), self.rules, fingerprint, source)
            for table_no, line_up in enumerate(self.tables, 1)
        }
        decks, grid = {fingerprint: self.deck}, Grid(points)
        return Experiment(self.game, grid, decks, self.seed, self.trials, most_blocks=self.blocks)


def contest_of(
    game: Game,
    rules: Record,
    deck: Deck | FilePath | None,
    seats: int | None,
    trials: int,
    precision: float | str | None,
    seed: int | None,
    time_limit: float,
) -> Contest:
    """Return a contest that has no entrants yet."""
    read, seed = game.rules.read(rules), seed_or_new(seed)
    game = game.under(read.stored())
    if game.counting.entrant is None:
        raise game.no_choices_error(
            f"{game.shown_name} has no tournaments, since its strategies do not play against each "
            "other. A sweep can compare them."
        )
    setup = Setup(game.name, game.deck_for(read), [], read.stored(), seed, trials)
    check_sampling(setup)
    return Contest(
        game=game,
        deck=_checked_deck(game, setup, deck),
        rules=read.stored(),
        seats=_checked_seats(game, seats),
        house=list(game.seats[len(game.seats) - game.house_seats :]),
        seed=seed,
        trials=trials,
        precision=None if precision is None else checked_precision(precision, game.counting.main),
        time_limit=checked_time_limit(time_limit),
    )


def checked_time_limit(seconds: object) -> float:
    if not isinstance(seconds, int | float) or not 0 < seconds <= MAX_SECONDS_PER_DECISION:
        raise InputError(
            f"--time-limit must be above 0 and at most {MAX_SECONDS_PER_DECISION:,} seconds, "
            f"not {seconds!r}."
        )
    return float(seconds)


def _checked_deck(game: Game, usual: Setup, deck: Deck | FilePath | None) -> Deck:
    if with_deck := game.counting.table_axes.get("deck"):
        usual = with_deck(usual, deck)
    elif deck is not None:
        raise InputError(f"{game.shown_name} is played only with its own cards. Leave out --deck.")
    if game.check_deck:
        game.check_deck(usual.deck)
    return as_played(usual).deck


def _checked_seats(game: Game, seats: int | None) -> int:
    sizes = sorted({size - game.house_seats for size in (len(game.seats), *game.table_sizes)})
    sizes = [len(game.teams)] if game.teams else sizes
    if seats is not None and seats not in sizes:
        allowed = ", ".join(map(str, sizes))
        raise InputError(f"In {game.shown_name}, --seats can be {allowed}, but not {seats}.")
    return sizes[0] if seats is None else seats
