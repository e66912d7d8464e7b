"""Finding a game: one that is built in, installed, in a user's file, or that of a stored run."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib.metadata import EntryPoint
from typing import Any, NoReturn, Protocol, Self

from sqlalchemy import select

from jackblack_db.core.checks import as_played
from jackblack_db.core.errors import GameError, InputError
from jackblack_db.core.installation import GAME_GROUP, installed_games
from jackblack_db.core.limits import check_stored_draws
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import GameDefinition, Record, Run, Setup, has_own_strategy
from jackblack_db.core.text import check_choice, normalised, printable, quoted
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.declaration import blaming_game
from jackblack_db.engine.game import Game
from jackblack_db.engine.plain.report import OWN_TABLES
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.strategies import code_of
from jackblack_db.engine.user_code import first_source, load_file, printing_to_stderr
from jackblack_db.engine.user_namespace import UserNamespace
from jackblack_db.engine.user_sources import UserSources, sources_hash, without_data
from jackblack_db.store.schema.families import GAME_TABLES
from jackblack_db.store.schema.models import PlayerRow, Query, TallyRow

# They are loaded as any package's games are. Listing them here saves searching for them.
BUILT_IN_GAMES = {
    name: EntryPoint(name, f"jackblack_db.games.{name}.game:GAME", GAME_GROUP)
    for name in ("jackblack", "war", "blackjack", "mahjong", "doudizhu")
}


def load_game(file: FilePath) -> Game:
    """Run a game's Python file, and return the `Game` that it calls `GAME`."""
    return load_file(as_path(file), _run_game_file)[1]


def _run_game_file(sources: UserSources, namespace: UserNamespace | None = None) -> Game:
    namespace = namespace or UserNamespace(sources)
    with printing_to_stderr(), blaming_game(f"The game {sources.path} cannot be loaded."):
        game = vars(namespace.run()).get("GAME")
    if not isinstance(game, Game):
        raise GameError(
            f"{sources.path} defines no GAME = Game(...). "
            "`jackblack-db game new kuhn` writes an example."
        )
    file = printable(normalised(str(sources.path)))
    definition = _definition(game, file, sources.source, sources.modules)
    play = game.play if isinstance(game.play, Engine) else namespace.with_its_modules(game.play)
    return replace(
        game, play=play, definition=definition, load_again=partial(_run_game_file, sources)
    )


def with_definition(game: Game, *, is_installed: bool) -> Game:
    """For a game that Python has imported. Its source is that of the module that has its `play`."""
    play = game.play.rows if isinstance(game.play, Engine) else game.play
    module = sys.modules.get(getattr(play, "__module__", ""))
    file = None if is_installed else printable(getattr(module, "__file__", None) or "FILE.py")
    return replace(game, definition=_definition(game, file, first_source(module, play), {}))


def _definition(
    game: Game, file: str | None, source: str, modules: Mapping[str, str]
) -> GameDefinition:
    return GameDefinition(
        title=game.shown_name,
        file=file,
        source=source,
        modules=dict(modules),
        sha256=sources_hash(source, modules),
        counters=list(game.counters),
        goal=game.goal,
        lower_is_better=game.lower_is_better,
        house_seats=game.house_seats,
        teams=game.partners or None,
    )


@dataclass(frozen=True)
class _StoredRules(RuleSet):
    """Whatever rules were stored. Without the game's code, there is nothing to check them by."""

    values: Record = field(default_factory=dict)

    @classmethod
    def declared(cls) -> list[Any]:  # type: ignore[override]
        return []

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        return cls(dict(given))

    def stored(self) -> Record:
        return dict(self.values)

    def arguments(self, *left_out: str) -> list[str]:
        options = ((f"--{k.replace('_', '-')}", str(v)) for k, v in self.values.items())
        return [word for option in options for word in option]


def described_game(name: str, definition: GameDefinition | None) -> Game:
    """A game that can be reported but not played, made from stored data alone.

    With no `definition`, such as for a later release's game, only the shared tables are understood.
    """
    engine = Engine(
        rows=_refuse_to_play,
        counter=_refuse_to_play,
        draws_per_trial=lambda _setup: 1,
        own_tables=OWN_TABLES if definition else GAME_TABLES,
    )
    game = Game(
        name,
        cards=(),
        rules=_StoredRules,
        play=engine,
        check_deck=lambda _deck: None,
        check_players=lambda _players, _rules: None,
    )
    if definition is None:
        return replace(game, custom_report=replace(game.report, tally=_stored_tally))
    teams = [list(map(str, team)) for team in definition.teams or ()]
    return replace(
        game,
        seats=[str(seat) for seat in range(1, sum(map(len, teams)) + 1)] or game.seats,
        teams=teams,
        title=definition.title,
        counters=definition.counters,
        goal=definition.goal,
        lower_is_better=definition.lower_is_better,
        house_seats=definition.house_seats,
        definition=definition,
    )


def _refuse_to_play(*_setup: object) -> NoReturn:
    raise InputError("Stored code is never run. Name the game's file again, or install it.")


def _stored_tally(run: Run) -> Query:
    """How an unknown game is tallied is unknown too, so its stored tallies are taken on trust."""
    columns = TallyRow.seat, PlayerRow.name, TallyRow.wins, TallyRow.ties, TallyRow.losses
    tally = select(*columns).join_from(TallyRow, PlayerRow)
    return tally.where(TallyRow.run_id == run.id).order_by(TallyRow.seat)


class Stored(Protocol):
    """A run, a sweep or a tournament."""

    @property
    def game(self) -> str: ...
    @property
    def rules(self) -> Mapping[str, Any]: ...
    @property
    def definition(self) -> GameDefinition | None: ...


@cache
def game_named(name: str) -> Game:
    """A game that is built in or installed. It is imported when it is first needed."""
    if name in BUILT_IN_GAMES:
        built_in: Game = BUILT_IN_GAMES[name].load()
        return built_in
    installed = installed_games()
    check_choice("The game", name, [*BUILT_IN_GAMES, *installed])
    with blaming_game(f"The installed game {name} cannot be loaded."):
        game = installed[name].load()
    if not isinstance(game, Game) or game.name != name:
        raise GameError(f"The entry point {installed[name].value} is no Game called {name!r}.")
    return with_definition(game, is_installed=True)


def own_game(given: Game | FilePath) -> Game:
    """A user's game, given as itself, as its file or by its installed name."""

    if isinstance(given, Game):
        game = given if given.definition else with_definition(given, is_installed=False)
    elif isinstance(given, str) and given in installed_games().keys() - BUILT_IN_GAMES.keys():
        game = game_named(given)
    else:
        game = load_game(given)
    if game.name in BUILT_IN_GAMES:
        raise GameError(f"The name {quoted(game.name)} is taken by a built-in game. Pick another.")
    return game


def any_game(given: Game | FilePath) -> Game:
    """A game that is built in or a user's, given as itself, by its name or as its file."""
    is_name = isinstance(given, str) and not given.lower().endswith(".py")
    return game_named(str(given)) if is_name else own_game(given)


def game_of(played: Setup | Stored) -> Game:
    """The game of a setup. For a stored run or sweep, it is only what reporting needs.

    So a report never runs a user's game, and is the same for someone who does not have it.
    """
    if isinstance(played, Setup):
        return played.own_game or game_named(played.game).under(played.rules)
    if played.game in BUILT_IN_GAMES:
        return game_named(played.game).under(played.rules)
    return described_game(played.game, played.definition)


def is_unknown(stored: Stored) -> bool:
    """Whether nothing is known of its game but the name, as for one that a later release adds."""
    return stored.definition is None and stored.game not in BUILT_IN_GAMES


def playable_game_of(stored: Stored, given: Sequence[Game] = ()) -> Game | None:
    """The game that can play a stored run or sweep again, if it is at hand."""
    if named := [game.under(stored.rules) for game in given if game.name == stored.game]:
        return next((game for game in named if has_same_source(game, stored)), named[0])
    was_installed = stored.definition is not None and stored.definition.file is None
    if stored.game in BUILT_IN_GAMES or (was_installed and stored.game in installed_games()):
        return game_named(stored.game).under(stored.rules)
    return None


def has_same_source(game: Game, stored: Stored) -> bool:
    ours, theirs = game.definition, stored.definition
    if ours is None or theirs is None:
        return ours is theirs
    # A game that was stored with no data files is judged by its code, as they may not be noted.
    return theirs.sha256 in (ours.sha256, sources_hash(ours.source, without_data(ours.modules)))


def checked_setup(setup: Setup, *, is_stored: bool = True) -> tuple[Game, Setup]:
    """Check a setup, and return its game with a copy of it, which its maker cannot change."""
    game, setup = game_of(setup), as_played(setup)
    game.check(setup)
    for player in filter(has_own_strategy, setup.players):
        code_of(player)
    if is_stored:
        check_stored_draws(setup.trials * game.engine.draws_per_trial(setup))
    return game, replace(setup, rules=game.rules.read(setup.rules).stored())


def check_stored_rules(game: Game, stored: Mapping[str, Any]) -> None:
    """Raise `InputError` if another program has changed the rules of a study."""
    rules = game.rules
    always_stored = rules().stored().keys()
    missing = [r.option for r in rules.declared() if r.key in always_stored - stored.keys()]
    # The author of a game may have added a rule since.
    if missing and not game.definition:
        raise InputError(f"its rules lack {', '.join(missing)}")
    rules.read(stored)
