"""`tournament`, which ranks strategies."""

from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer
from typer.main import get_command

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.confinement import Allow, MemoryLimit, explain_confinement
from jackblack_db.cli.console import progress_bar
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import at_most_one, example, label_option, note_option
from jackblack_db.cli.outlets import TournamentOutlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.cli.unused_options import AdaptingCommand, given_options, warn_of_unused
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.limits import USUAL_TIME_LIMIT, USUAL_TRIALS_PER_TABLE
from jackblack_db.core.runs import Record
from jackblack_db.engine.rules import RuleSet
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT
from jackblack_db.games.jackblack.rules import Rules

_USUAL_GAME = "jackblack"
# These say where a tournament is played and how it is shown. Any other option describes it.
_FOR_ANY_TOURNAMENT = {"--resume", "--jobs", "--scheduler", "--db", "--strategy", "--game-file"}
_FOR_ANY_TOURNAMENT |= {
    "--format",
    "--output",
    "--bom",
    "--charts",
    "--full",
    "--allow",
    "--memory-limit",
}


@dataclass(frozen=True)
class _Terms:
    entrants: Annotated[
        list[str] | None,
        Argument(metavar="ENTRANT...", help="Folders, zips, .py files and built-in strategies."),
    ] = None
    game: Annotated[
        str, Option(metavar="NAME", help="jackblack, doudizhu, mahjong or an installed game.")
    ] = _USUAL_GAME
    game_file: Annotated[str | None, Option(metavar="FILE.py", help="A game of your own.")] = None
    deck: Annotated[
        str | None, Option(metavar="FILE", help="JackBlack's deck; else the default deck.")
    ] = None
    seats: Annotated[
        int | None, Option(metavar="N", help="Entrants at a table; else the fewest allowed.")
    ] = None
    trials: Annotated[int, Option(metavar="N", help="How many trials to play at each table.")] = (
        USUAL_TRIALS_PER_TABLE
    )
    precision: options.Precision = None
    seed: options.Seed = None
    time_limit: Annotated[
        float, Option(metavar="SECONDS", help="The most that one decision may take.")
    ] = USUAL_TIME_LIMIT
    memory_limit: MemoryLimit = USUAL_MEMORY_LIMIT
    allow: Allow = None
    jobs: options.Jobs = None
    scheduler: options.Scheduler = None
    resume: Annotated[bool, Option("--resume", help="Finish a stopped tournament.")] = False
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", metavar="PATH", help="A stored tournament's folder or file, again."),
    ] = None
    label: Annotated[str | None, label_option("tournament")] = None
    tags: options.Tags = None
    note: Annotated[str | None, note_option("tournament")] = None
    db: options.Db = None

    def play(self, game: "api.Game", rules: Record, outlet: TournamentOutlet) -> None:
        from jackblack_db.execution.rosters import is_export

        given, entrants = given_options(), self.entrants or []
        at_most_one(trials="--trials" in given, precision=self.precision)
        database = api.open(self.db)
        # One entrant makes no tournament, so a lone word that is no folder is an id or a label.
        if self.resume and len(entrants) <= 1 and not any(map(is_export, map(Path, entrants))):
            warn_of_unused(set(given) - _FOR_ANY_TOURNAMENT, "when a stored tournament is resumed")
            start = partial(
                api.resume_tournament,
                database,
                entrants[0] if entrants else _newest_unfinished(database),
                strategies=self.strategies or (),
                game=game if game.definition else None,
            )
        else:
            if self.strategies:
                raise InputError("--strategy is for --resume with an id. List the entrants alone.")
            if self.resume:
                warn_of_unused(["--label", "--tag", "--note"], "with --resume; use `edit`")
            start = partial(
                api.tournament,
                database,
                entrants,
                game=game if game.definition else game.name,
                rules=rules,
                deck=self.deck,
                seats=self.seats,
                trials=self.trials,
                precision=self.precision,
                seed=self.seed,
                time_limit=self.time_limit,
                label=self.label,
                tags=self.tags or (),
                note=self.note,
                resume=self.resume,
            )
        with progress_bar("Playing") as bar:
            result = start(
                memory_limit=self.memory_limit,
                allow=self.allow or (),
                jobs=self.jobs,
                scheduler=self.scheduler,
                progress=bar,
            )
        tell_saved(f"tournament {result.tournament.id}", database)
        outlet.result(result)
        explain_confinement(" ".join(row["reason"] or "" for row in result.rows))


class _TournamentCommand(AdaptingCommand):
    """Loads the game before the command is parsed, since its rules are options."""

    def adapted(self, values: dict[str, Any]) -> Any:
        from jackblack_db.engine.registry import any_game, own_game

        name, file = (
            v if isinstance(v, str) else None for v in map(values.get, ("game", "game_file"))
        )
        at_most_one(game=name, game_file=file)
        game = own_game(file) if file else any_game(name or _USUAL_GAME)
        return get_command(_command_for(game.rules, game))


def _command_for(rule_set: type[RuleSet], game: "api.Game | None") -> Typer:
    """`tournament`, with an option for each rule whose name is not one of its own."""
    taken = {field.name for field in fields(_Terms)}
    left_out = tuple(rule.key for rule in rule_set.declared() if rule.name in taken)
    rule_options: Any = Annotated[Record, RuleOptions(rule_set, left_out)]
    commands = Commands(rich_markup_mode=None, add_completion=False)

    @commands.command(
        cls=None if game else _TournamentCommand,
        epilog=example(
            "tournament 22 25 chase best --seed 1",
            "tournament greedy random random --game doudizhu",
        ),
    )
    @grouping
    def tournament(*, terms: _Terms, rules: rule_options, outlet: TournamentOutlet) -> None:
        """Rank strategies, with each in every seat on the same shuffles.

        One that fails or takes too long is put out, and the rest are ranked as if it had never
        entered. Each runs in a process of its own, confined to a copy of its own files.

        With --game or --game-file, --help lists that game's rules. To finish a stopped tournament,
        repeat its command with --resume, or give --resume and its id.
        """
        assert game
        terms.play(game, rules, outlet)

    return commands


def _newest_unfinished(database: "api.Database") -> int:
    for row in api.tournaments(database):
        if not row["is_finished"]:
            return row["id"]
    raise NotFoundError("No tournament is unfinished. `jackblack-db tournaments` lists them.")


app = _command_for(Rules, None)
