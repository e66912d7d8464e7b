"""Where Numba keeps a user's `@njit(cache=True)` functions. Importing this sets it up.

Left alone, Numba would want the user's file, which a worker may not have. It also builds the
values of globals into its machine code, and would reuse that after a helper or a data file had
changed them. So this cache serves only the copies of one reading of the sources.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from numba.core.caching import CacheImpl, _CacheLocator

from jackblack_db.engine.user_namespace import TOKEN_VARIABLE


@cache
def _scratch_folder() -> TemporaryDirectory[str]:
    """It is removed when the process ends."""
    return TemporaryDirectory(prefix="jackblack-db-", ignore_cleanup_errors=True)


class _UserCodeLocator(_CacheLocator):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._token: str = function.__globals__[TOKEN_VARIABLE]
        self._function = function

    @classmethod
    def from_function(cls, function: Callable[..., Any], _file: str) -> Self | None:
        """None leaves a function that is not the user's to Numba's other locators."""
        return cls(function) if TOKEN_VARIABLE in function.__globals__ else None

    def get_cache_path(self) -> str:
        return str(Path(_scratch_folder().name, self._token))

    def get_source_stamp(self) -> str:
        return self._token

    def get_disambiguator(self) -> str:
        module = self._function.__module__.partition(".")[2]
        return f"{module}-{self._function.__code__.co_firstlineno}"


CacheImpl._locator_classes.insert(0, _UserCodeLocator)
