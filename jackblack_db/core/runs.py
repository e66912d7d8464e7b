"""What determines a run, and what is known about one that is stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple, TypedDict

from jackblack_db.core.cards import Deck
from jackblack_db.core.notebooks import data_frame
from jackblack_db.core.text import counted

Record = dict[str, Any]
"""A row of plain data, as it appears in JSON."""

LATEST = "latest"

OTHER_FUNCTIONS = ("bet", "insure", "bid")
"""What a strategy may define besides `decide`."""


class Code(NamedTuple):
    """The functions of a user's strategy. They are not stored, so a stored run has none.

    If they came from a file, `load_again` imports a fresh copy of them, in any process.
    """

    decide: Callable[[Any], object]
    bet: Callable[[Any], object] | None = None
    load_again: "Callable[[], Code] | None" = None
    insure: Callable[[Any], object] | None = None
    bid: Callable[[Any], object] | None = None

    def wrapped(self, wrap: Callable[[Callable[[Any], object]], Callable[[Any], object]]) -> "Code":
        """Return the code with `wrap` applied to each function, such as to record its answers."""
        others: dict[str, Any] = {}
        for name in OTHER_FUNCTIONS:
            function = getattr(self, name)
            others[name] = wrap(function) if function else None
        return Code(wrap(self.decide), **others)


@dataclass(frozen=True)
class Player:
    """A player, with a JackBlack `max_hit` or else `settings`. Setup functions fill in `code`."""

    name: str
    max_hit: int | None = None
    settings: Mapping[str, Any] | None = None
    code: Code | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class GameDefinition:
    """What a run or a sweep keeps of a game that is not built in.

    It is enough to report on the game without running its `source`. `file` is the name under
    which it was loaded, or None for an installed package's game.
    """

    title: str
    file: str | None
    source: str
    modules: Mapping[str, str]
    sha256: str
    counters: Sequence[str]
    goal: str | None
    house_seats: int
    lower_is_better: bool = False
    teams: Sequence[Sequence[int]] | None = None


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run: the same setup always gives the same rows.

    `game` is the game's name. `own_game` is the `Game` itself, if it is not built in.
    """

    game: str
    deck: Deck
    players: Sequence[Player]
    rules: Mapping[str, Any]
    seed: int | None
    trials: int
    own_game: Any = field(default=None, compare=False, repr=False)


class Recipe(NamedTuple):
    """A setup that names its deck by fingerprint, which is all that a repeat command needs."""

    deck_fingerprint: str
    players: Sequence[Player]
    rules: Mapping[str, Any]
    seed: int | None
    trials: int


@dataclass(frozen=True)
class Naming:
    """The label, tags and note that a user gives a run. None of them affects play."""

    label: str | None
    tags: Sequence[str]
    note: str | None


@dataclass(frozen=True)
class Run:
    """A stored run, without its cards. `players` is in seat order.

    Only a game that is not built in has a `definition`.
    """

    id: int
    uid: str
    game: str
    created_at: str
    label: str | None
    note: str | None
    deck_id: int
    deck_source: str
    deck_size: int
    deck_fingerprint: str
    seed: int | None
    trials: int
    rounds: int
    rules: Record
    version: str
    tags: list[str] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)
    definition: GameDefinition | None = None

    @property
    def names(self) -> dict[int, str]:
        """The players' names by seat, counted from 1."""
        return {seat: player.name for seat, player in enumerate(self.players, 1)}

    def to_pandas(self) -> Any:
        """A row for each seat. A report has their results."""
        return data_frame(
            {"run_id": self.id, "seat": seat, "name": player.name, "max_hit": player.max_hit}
            | {k: v for k, v in (player.settings or {}).items() if k not in ("source", "modules")}
            for seat, player in enumerate(self.players, 1)
        )

    def __repr__(self) -> str:
        size = f"{counted(len(self.players), 'seat')}, {counted(self.trials, 'trial')}"
        return f"<Run {self.id}: {self.game}, {size}>"

    def _repr_html_(self) -> str | None:
        return vars(self)["_html"]() if "_html" in vars(self) else None


def shown_by(run: Run, html: Callable[[], str | None]) -> Run:
    """Say how a notebook gets the run's report. That is no field, as it is no part of the run."""
    vars(run)["_html"] = html
    return run


def recipe_of(run: Run) -> Recipe:
    return Recipe(run.deck_fingerprint, run.players, run.rules, run.seed, run.trials)


def numbered_players(count: int) -> list[Player]:
    return [Player(f"Player{seat}") for seat in range(1, count + 1)]


class PlayerFields(TypedDict):
    """The part of a player that is stored, which is all but their code."""

    name: str
    max_hit: int | None
    settings: Mapping[str, Any] | None


def stored_fields(player: Player) -> PlayerFields:
    return {"name": player.name, "max_hit": player.max_hit, "settings": player.settings}


def setting(player: Player, name: str) -> Any:
    return (player.settings or {}).get(name)


def has_source(player: Player) -> bool:
    """Whether their strategy came from a file or a function, whose text is kept with the run."""
    return setting(player, "source") is not None


def modules_of(player: Player) -> Mapping[str, str]:
    """Return each module and data file that their strategy uses from beside it, by path."""
    modules = setting(player, "modules")
    return modules if isinstance(modules, Mapping) else {}


def has_unknown_modules(player: Player) -> bool:
    """Whether they were stored without the modules that their strategy imports."""
    return "modules" in (player.settings or {}) and setting(player, "modules") is None


def has_own_strategy(player: Player) -> bool:
    """Whether they use a user's strategy rather than a built-in one."""
    return setting(player, "sha256") is not None


SHORT_FINGERPRINT = 12
"""How many digits of a hash are shown to people."""
FEWEST_FINGERPRINT_DIGITS = 8


def run_record(run: Run) -> Record:
    """Return the run as it appears in JSON."""
    players = [
        {"seat": seat, **stored_fields(player)} for seat, player in enumerate(run.players, 1)
    ]
    record = asdict(run) | {"players": players}
    if run.definition is None:
        del record["definition"]
    return record


def run_title(run: Run, game_name: str) -> str:
    return f"{game_name}, run {run.id}" + (f": {run.label}" if run.label else "")


def describe_player(player: Player) -> str:
    """Describe a player on one line, leaving out source code and shortening hashes."""
    traits = {"max hit": player.max_hit, **(player.settings or {})}
    traits.pop("source", None)
    for name in traits.keys() & {"sha256", "modules_sha256"}:
        traits[name] = str(traits[name])[:SHORT_FINGERPRINT]
    shown = [f"{name} {value}" for name, value in traits.items() if isinstance(value, int | str)]
    return ", ".join([player.name, *shown])


def sampling_arguments(recipe: Recipe) -> list[str]:
    """Return the options that repeat a run's seed and number of trials."""
    if recipe.seed is None:
        return []
    return ["--seed", str(recipe.seed), "--trials", str(recipe.trials)]
