"""Games that users bring: in a file, from Python, or known only from what a run has stored."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NoReturn, Self

from sqlalchemy import select

from jackblack_db.core.errors import GameError, InputError
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import GameDefinition, Record, Run
from jackblack_db.core.text import normalised, printable
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.game import Game
from jackblack_db.engine.plain.checks import blaming_game
from jackblack_db.engine.plain.report import OWN_TABLES
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.user_code import first_source, load_file, printing_to_stderr
from jackblack_db.engine.user_namespace import UserNamespace
from jackblack_db.engine.user_sources import UserSources, sources_hash
from jackblack_db.store.schema.families import GAME_TABLES
from jackblack_db.store.schema.models import PlayerRow, Query, TallyRow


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
        check_players=lambda _players: None,
    )
    if definition is None:
        return replace(game, custom_report=replace(game.report, tally=_stored_tally))
    return replace(
        game,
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
