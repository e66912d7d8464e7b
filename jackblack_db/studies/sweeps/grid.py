"""A sweep: the same shuffles, played at every point of a grid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import check_sampling
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_counted_draws
from jackblack_db.core.runs import (
    SHORT_FINGERPRINT,
    GameDefinition,
    Player,
    Recipe,
    Record,
    Setup,
    has_own_strategy,
)
from jackblack_db.engine.counting import Counting
from jackblack_db.engine.game import Game
from jackblack_db.engine.inputs import Inputs, every_rule, game_inputs, shared_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.store.queries.samples import WHOLE_TABLE

MOST_BLOCKS = 200

Value = int | float | str


class Point(NamedTuple):
    """What is played at a point. `settings` has the varied values, keyed as in `--vary`."""

    settings: Mapping[str, Value]
    players: Sequence[Player]
    rules: Record
    deck_fingerprint: str
    deck_source: str

    @property
    def own_players(self) -> list[Player]:
        """The players who have a user's own strategy."""
        return list(filter(has_own_strategy, self.players))


@dataclass(frozen=True)
class Grid:
    """A sweep's points by number. The last axis changes fastest.

    The oldest sweeps were stored with less detail, and are finished and replayed with as little.
    """

    at: Mapping[int, Point] = field(repr=False)
    rotates_seats: bool = False
    keeps_rotations: bool = True
    keeps_cases: bool = True

    @property
    def keeps_rotations_apart(self) -> bool:
        return self.rotates_seats and self.keeps_rotations

    @cached_property
    def players(self) -> Sequence[Player]:
        """The players in seat order. If their number varies, those of the largest table."""
        return max((point.players for point in self.at.values()), key=len)

    @cached_property
    def varied(self) -> Mapping[str, Sequence[Value]]:
        """Each axis's values, as a `range` if they are consecutive numbers."""
        return {
            axis: _as_range_if_consecutive(
                list(dict.fromkeys(point.settings[axis] for point in self.at.values()))
            )
            for axis in self.at[1].settings
        }

    @cached_property
    def points(self) -> dict[int, list[int | None]]:
        """Every seat's max hit at each point."""
        return {n: [player.max_hit for player in point.players] for n, point in self.at.items()}

    @property
    def varied_seats(self) -> list[int]:
        return [seat for seat in map(self.seat_of, self.varied) if seat]

    def seat_of(self, axis: str) -> int | None:
        """The seat of the player whom an axis changes, if any."""
        seats = {player.name: seat for seat, player in enumerate(self.players, 1)}
        return seats.get(axis) or seats.get(axis.rpartition(".")[0])

    def describe(self) -> list[str]:
        return [f"{axis}={_as_vary_text(values)}" for axis, values in self.varied.items()]


class Focus(NamedTuple):
    """What a sweep asks: how one `axis` changes the main figure of one `seat`, or the table's."""

    axis: str | None
    seat: int

    def others(self, settings: Mapping[str, Value]) -> dict[str, Value]:
        return {axis: value for axis, value in settings.items() if axis != self.axis}


def focus_of(grid: Grid, counting: Counting) -> Focus:
    """Focus on the first axis that changes a player, or else on the first axis and player."""
    of_players = [axis for axis in grid.varied if grid.seat_of(axis)]
    axis = next(iter(of_players or grid.varied), None)
    if counting.main not in counting.measures:
        return Focus(axis, WHOLE_TABLE)
    return Focus(axis, (axis and grid.seat_of(axis)) or 1)


class Seating(NamedTuple):
    """One rotation of the seats at one point. Without --rotate-seats there is only rotation 0."""

    point_no: int
    rotation: int


class Experiment(NamedTuple):
    """A grid, and all else that it takes to play it. `decks` is by fingerprint."""

    game: Game
    grid: Grid
    decks: Mapping[str, Deck]
    seed: int
    trials: int
    most_blocks: int = MOST_BLOCKS

    @property
    def blocks(self) -> list[range]:
        return blocks_of(self.trials, self.most_blocks)

    @property
    def counting(self) -> Counting:
        return self.game.counting

    def seats_at(self, point_no: int) -> int:
        """How many players have results at a point. House seats have none."""
        return len(self.grid.at[point_no].players) - self.game.house_seats

    def seatings_at(self, point_no: int) -> list[Seating]:
        rotations = self.seats_at(point_no) if self.grid.rotates_seats else 1
        return [Seating(point_no, rotation) for rotation in range(rotations)]

    def setups_at(self, point_no: int) -> list[Setup]:
        """A setup for each rotation. Rotation n has sent the first n players to the back."""
        point, seats = self.grid.at[point_no], self.seats_at(point_no)
        deck, players = self.decks[point.deck_fingerprint], point.players
        line_ups = (
            [*players[turn:seats], *players[:turn], *players[seats:]]
            for _, turn in self.seatings_at(point_no)
        )
        own_game = self.game if self.game.definition else None
        return [
            Setup(self.game.name, deck, line_up, point.rules, self.seed, self.trials, own_game)
            for line_up in line_ups
        ]

    def runs_own_code(self, point_no: int) -> bool:
        """Whether a user's game or a user's strategy is played there."""
        return bool(self.game.definition or self.grid.at[point_no].own_players)

    def draws_per_trial(self, points: Iterable[int]) -> int:
        """Roughly how many cards it takes to play one trial at each of these points."""
        draws = self.game.engine.draws_per_trial
        return sum(draws(setup) for point_no in points for setup in self.setups_at(point_no))

    def check(self) -> None:
        """Raise `InputError` unless every point can be played."""
        game = self.game
        seats = sum(map(len, teams := game.partners))
        turned = sorted(sorted(seat % seats + 1 for seat in team) for team in teams)
        if self.grid.rotates_seats and turned != teams:
            raise InputError("--rotate-seats would break up the teams. Hold a tournament instead.")
        # A large deck is slow to check, so each is checked once.
        with_checked_deck, checked = replace(game, check_deck=lambda _deck: None), set()
        check_sampling(self.setups_at(1)[0])
        for point_no, point in self.grid.at.items():
            for turn, setup in enumerate(self.setups_at(point_no)):
                try:
                    (with_checked_deck if point.deck_fingerprint in checked else game).check(setup)
                except InputError as error:
                    raise located_error(error, point.settings, is_rotated=turn > 0) from None
                checked.add(point.deck_fingerprint)
        check_counted_draws(self.trials * self.draws_per_trial(self.grid.at))


@dataclass(frozen=True)
class Sweep:
    """A stored sweep, without its counts. `finished` holds the numbers of its finished points.

    Its deck and `rules` are those of the first point.
    """

    id: int
    uid: str
    created_at: str
    deck_id: int
    deck_source: str
    deck_fingerprint: str
    seed: int
    trials: int
    rules: Record
    version: str
    grid: Grid
    finished: list[int]
    game: str = "jackblack"
    label: str | None = None
    note: str | None = None
    tags: Sequence[str] = ()
    precision: float | None = None
    definition: GameDefinition | None = field(default=None, repr=False)

    @property
    def name(self) -> str:
        return f"sweep {self.id}" if self.label is None else f"sweep {self.id} ({self.label})"

    def inputs(self) -> Inputs:
        """What its points have in common. A rule that changes with an axis has all its values."""
        each = [point_inputs(self, point_no) for point_no in self.grid.at]
        common, axes = shared_inputs(each), {axis.replace("-", " ") for axis in self.grid.varied}
        names = dict.fromkeys(name for own in each for name in own.rules if name not in axes)
        values = {n: dict.fromkeys(own.rules[n] for own in each if n in own.rules) for n in names}
        return common._replace(rules={name: " or ".join(own) for name, own in values.items()})

    def recipe_at(self, point_no: int) -> Recipe:
        at = self.grid.at[point_no]
        return Recipe(at.deck_fingerprint, at.players, at.rules, self.seed, self.trials)

    @property
    def unfinished(self) -> list[int]:
        return sorted(self.grid.at.keys() - set(self.finished))


def point_inputs(sweep: Sweep, point_no: int, *, with_unused: bool = False) -> Inputs:
    game, point, sample = game_of(sweep), sweep.grid.at[point_no], game_inputs(sweep)
    if "deck" in game.counting.table_axes:
        sample["deck"] = f"{point.deck_source} ({point.deck_fingerprint[:SHORT_FINGERPRINT]})"
    rotated = ", in every rotation" if sweep.grid.rotates_seats else ""
    sample |= {"seed": str(sweep.seed), "trials": f"{sweep.trials:,} a point{rotated}"}
    rules = every_rule(game, point.rules, None if with_unused else point.players)
    return Inputs(sample, rules, point.players)


def blocks_of(trials: int, most: int = MOST_BLOCKS) -> list[range]:
    """Divide the trials, counted from 0, into nearly equal blocks. Stored sweeps rely on this.

    >>> blocks_of(300)[:3]
    [range(0, 1), range(1, 3), range(3, 4)]
    """
    count = min(trials, most)
    edges = (block * trials // count for block in range(count + 1))
    return [range(start, stop) for start, stop in pairwise(edges)]


def describe_settings(settings: Mapping[str, Value]) -> str:
    return ", ".join(f"{axis}={value}" for axis, value in settings.items())


def located_error(
    error: InputError, settings: Mapping[str, Value], *, is_rotated: bool = False
) -> InputError:
    """A copy of the error that says where on the grid it arose."""
    place = [describe_settings(settings)] if settings else []
    if is_rotated:
        place.append("the seats rotated")
    return type(error)(f"With {' and '.join(place)}: {error}") if place else error


def _as_range_if_consecutive(values: list[Value]) -> Sequence[Value]:
    first = values[0]
    consecutive = range(first, first + len(values)) if isinstance(first, int) else ()
    return consecutive if list(consecutive) == values else values


def _as_vary_text(values: Sequence[Value]) -> str:
    return f"{values[0]}-{values[-1]}" if isinstance(values, range) else ",".join(map(str, values))
