"""Making a game's `simulate` and `sweep`, whether it is built in or a user's.

The options come from the game's rules and from its `Table`. The `Game` itself is loaded only when
a command runs, since it brings SQLAlchemy, which `--help` must do without.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from typer import Argument, Context, Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import progress_bar, say, tell
from jackblack_db.cli.options import (
    at_most_one,
    example,
    label_option,
    note_option,
    rounds_wanted,
)
from jackblack_db.cli.outlets import SweepOutlet
from jackblack_db.cli.pager import emit_paged
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.unused_options import (
    given_options,
    warn_of_unused,
)
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.runs import Player, Record
from jackblack_db.core.text import normalised, quoted
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.user_code import seated, split_at_equals

_USUAL_TRIALS = 1_000
# These say where a sweep is played and how it is shown. Any other option describes the sweep.
_FOR_ANY_SWEEP = {
    *("--resume", "--jobs", "--scheduler", "--db", "--strategy"),
    *("--format", "--output", "--bom", "--charts", "--full", "--commands"),
}
SEAT_OPTIONS = ("rotate_seats", "strategies")
"""What `sweep` does without, in a game whose players are all alike."""


@dataclass(frozen=True)
class Storing:
    """The options of any command that stores a run."""

    seed: options.Seed = None
    label: Annotated[str | None, Option(metavar="TEXT", help="A unique name for the run.")] = None
    tags: options.Tags = None
    note: Annotated[str | None, Option(metavar="TEXT", help="Free text kept with the run.")] = None
    db: options.Db = None


@dataclass(frozen=True)
class Simulation(Storing):
    """The options of every game's `simulate`."""

    trials: options.Trials = 1
    summary: options.Summary = False
    full: options.Full = False
    quiet: Annotated[bool, Option("--quiet", help="Print only the run's id.")] = False

    def __post_init__(self) -> None:
        at_most_one(summary=self.summary, full=self.full, quiet=self.quiet)


def tell_saved(what: str, database: "api.Database") -> None:
    if database.is_throwaway:
        tell("The database is :memory:, so nothing is kept.")
    else:
        tell(f"Saved {what} to {database.path}.")


@dataclass(frozen=True)
class _PlayOptions:
    stopped: Annotated[
        str | None,
        Argument(metavar="SWEEP", help="With --resume: its id or label; else the newest."),
    ] = None
    vary: Annotated[
        list[str] | None,
        Option(metavar="AXIS=VALUES", help="A list A,B or a range A-B; repeat it for a grid."),
    ] = None
    trials: options.Trials = _USUAL_TRIALS
    precision: options.Precision = None
    seed: options.Seed = None
    jobs: options.Jobs = None
    scheduler: options.Scheduler = None
    resume: Annotated[bool, Option("--resume", help="Finish a stopped sweep.")] = False
    label: Annotated[str | None, label_option("sweep")] = None
    tags: options.Tags = None
    note: Annotated[str | None, note_option("sweep")] = None
    db: options.Db = None
    rotate_seats: Annotated[
        bool, Option("--rotate-seats", help="Play every rotation of the seats.")
    ] = False
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", metavar="FILE.py", help="A stored sweep's own strategy, named again."),
    ] = None


@dataclass(frozen=True)
class Sweeping(SweepOutlet, _PlayOptions):
    """The options of every game's `sweep`."""

    @property
    def axes(self) -> dict[str, str]:
        return _parse_vary(self.vary or ())


Playing = Simulation | Sweeping


@dataclass(frozen=True)
class Table:
    """What a game adds to `simulate` and `sweep`. Each field of a subclass becomes an option."""

    @property
    def is_given(self) -> bool:
        """Whether the command line names players or a deck."""
        return False

    def setup(self, game: "api.Game", command: Playing, /, **keywords: Any) -> api.Setup:
        """Seat the players. The `keywords` are rules, and may include `trials` and `seed`."""
        raise NotImplementedError

    def implied(self, command: Playing) -> Record:
        """The rules, and perhaps the `trials`, that follow from the game's own options."""
        return {}

    def stored_sweep(self, sweeping: Sweeping) -> str | None:
        """The id or label of the sweep that is to be resumed, if one is named."""
        return sweeping.stopped


def player_with_strategy(text: str, sample: str) -> Player:
    """Read one `--player NAME=STRATEGY`."""
    name, equals, strategy = split_at_equals(text)
    if not equals:
        raise InputError(f"--player takes NAME=STRATEGY, such as {sample}, not {quoted(text)}.")
    return seated(checked_name(name), strategy)


@dataclass(frozen=True)
class GameCommands:
    """Adds a game's commands to `app`. A user's game is not found by `name`, but in the context."""

    app: Typer
    name: str
    rules: type[RuleSet] = RuleSet

    def add_simulate(self, table: type[Table], help: str, *examples: str) -> None:
        self._add("simulate", _simulate, table, Simulation, help, examples)

    def add_sweep(
        self, table: type[Table], help: str, *examples: str, without: Collection[str] = ()
    ) -> None:
        """`without` names the rules and the fields of `Sweeping` that are to be no options."""
        self._add("sweep", _sweep, table, Sweeping, help, examples, without)

    def _add(
        self,
        verb: str,
        run: Callable[["api.Game", Table, Record, Any], None],
        table_class: Any,
        options_class: Any,
        help: str,
        examples: Sequence[str],
        without: Collection[str] = (),
    ) -> None:
        rule_options: Any = Annotated[Record, RuleOptions(self.rules)]

        def command(
            context: Context, table: table_class, rules: rule_options, given: options_class
        ) -> None:
            from jackblack_db.engine.registry import game_named

            run(context.obj or game_named(self.name), table, rules, given)

        self.app.command(verb, help=help, epilog=example(*examples))(grouping(command, without))


def _simulate(game: "api.Game", table: Table, rules: Record, given: Simulation) -> None:
    """Play and store the run, then print it exactly as `report` would."""
    keywords = {"trials": given.trials, "seed": given.seed} | table.implied(given) | rules
    setup = table.setup(game, given, **keywords)
    database = api.open(given.db)
    with progress_bar("Playing") as bar:
        run = api.simulate(
            database, setup, label=given.label, tags=given.tags or (), note=given.note, progress=bar
        )
    if given.quiet:
        say(run.id)
        return
    tell_saved(f"run {run.id}", database)
    rounds = rounds_wanted(summary=given.summary, full=given.full)
    emit_paged(api.render_report(database, run.id, rounds=rounds))


def _sweep(game: "api.Game", table: Table, rules: Record, given: Sweeping) -> None:
    """Start or resume a sweep, and show its result.

    With --resume, a sweep that is not named is found by its inputs, or is the newest if none is
    given.
    """
    rules = table.implied(given) | rules
    trials = rules.pop("trials", given.trials)
    named = table.stored_sweep(given)
    has_trials = given.trials != _USUAL_TRIALS
    at_most_one(trials=has_trials, precision=given.precision)
    if not given.resume and (named or given.strategies):
        raise InputError("A stored sweep, or its --strategy, is named only with --resume.")
    database = api.open(given.db)
    inputs = given.vary, given.precision, rules, table.is_given, has_trials, given.rotate_seats
    if given.resume and (named or not any(inputs)):
        # Without an id, the seed chooses among the unfinished sweeps.
        heeded = _FOR_ANY_SWEEP if named else {*_FOR_ANY_SWEEP, "--seed"}
        warn_of_unused(set(given_options()) - heeded, "when a stored sweep is resumed")
        start = partial(
            api.resume_sweep,
            database,
            named or _newest_unfinished(database, game.name, given.seed),
            strategies=given.strategies or [],
            game=game if game.definition else None,
        )
    else:
        _warn_of_overridden(game, given)
        start = partial(
            api.sweep,
            database,
            replace(table.setup(game, given, **rules), seed=given.seed, trials=trials),
            given.axes,
            rotate_seats=given.rotate_seats,
            precision=given.precision,
            rules=rules,
            label=given.label,
            tags=given.tags or (),
            note=given.note,
            resume=given.resume,
        )
    with progress_bar("Sweeping") as bar:
        result = start(jobs=given.jobs, scheduler=given.scheduler, progress=bar)
    tell_saved(f"sweep {result.sweep.id}", database)
    given.result(result)


def _warn_of_overridden(game: "api.Game", given: Sweeping) -> None:
    names = {axis.replace("-", "_") for axis in given.axes}
    varied = [rule.option for rule in game.rules.declared() if names & {rule.name, rule.key}]
    varied += [f"--{axis}" for axis in game.counting.table_axes if axis in names]
    warn_of_unused(varied, "where --vary sets it")
    if given.precision:
        warn_of_unused(["--trials"], "with --precision")
    if given.resume:
        warn_of_unused(["--label", "--tag", "--note"], "with --resume; use `sweeps edit`")
        warn_of_unused(["--strategy"], "when the sweep's own command is repeated")


def _parse_vary(texts: Sequence[str]) -> dict[str, str]:
    axes = {}
    for text in texts:
        name, equals, values = split_at_equals(text)
        if not equals:
            raise InputError(
                f"--vary takes NAME=A-B or NAME=A,B,C, such as Mary=15-30, not {quoted(text)}."
            )
        if (name := normalised(name).strip()) in axes:
            raise InputError(f"--vary names {quoted(name)} twice.")
        axes[name] = values
    return axes


def _newest_unfinished(database: "api.Database", game: str, seed: int | None) -> int:
    for row in api.sweeps(database):
        if row["game"] == game and row["finished"] < row["points"] and seed in (None, row["seed"]):
            return row["id"]
    raise NotFoundError("No sweep of this game is unfinished. `jackblack-db sweeps` lists them.")
