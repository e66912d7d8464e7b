"""`game`: start, play and solve a game of your own; and an installed game's commands."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Context, Option, Typer
from typer.main import get_group

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, progress_bar, tell
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import GameCommands, Playing, Table
from jackblack_db.cli.unused_options import OptionCountingGroup, warn_of_unused
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.runs import Record
from jackblack_db.core.text import check_choice, quoted
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.user_code import split_at_equals
from jackblack_db.output.files import check_folder_of, check_output, refuse_existing

_FILE_GROUP = "game"
_PLAYING_COMMANDS = ("simulate", "sweep", "odds", "solve")
_OPTIONS_OF_SOLVE = ("write", "against", "exploitability", "force")


@dataclass(frozen=True)
class _Players(Table):
    players: Annotated[
        list[str] | None,
        Option(
            "--player",
            metavar="NAME=STRATEGY",
            help="random, a strategy that the game names, FILE.py or FILE.csv. Repeat it in seat "
            "order, or name just one of the game's seats.",
        ),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.players)

    def setup(self, game: "api.Game", _command: Playing | None, /, **keywords: Any) -> api.Setup:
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
    """A game's commands, with an option for each of these rules."""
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
    _add_exact_commands(group, table, rule_set, f"{name} {{}}{file}")
    return group


def _add_exact_commands(
    group: Typer, table_class: Any, rule_set: type[RuleSet], usage: str
) -> None:
    rule_options: Any = Annotated[Record, RuleOptions(rule_set)]
    # A game may be older than these options, and have a rule of the same name.
    taken = tuple(rule.key for rule in rule_set.declared() if rule.name in _OPTIONS_OF_SOLVE)
    free_rule_options: Any = Annotated[Record, RuleOptions(rule_set, taken)]

    @group.command(epilog=example(usage.format("odds")))
    @grouping
    def odds(context: Context, table: table_class, rules: rule_options, outlet: PageOutlet) -> None:
        """Work out each seat's exact odds, its best response, and where it loses most."""
        from jackblack_db.engine.solving import odds as solver

        setup = table.setup(context.obj, None, **rules)
        with progress_bar("Walking the tree") as bar:
            rows = solver.odds(setup, bar)
        outlet.answer(rows, solver.odds_page(setup, rows))

    @group.command(epilog=example(usage.format("solve") + " --write nash.csv"))
    @grouping
    def solve(
        context: Context,
        table: table_class,
        rules: free_rule_options,
        solving: _Solving,
        outlet: PageOutlet,
    ) -> None:
        """Find an equilibrium or a best response, as a strategy that you can read and play."""
        solving.run(context.obj, table.setup(context.obj, None, **rules), outlet)


@dataclass(frozen=True)
class _Solving:
    write: Annotated[
        Path | None, Option(metavar="FILE.csv", help="Save the strategy, for every seat.")
    ] = None
    against: Annotated[
        list[str] | None,
        Option(
            metavar="STRATEGY",
            help="Find each seat's best response to this instead. NAME=STRATEGY is for one rival.",
        ),
    ] = None
    exploitability: Annotated[
        float, Option(metavar="X", help="Stop when a seat could gain only this much, on average.")
    ] = 0.001
    force: options.Force = False

    def run(self, game: "api.Game", setup: "api.Setup", outlet: PageOutlet) -> None:
        if self.write is None:
            warn_of_unused(["--force"], "without --write")
        elif self.write.suffix.lower() != ".csv":
            raise InputError(f"A strategy file's name ends in .csv, and {self.write} does not.")
        else:
            check_output(self.write)
            check_folder_of(self.write)
            if not self.force:
                refuse_existing(self.write)
        if self.against:
            warn_of_unused(["--exploitability"], "with --against")
            setup = replace(setup, players=_with_rivals(game, setup, self.against))
        with progress_bar("Solving") as bar:
            solution = api.solve(
                setup,
                exploitability=self.exploitability,
                best_response=bool(self.against),
                progress=bar,
            )
        if self.write:
            solution.write(self.write)
            tell(f"Wrote {self.write}. Play it with --player {setup.players[0].name}={self.write}.")
        outlet.result(solution)


def _with_rivals(game: "api.Game", setup: "api.Setup", given: list[str]) -> list["api.Player"]:
    """A strategy with no name is for every seat that has none of its own."""
    from jackblack_db.engine.plain.strategy_files import player_with

    players = list(setup.players)
    seats = {player.name: n for n, player in enumerate(players[: len(players) - game.house_seats])}
    named = {checked_name(n) if eq else None: s for n, eq, s in map(_name_and_strategy, given)}
    if len(named) < len(given):
        raise InputError("--against gives a seat two strategies. Write NAME=STRATEGY for each.")
    for name in filter(None, named):
        check_choice("The seat", name, seats)
    for name, seat in seats.items():
        usual = None if players[seat].settings else named.get(None)
        if strategy := named.get(name, usual):
            players[seat] = player_with(name, strategy)
    return players


def _name_and_strategy(text: str) -> tuple[str, str, str]:
    return split_at_equals(text) if "=" in text else ("", "", text)


def _player(game: "api.Game", text: str) -> "api.Player":
    from jackblack_db.engine.plain.strategy_files import player_with

    name, equals, strategy = split_at_equals(text)
    if equals:
        return player_with(checked_name(name), strategy)
    word = text.strip().lower()
    if word.endswith((".py", ".csv")) or word in ("random", *game.strategies):
        raise InputError(f"Say who plays {quoted(text)}, as in --player {game.seats[0]}={text}.")
    return api.Player(checked_name(text))


def installed_group(name: str) -> Any:
    """The commands of an installed game, which is imported only when one of them is used."""
    group = _commands(name, RuleSet, _GameGroup)
    group.info.help = f"Simulate, sweep or solve the installed game {name}."
    return get_group(group)


app = _commands(_FILE_GROUP, RuleSet, _GameGroup)
app.info.help = "Write, simulate, sweep and solve a game of your own."
app.info.epilog = example("game new kuhn")


@app.command(epilog=example("game new baccarat --output baccarat.py"))
def new(
    starter: Annotated[
        Literal["baccarat", "kuhn", "whist"],
        Argument(
            metavar="STARTER",
            help="baccarat has no choices, kuhn has hidden cards, and whist has tricks and teams.",
        ),
    ],
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Write a short, working game to start from."""
    options.refuse_unless_forced(output, force=force)
    emit([(shipped_folder("data") / "games" / f"{starter}.py").read_text("utf-8")], output)
