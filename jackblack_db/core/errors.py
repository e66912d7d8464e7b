"""Expected failures. Each message names the cause and, where there is one, the fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class TrackerError(Exception):
    """An expected failure. The command line prints its message and exits with its code."""

    exit_code = 1


class InputError(TrackerError, ValueError):
    """A file, option or argument that cannot be used."""

    exit_code = 2


class NotFoundError(InputError):
    """The database, or something asked for in it, does not exist."""


class ForeignFileError(InputError):
    """The path is not a database that this release can open."""


class StorageError(TrackerError):
    """The disk or the database failed."""


class DamagedError(StorageError):
    """Another program has changed the rows of a run or a sweep."""

    def __init__(self, subject: str, cause: str) -> None:
        super().__init__(subject, cause)
        self.subject, self.cause = subject, cause.rstrip(".")

    def __str__(self) -> str:
        return (
            f"{self.subject.capitalize()} is damaged: {self.cause}.\n"
            "Restore it from a backup, or delete it. `jackblack-db verify` checks the whole file."
        )


class StrategyError(InputError):
    """A user's strategy could not be loaded, raised an exception, or answered illegally."""


class GameError(InputError):
    """A user's game could not be loaded, raised an exception, or misused its trial."""


class UnknownRuleError(InputError):
    """An exact solver was asked about a rule that it does not know, and so gives no figure."""


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Start the message of any `InputError` with the place in a file that it is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
