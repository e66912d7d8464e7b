"""A choice of runs by what they are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted

_UNITS = {"h": "hours", "d": "days", "w": "weeks"}


@dataclass(frozen=True)
class RunFilter:
    """Conditions that a run must all meet.

    It needs all of `tags` and `players`, and one of `decks`: a deck's id, the start of its
    fingerprint, or the name of the file it came from.
    `since` is a time in ISO form, UTC unless it says otherwise, or an age such as `7d`.
    `where` is a SQL condition on the view `run_summary`.
    """

    game: str | None = None
    tags: Sequence[str] = ()
    players: Sequence[str] = ()
    decks: Sequence[str] = ()
    since: str | None = None
    where: str | None = None

    @property
    def is_empty(self) -> bool:
        given = (self.game, self.since, self.where)
        return not (self.tags or self.players or self.decks) and given == (None, None, None)


EVERY_RUN = RunFilter()


def stored_time(moment: datetime) -> str:
    """A time as the database holds it: in UTC, and in SQLite's own form."""
    in_utc = moment.astimezone(UTC) if moment.tzinfo else moment
    return in_utc.replace(tzinfo=None).isoformat(" ", "seconds")


def parse_since(text: str) -> str:
    """The stored form of a time or an age.

    >>> parse_since("2026-03-01T09:30+02:00")
    '2026-03-01 07:30:00'
    """
    try:
        if age := re.fullmatch(r"([0-9]{1,6}) ?([hdw])", text.strip()):
            return stored_time(datetime.now(UTC) - timedelta(**{_UNITS[age[2]]: int(age[1])}))
        return stored_time(datetime.fromisoformat(text.strip()))
    except (ValueError, OverflowError):
        raise InputError(
            f"--since takes a date such as 2026-03-01, a date and time, or an age such as 12h, "
            f"7d or 2w, not {quoted(text)}."
        ) from None
