"""Expected failures. Each message names the cause and, where there is one, the mend."""


class TrackerError(Exception):
    """A failure that is no bug. The command line prints its message and exits with its code."""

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
