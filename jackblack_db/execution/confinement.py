"""The terms on which other people's code runs."""

import logging
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.text import quoted

log = logging.getLogger(__name__)

USUAL_MEMORY_LIMIT = 1_024
_MEMORY_LIMITS = 16, 2**20


class Confinement(NamedTuple):
    """What else a program may read, and how many megabytes of memory it may use."""

    allowed: tuple[Path, ...] = ()
    memory_limit: int = USUAL_MEMORY_LIMIT

    def arguments(self) -> list[str]:
        """The options that give these terms."""
        words = [word for path in self.allowed for word in ("--allow", str(path))]
        if self.memory_limit != USUAL_MEMORY_LIMIT:
            words += ["--memory-limit", str(self.memory_limit)]
        return words


def checked_confinement(allow: Iterable[FilePath], memory_limit: int) -> Confinement:
    if isinstance(allow, str | Path):
        allow = [allow]
    allowed = tuple(map(as_path, allow))
    for path in allowed:
        if not path.exists():
            raise InputError(f"--allow names {quoted(str(path))}, which does not exist.")
    return Confinement(allowed, check_range("--memory-limit", memory_limit, *_MEMORY_LIMITS))


def check_system() -> None:
    """Call this once before other people's code runs. It says what cannot be confined here."""
    if sys.platform == "win32":
        raise InputError("Running other people's code needs Linux or macOS. On Windows, use WSL.")
    from jackblack_db.execution.kernel import what_is_left_open

    if gap := what_is_left_open():
        log.warning("Warning: %s", gap)
