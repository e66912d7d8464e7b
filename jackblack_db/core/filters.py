"""Filters that select studies, and the times that they use."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted

Moment = str | date | timedelta

_UNITS = {"h": "hours", "d": "days", "w": "weeks"}
# Python would also read some long numbers, such as milliseconds since 1970, as dates.
_LONG_NUMBER = re.compile(r"[0-9]{9}")


@dataclass(frozen=True)
class RunFilter:
    """Conditions that a run must all meet.

    The run must have all of `tags` and `players`, and one of `decks`. A deck is given by its id,
    the start of its fingerprint, or the name of the file that it came from. The run must have been
    made at or after `since`, and before `until`. Each of those is an age such as `7d`, or a date or
    time, which is in UTC unless it says otherwise. `where` is a SQL condition on the view
    `run_summary`. The run must also pass every filter in `also`.

    Sweeps and tournaments are filtered in the same way. Where a function takes any kind of study,
    a filter chooses runs unless `kinds` names others, as in `kinds=["sweep", "tournament"]`.
    """

    game: str | None = None
    tags: Sequence[str] = ()
    players: Sequence[str] = ()
    decks: Sequence[str] = ()
    since: Moment | None = None
    where: str | None = None
    until: Moment | None = None
    also: "Sequence[RunFilter]" = ()
    kinds: Sequence[str] = ()

    @property
    def is_empty(self) -> bool:
        if self.tags or self.players or self.decks or self.kinds:
            return False
        if any(value is not None for value in (self.game, self.since, self.until, self.where)):
            return False
        return all(other.is_empty for other in self.also)


EVERY_RUN = RunFilter()


def stored_time(moment: datetime) -> str:
    """Format a time as the database holds it: in UTC, and in SQLite's own form."""
    in_utc = moment.astimezone(UTC) if moment.tzinfo else moment
    return in_utc.replace(tzinfo=None).isoformat(" ", "seconds")


def parse_moment(moment: Moment, option: str = "--since") -> str:
    """Convert a time or an age to the form that the database holds.

    >>> parse_moment("2026-03-01T09:30+02:00"), parse_moment(date(2026, 3, 1))
    ('2026-03-01 07:30:00', '2026-03-01 00:00:00')
    """
    text = str(moment).strip()
    with suppress(ValueError, OverflowError):
        if age := re.fullmatch(r"([0-9]{1,6}) ?([hdw])", text):
            moment = timedelta(**{_UNITS[age[2]]: int(age[1])})
        if isinstance(moment, timedelta):
            return stored_time(datetime.now(UTC) - moment)
        if not _LONG_NUMBER.match(text):
            return stored_time(datetime.fromisoformat(text.upper()))
    raise InputError(
        f"{option} takes a date such as 2026-03-01, a date and time, or an age such as 12h, "
        f"7d or 2w, not {quoted(text)}."
    )
