"""How a study's result is shown."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from typer import Option

import jackblack_db as api
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.unused_options import (
    warn_of_unused,
)

Full = Annotated[bool, Option("--full", help="Print every figure of every point.")]
Commands = Annotated[
    bool, Option("--commands", help="Print the command that stores each point's cards.")
]


@dataclass(frozen=True)
class SweepOutlet(PageOutlet):
    """The options that say how a sweep is shown."""

    full: Full = False
    commands: Commands = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format != "table":
            unused = ["--full"] if self.format == "html" else ["--full", "--commands"]
            warn_of_unused(unused, f"in {self.format}, which has all of that")

    def show_sweep(self, result: "api.SweepResult") -> None:
        from jackblack_db.studies.sweeps.page import page_of_sweep
        from jackblack_db.studies.sweeps.report import sweep_text

        text = sweep_text(result, full=self.full, commands=self.commands)
        self.show(
            result.rows, partial(page_of_sweep, result, commands=self.commands), text, result.notes
        )


@dataclass(frozen=True)
class TournamentOutlet(PageOutlet):
    full: Annotated[
        bool, Option("--full", help="Print the whole head-to-head grid, however large.")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format != "table":
            warn_of_unused(["--full"], f"in {self.format}, which has all of that")

    def show_tournament(self, result: "api.TournamentResult") -> None:
        from jackblack_db.studies.tournaments.page import page_of_tournament
        from jackblack_db.studies.tournaments.report import tournament_text

        text = tournament_text(result, full=self.full)
        self.show(result.rows, partial(page_of_tournament, result), text, result.notes)


def show_result(outlet: PageOutlet, result: Any) -> None:
    """Show a sweep, a tournament, any comparison, a leaderboard or any other `Result`."""
    from jackblack_db.studies.compare import pages, report, side_by_side

    if isinstance(result, api.SweepResult):
        SweepOutlet(**vars(outlet)).show_sweep(result)
    elif isinstance(result, api.TournamentResult):
        options = {name: value for name, value in vars(outlet).items() if name != "commands"}
        TournamentOutlet(**options).show_tournament(result)
    elif isinstance(result, api.Comparison):
        records, text = report.comparison_records(result), report.comparison_text(result)
        page = partial(pages.page_of_comparison, result)
        outlet.show(records, page, text, result.notes, report.COLUMNS)
    elif isinstance(result, api.Leaderboard):
        page = partial(pages.page_of_leaderboard, result)
        outlet.show(result, page, report.leaderboard_text(result), ())
    elif isinstance(result, api.SweepComparison):
        outlet.answer(result.rows, side_by_side.sweeps_side_by_side(result))
    else:
        outlet.answer(result.records(), result.page())
