"""What every game's `sweep` shares."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.collections import (
    label_option,
    note_option,
)
from jackblack_db.cli.console import progress_bar
from jackblack_db.cli.options import at_most_one
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.cli.study_outlets import SweepOutlet
from jackblack_db.cli.unused_options import (
    given_options,
    warn_of_unused,
)
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.runs import Record
from jackblack_db.core.text import normalised, quoted

_USUAL_TRIALS = 1_000
# These say where a sweep is played and how it is shown. Any other option describes the sweep.
_FOR_ANY_SWEEP = {"--resume", "--jobs", "--scheduler", "--db", "--strategy"}

Stopped = Annotated[
    str | None, Argument(metavar="SWEEP", help="With --resume: its id or label; else the newest.")
]
StrategyFiles = Annotated[
    list[str] | None,
    Option("--strategy", metavar="FILE.py", help="A stored sweep's own strategy, named again."),
]
_FOR_ANY_SWEEP |= {"--format", "--output", "--bom", "--charts", "--full", "--commands"}


@dataclass(frozen=True)
class _PlayOptions:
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


@dataclass(frozen=True)
class Sweeping(SweepOutlet, _PlayOptions):
    """The options of `sweep`, for a game whose players are all alike."""

    def play(
        self,
        game: "str | api.Game",
        make_setup: Callable[[], api.Setup],
        rules: Record,
        *,
        sweep: str | None,
        has_table: bool,
        trials: int | None = None,
    ) -> None:
        """Start or resume a sweep, and show its result.

        With --resume, `sweep` names the stored one. Otherwise that is found by its inputs, or is
        the newest if there are none. `has_table` says whether players or a deck were given.
        `trials` is for a game that works them out from an option of its own.
        """
        from jackblack_db.engine.registry import game_named

        game = game_named(game) if isinstance(game, str) else game
        has_trials = self.trials != _USUAL_TRIALS
        at_most_one(trials=has_trials, precision=self.precision)
        if not self.resume and (sweep or self._files()):
            raise InputError("A stored sweep, or its --strategy, is named only with --resume.")
        database = api.open(self.db)
        inputs = self.vary, self.precision, rules, has_table, has_trials, self._rotates()
        if self.resume and (sweep or not any(inputs)):
            # Without an id, the seed chooses among the unfinished sweeps.
            heeded = _FOR_ANY_SWEEP if sweep else {*_FOR_ANY_SWEEP, "--seed"}
            warn_of_unused(set(given_options()) - heeded, "when a stored sweep is resumed")
            stopped = sweep or _newest_unfinished(database, game.name, self.seed)
            start = partial(
                api.resume_sweep,
                database,
                stopped,
                strategies=self._files(),
                game=game if game.definition else None,
            )
        else:
            vary = _parse_vary(self.vary or ())
            self._warn_of_overridden(game, vary)
            start = partial(
                api.sweep,
                database,
                replace(make_setup(), seed=self.seed, trials=trials or self.trials),
                vary,
                rotate_seats=self._rotates(),
                precision=self.precision,
                rules=rules,
                label=self.label,
                tags=self.tags or (),
                note=self.note,
                resume=self.resume,
            )
        with progress_bar("Sweeping") as bar:
            result = start(jobs=self.jobs, scheduler=self.scheduler, progress=bar)
        tell_saved(f"sweep {result.sweep.id}", database)
        self.show_sweep(result)

    def _warn_of_overridden(self, game: "api.Game", axes: Collection[str]) -> None:
        names = {axis.replace("-", "_") for axis in axes}
        varied = [r.option for r in game.rules.declared() if names & {r.name, r.key}]
        varied += [f"--{axis}" for axis in game.counting.table_axes if axis in names]
        warn_of_unused(varied, "where --vary sets it")
        if self.precision:
            warn_of_unused(["--trials"], "with --precision")
        if self.resume:
            warn_of_unused(["--label", "--tag", "--note"], "with --resume; use `sweeps edit`")
            warn_of_unused(["--strategy"], "when the sweep's own command is repeated")

    def _rotates(self) -> bool:
        return False

    def _files(self) -> list[str]:
        return []

    def varies(self, axis: str) -> bool:
        return axis in _parse_vary(self.vary or ())


@dataclass(frozen=True)
class SeatedSweeping(Sweeping):
    """The options of `sweep`, for a game whose players can differ."""

    rotate_seats: Annotated[
        bool, Option("--rotate-seats", help="Play every rotation of the seats.")
    ] = False
    strategies: StrategyFiles = None

    def _rotates(self) -> bool:
        return self.rotate_seats

    def _files(self) -> list[str]:
        return self.strategies or []


def _parse_vary(texts: Sequence[str]) -> dict[str, str]:
    from jackblack_db.engine.user_code import split_at_equals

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
