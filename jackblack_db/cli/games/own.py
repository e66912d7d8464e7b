"""`game`: start, simulate and sweep a game of your own; and an installed game's commands."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from typer import Argument, Option, Typer
from typer.main import get_group

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.simulation import GameCommands, Playing, Table
from jackblack_db.cli.unused_options import OptionCountingGroup
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.text import quoted
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.user_code import is_own, seated, split_at_equals

_FILE_GROUP = "game"
_PLAYING_COMMANDS = ("simulate", "sweep")


@dataclass(frozen=True)
class _Players(Table):
    players: Annotated[
        list[str] | None,
        Option(
            "--player",
            metavar="NAME=STRATEGY",
            help="random, a strategy that the game names, or FILE.py. Repeat it in seat order, or "
            "name just one of the game's seats.",
        ),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.players)

    def setup(self, game: "api.Game", _command: Playing, /, **keywords: Any) -> api.Setup:
        players = [_player(game, text) for text in self.players or ()]
        return api.game_setup(game, players, **keywords)


@dataclass(frozen=True, kw_only=True)
class _FileAndPlayers(_Players):
    """An installed game needs no such argument, as it is known by the name of its group."""

    file: Annotated[
        str, Argument(metavar="FILE.py", help="The game. With --help, its rules are listed too.")
    ]


class _GameGroup(OptionCountingGroup):
    """Loads the game before its command is parsed, since its rules are options of that command."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in _PLAYING_COMMANDS or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        from jackblack_db.engine.registry import own_game

        name = str(self.name)
        given = _first_argument(self.commands[args[0]], args[1:]) if name == _FILE_GROUP else name
        if given is None:
            return super().resolve_command(ctx, args)
        ctx.obj = game = own_game(given)
        return get_group(_commands(name, game.rules, OptionCountingGroup)).resolve_command(
            ctx, args
        )


def _first_argument(command: Any, words: list[str]) -> str | None:
    """The first word that is neither an option nor its value. Every rule option takes a value."""
    flags = {"--help", "-h"}
    flags |= {name for p in command.params if getattr(p, "is_flag", False) for name in p.opts}
    remaining = iter(words)
    for word in remaining:
        if not word.startswith("-"):
            return word
        if word not in flags and "=" not in word:
            next(remaining, None)
    return None


def _commands(name: str, rule_set: type[RuleSet], group_class: type[OptionCountingGroup]) -> Typer:
    """`simulate` and `sweep`, with an option for each of these rules."""
    table, file = (_FileAndPlayers, " kuhn.py") if name == _FILE_GROUP else (_Players, "")
    group = Commands(name=name, cls=group_class, no_args_is_help=True, rich_markup_mode=None)
    commands = GameCommands(group, name, rule_set)
    commands.add_simulate(
        table,
        "Play the game, store every card and decision, and print the report.",
        f"{name} simulate{file} --trials 100 --seed 1",
    )
    commands.add_sweep(
        table,
        "Play the game many times on the same shuffles, and keep only counts.\n\n"
        "An axis is a player's name for their strategy, or a rule option.",
        f"{name} sweep{file} --trials 100 --seed 1",
    )
    return group


def _player(game: "api.Game", text: str) -> "api.Player":
    name, equals, strategy = split_at_equals(text)
    if equals:
        return seated(checked_name(name), strategy)
    if is_own(text) or text.strip().lower() in ("random", *game.strategies):
        raise InputError(f"Say who plays {quoted(text)}, as in --player {game.seats[0]}={text}.")
    return api.Player(checked_name(text))


def installed_group(name: str) -> Any:
    """The commands of an installed game, which is imported only when one of them is used."""
    group = _commands(name, RuleSet, _GameGroup)
    group.info.help = f"Simulate or sweep the installed game {name}."
    return get_group(group)


app = _commands(_FILE_GROUP, RuleSet, _GameGroup)
app.info.help = "Write, simulate and sweep a game of your own."
app.info.epilog = example("game new kuhn")


@app.command(epilog=example("game new baccarat --output baccarat.py"))
def new(
    starter: Annotated[
        Literal["baccarat", "kuhn"],
        Argument(metavar="STARTER", help="baccarat has no choices, and kuhn has hidden cards."),
    ],
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Write a short, working game to start from."""
    options.refuse_unless_forced(output, force=force)
    emit([(shipped_folder("data") / "games" / f"{starter}.py").read_text("utf-8")], output)
