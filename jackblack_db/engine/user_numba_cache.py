"""Where Numba keeps a strategy's `@njit(cache=True)` functions. Importing this sets it up.

Left alone, Numba would want the strategy's file, which a worker may not have. It would also
go on using old machine code after a module that the strategy imports had changed.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from numba import config
from numba.core.caching import CacheImpl, _CacheLocator
from numba.misc.appdirs import AppDirs

from jackblack_db.engine.user_namespace import HASH_VARIABLE


class _StrategyLocator(_CacheLocator):  # type: ignore[misc]
    """A folder in the user's cache for each version of a strategy's sources."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._sha256 = function.__globals__[HASH_VARIABLE]
        self._function = function

    @classmethod
    def from_function(cls, function: Callable[..., Any], _file: str) -> Self | None:
        """None leaves the function to Numba's other locators."""
        if HASH_VARIABLE not in function.__globals__:
            return None
        locator = cls(function)
        try:
            locator.ensure_cache_path()
        except OSError:
            return None
        return locator

    def get_cache_path(self) -> str:
        root = config.CACHE_DIR or AppDirs(appname="numba", appauthor=False).user_cache_dir
        return str(Path(root, "jackblack-db", self._sha256[:32]))

    def get_source_stamp(self) -> str:
        return str(self._sha256)

    def get_disambiguator(self) -> str:
        module = self._function.__module__.partition(".")[2]
        return f"{module}-{self._function.__code__.co_firstlineno}"


CacheImpl._locator_classes.insert(0, _StrategyLocator)
