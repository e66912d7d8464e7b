"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from jackblack_db.cli.help import Commands
from jackblack_db.cli.unused_options import OptionCountingGroup, warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import as_path
from jackblack_db.output.files import check_folder_of, check_output, refuse_existing


def _checked_output(path: Path | None) -> Path | None:
    if path is not None:
        path = as_path(path)
        check_output(path)
        check_folder_of(path)
    return path


# This is text, because a Path cannot tell ./:memory: from :memory:.
Db = Annotated[
    str | None,
    Option("--db", metavar="PATH", help="The database; else JACKBLACK_DB; else ./jackblack.db."),
]
RunArgument = Annotated[str, Argument(metavar="RUN", help="A run's id, its label, or 'latest'.")]
AnyStored = Annotated[
    str,
    Argument(
        metavar="STUDY", help="A label, run:3, sweep:3 or sweep:latest; a bare id is a run's."
    ),
]
Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        callback=_checked_output,
        help="Write here instead of printing.",
    ),
]
FORMAT = Option(help="The form of the output; else as the name of --output suggests.")
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask first.")]
DryRun = Annotated[bool, Option("--dry-run", help="Only say what would be done.")]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]

Trials = Annotated[int, Option(metavar="N", help="How many independent trials to play.")]
Seed = Annotated[
    int | None, Option(metavar="N", help="The shuffle's seed; chosen and stored if not given.")
]
Precision = Annotated[
    str | None,
    Option(
        metavar="P",
        help="Choose the trials, for 95% intervals of about ±P: a percentage, such as 0.5%, or "
        "for a game with a goal a number in its unit.",
    ),
]
Jobs = Annotated[int | None, Option(metavar="N", help="Cores to use; else all.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
]
Tags = Annotated[list[str] | None, Option("--tag", metavar="TEXT", help="A tag; may be repeated.")]
Untag = Annotated[
    list[str] | None, Option(metavar="TEXT", help="A tag to remove; may be repeated.")
]

Summary = Annotated[
    bool, Option("--summary", help="Leave out the rounds; the default for several trials.")
]
Full = Annotated[bool, Option("--full", help="Print every round; the default for one trial.")]


def label_option(noun: str) -> Any:
    return Option(metavar="TEXT", help=f"A unique name for the {noun}.")


def note_option(noun: str) -> Any:
    return Option(metavar="TEXT", help=f"Free text kept with the {noun}.")


def example(*commands: str) -> str:
    """Format the examples that end a command's help. The \\b keeps them from being rewrapped."""
    return "\b\nExample:\n" + "\n".join(f"  jackblack-db {command}" for command in commands)


def command_group(name: str, purpose: str, sample: str) -> Typer:
    return Commands(
        name=name,
        cls=OptionCountingGroup,
        help=purpose,
        epilog=example(sample),
        no_args_is_help=True,
    )


def at_most_one(**given: object) -> None:
    """Refuse options that exclude each other. Each is passed under its own name."""
    used = [f"--{name.replace('_', '-')}" for name, value in given.items() if value]
    if len(used) > 1:
        raise InputError(f"{' and '.join(used)} cannot be used together.")


def refuse_unless_forced(output: Path | None, *, force: bool) -> None:
    """Refuse to replace a file without `--force`, since someone may have edited it."""
    if output is None:
        warn_of_unused(["--force"], "without --output")
    elif not force:
        refuse_existing(output)


def rounds_wanted(*, summary: bool, full: bool) -> bool | None:
    """Return whether to print every round, or None if the user did not say."""
    return full if summary or full else None
