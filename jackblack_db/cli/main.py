"""The `jackblack-db` program: its commands, and their exit codes."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, Any

from typer import Exit, Option, Typer

from jackblack_db.cli import console
from jackblack_db.cli.options import example
from jackblack_db.cli.unused_options import OptionCountingGroup
from jackblack_db.core.errors import TrackerError
from jackblack_db.core.installation import installed_games
from jackblack_db.core.interrupts import stop_if_interrupted
from jackblack_db.core.paths import keeping_outputs_off_inputs
from jackblack_db.version import __version__

# These are each module's commands. Importing only the module that is
# needed saves a tenth of a short command's time.
COMMANDS = {
    "games.jackblack": ("simulate", "odds", "sweep"),
    "reports": ("report", "show", "compare", "history"),
    "runs": ("list", "runs", "edit", "delete"),
    "queries": ("browse", "sql"),
    "transfer": ("export", "merge"),
    "maintenance": ("verify", "db"),
    "collections": ("sweeps", "tournaments"),
    "tournaments": ("tournament",),
    "games.strategy": ("strategy",),
    "games.jackblack_classroom": ("check", "explain"),
    "games.jackblack_decks": ("deck",),
    **{f"games.{game}": (game,) for game in ("war", "blackjack", "mahjong", "doudizhu")},
    "games.own": ("game",),
}
_COMMANDS_BY_JOB = {
    "Play JackBlack, and see what happened": ("simulate", "report", "explain", "deck"),
    "Play another game": ("blackjack", "war", "mahjong", "doudizhu", "game"),
    "Study strategies": ("odds", "sweep", "compare", "history", "strategy", "tournament"),
    "Mark students' work": ("check",),
    "Find and tidy what is stored": (
        *("list", "runs", "sweeps", "tournaments", "show", "edit", "delete"),
    ),
    "Query, share and look after the database": (
        *("sql", "browse", "export", "merge", "verify", "db"),
    ),
}


class _MainGroup(OptionCountingGroup):
    """The program's own commands, and a group for each game that another package has installed."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(dict.fromkeys([*super().list_commands(ctx), *installed_games()]))

    def sections(self, ctx: Any) -> Mapping[str, Sequence[str]]:
        installed = [name for name in installed_games() if name not in self.commands]
        return _COMMANDS_BY_JOB | {"Play an installed game": installed}

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        command = super().get_command(ctx, cmd_name)
        if command is None and cmd_name in installed_games():
            from jackblack_db.cli.games.own import installed_group

            return installed_group(cmd_name)
        return command


@cache
def app_of(*modules: str) -> Typer:
    """Build the program with the commands of these modules, or of all if none is named."""
    app = Typer(
        name="jackblack-db",
        cls=_MainGroup,
        no_args_is_help=True,
        # Plain help prints in half the time, and leaves users' brackets alone.
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback(epilog=example("simulate", "report latest --summary"))(_main_options)
    for module in modules or COMMANDS:
        app.add_typer(import_module(f"jackblack_db.cli.{module}").app)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        console.say(f"jackblack-db {__version__}")
        raise Exit


def _main_options(
    _version: Annotated[
        bool,
        Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """Simulate card games, store every card in SQLite, and report from SQL."""


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    command = arguments[0] if arguments else ""
    app = app_of(*(module for module, names in COMMANDS.items() if command in names))
    try:
        with keeping_outputs_off_inputs():
            app(list(arguments), prog_name="jackblack-db")
    except SystemExit as done:
        return int(done.code or 0)
    except TrackerError as error:
        stop_if_interrupted()
        console.tell(f"Error: {error}")
        return error.exit_code
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        console.tell(f"Error: {place}{error.strerror or error}.")
        return 1
    return 0
