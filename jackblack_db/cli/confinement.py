"""The options of the commands that run other people's code."""

from typing import Annotated

from typer import Option

from jackblack_db.cli.console import tell
from jackblack_db.output.tables import paragraph

Allow = Annotated[
    list[str] | None,
    Option(metavar="PATH", help="Let confined code read this file or folder; may be repeated."),
]
MemoryLimit = Annotated[
    int, Option(metavar="MB", help="The most memory that one program or entrant may use.")
]

_SIGNS = ("permission denied", "no such file", "no module named", "could not find or load")


def explain_confinement(errors: str) -> None:
    """Say what to do if these error messages may come from a file that was closed to the code."""
    if any(sign in errors.lower() for sign in _SIGNS):
        advice = "Programs can read only their own files and installed tools. To open more, use"
        tell(paragraph(f"{advice} --allow PATH.").rstrip())
