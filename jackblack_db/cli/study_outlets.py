"""How a study's result is shown."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.unused_options import (
    warn_of_unused,
)
from jackblack_db.output.result import Detail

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

    @property
    def detail(self) -> Detail:
        return Detail(self.full, self.commands)


@dataclass(frozen=True)
class TournamentOutlet(PageOutlet):
    full: Annotated[
        bool, Option("--full", help="Print the whole head-to-head grid, however large.")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format != "table":
            warn_of_unused(["--full"], f"in {self.format}, which has all of that")

    @property
    def detail(self) -> Detail:
        return Detail(self.full)
