"""The options that choose runs."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import RunFilter
from jackblack_db.core.paths import claim_input, size_of

Runs = Annotated[
    list[str] | None,
    Argument(metavar="RUN...", help="Ids, labels or 'latest'; or use the filters."),
]


@dataclass(frozen=True)
class Filters:
    game: Annotated[
        str | None, Option("--game", metavar="NAME", help="Only runs of this game.")
    ] = None
    tags: Annotated[
        list[str] | None,
        Option("--tag", metavar="TEXT", help="Only runs with this tag; may be repeated."),
    ] = None
    players: Annotated[
        list[str] | None,
        Option("--player", metavar="NAME", help="Only runs with this player; may be repeated."),
    ] = None
    deck: Annotated[
        str | None,
        Option(
            "--deck", metavar="DECK", help="Only runs of this deck: its file, id or fingerprint."
        ),
    ] = None
    since: Annotated[
        str | None,
        Option(
            "--since",
            metavar="WHEN",
            help="Only runs since a UTC date or time, or an age such as 7d.",
        ),
    ] = None
    until: Annotated[
        str | None,
        Option("--until", metavar="WHEN", help="Only runs before that; a date means its start."),
    ] = None
    where: Annotated[
        str | None,
        Option("--where", metavar="SQL", help="Only runs that meet this condition on run_summary."),
    ] = None

    tag_option: ClassVar[str] = "--tag"

    def run_filter(self) -> RunFilter:
        lists = self.tags or (), self.players or (), _names_for(self.deck) or ()
        return RunFilter(self.game, *lists, self.since, self.where, self.until)

    def selection(
        self, runs: list[str] | None, *, may_be_all: bool = False
    ) -> list[str] | RunFilter:
        wanted = self.run_filter()
        if runs and not wanted.is_empty:
            raise InputError("Name the runs or filter them, not both.")
        if not runs and wanted.is_empty and not may_be_all:
            raise InputError(
                f"Name the runs, or choose them with a filter such as {self.tag_option}."
            )
        return runs or wanted


@dataclass(frozen=True)
class EditFilters(Filters):
    """For a command whose --tag adds a tag."""

    tags: Annotated[
        list[str] | None,
        Option("--tagged", metavar="TEXT", help="Only runs with this tag; may be repeated."),
    ] = None
    tag_option: ClassVar[str] = "--tagged"


def _names_for(deck: str | None) -> list[str]:
    """A deck file also matches the runs that played its cards under another name."""
    if deck is None:
        return []
    if size_of(Path(deck)):
        claim_input(Path(deck))
        with suppress(InputError):
            return [deck, api.read_deck(deck).fingerprint]
    return [deck]
