"""The options that choose studies."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli.console import tell
from jackblack_db.cli.help import FILTERS
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import RunFilter
from jackblack_db.core.paths import claim_input, size_of

Studies = Annotated[
    list[str] | None,
    Argument(
        metavar="STUDY...",
        help="Labels, or such as run:3, sweep:3 and sweep:latest; a bare id is a run's. Or use "
        "filters, which may be repeated and must all hold.",
    ),
]


def _filter(name: str, metavar: str, meaning: str) -> Any:
    return Option(name, metavar=metavar, help=f"Only those {meaning}.", rich_help_panel=FILTERS)


Values = list[str] | None


@dataclass(frozen=True)
class Filters:
    """Each may be repeated, and a run, a sweep or a tournament must meet them all."""

    games: Annotated[Values, _filter("--game", "NAME", "of this game")] = None
    tags: Annotated[Values, _filter("--tag", "TEXT", "with this tag")] = None
    players: Annotated[Values, _filter("--player", "NAME", "with this player")] = None
    decks: Annotated[
        Values, _filter("--deck", "DECK", "of this deck: its file, id or fingerprint")
    ] = None
    since: Annotated[
        Values, _filter("--since", "WHEN", "since a UTC date or time, or an age such as 7d")
    ] = None
    until: Annotated[Values, _filter("--until", "WHEN", "before that; a date means its start")] = (
        None
    )
    where: Annotated[
        Values, _filter("--where", "SQL", "that meet this condition, such as 'trials > 99'")
    ] = None

    def run_filter(self) -> RunFilter:
        _warn_if_several("--game", self.games)
        _warn_if_several("--deck", self.decks)
        each = [
            *(RunFilter(game=game) for game in self.games or ()),
            *(RunFilter(decks=_names_for(deck)) for deck in self.decks or ()),
            *(RunFilter(since=moment) for moment in self.since or ()),
            *(RunFilter(until=moment) for moment in self.until or ()),
            *(RunFilter(where=condition) for condition in self.where or ()),
        ]
        return RunFilter(tags=self.tags or (), players=self.players or (), also=tuple(each))

    def joined(self, other: "Filters") -> "Filters":
        both = {name: (own or []) + (vars(other)[name] or []) for name, own in vars(self).items()}
        return Filters(**both)


@dataclass(frozen=True)
class StudyFilters(Filters):
    """For a command that takes any kind of study."""

    kinds: Annotated[
        Values, _filter("--kind", "KIND", "of this kind: run, sweep, tournament, marking or log")
    ] = None

    tag_option: ClassVar[str] = "--tag"

    def run_filter(self) -> RunFilter:
        return replace(super().run_filter(), kinds=self.kinds or ())

    def selection(
        self, named: list[str] | None, *, may_be_all: bool = False
    ) -> list[str] | RunFilter:
        wanted = self.run_filter()
        if named and not wanted.is_empty:
            raise InputError("Name the studies or filter them, not both.")
        if not named and wanted.is_empty and not may_be_all:
            raise InputError(
                f"Name the studies, or choose them with a filter such as {self.tag_option}."
            )
        return named or wanted


@dataclass(frozen=True)
class EditFilters(StudyFilters):
    """For a command whose --tag adds a tag."""

    tags: Annotated[Values, _filter("--tagged", "TEXT", "with this tag")] = None
    tag_option: ClassVar[str] = "--tagged"


def _warn_if_several(option: str, values: list[str] | None) -> None:
    """For a filter on something of which there is only one, where people may expect "or"."""
    if len(set(values or ())) > 1:
        tell(f"Warning: every {option} must hold at once. For either, run the command twice.")


def _names_for(deck: str) -> list[str]:
    """A deck file also matches the runs that played its cards under another name."""
    if size_of(Path(deck)):
        claim_input(Path(deck))
        with suppress(InputError):
            return [deck, api.read_deck(deck).fingerprint]
    return [deck]
