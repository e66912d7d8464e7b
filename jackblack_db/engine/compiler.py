"""Compiling a game's loop with Numba.

Importing this costs about half a second, and a loop's first use a few seconds more.
"""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import overload, register_jitable

from jackblack_db.core import intrinsics, shuffle
from jackblack_db.core.installation import CODE_HASH_AT_IMPORT, code_hash
from jackblack_db.engine import pcg, row_logs

# A loop allocates nothing and never divides by zero, so it needs neither guard.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_ONE_AT_A_TIME = threading.Lock()


def machine_code(loop: Callable[..., Any], arguments: Sequence[Any]) -> Callable[..., Any]:
    """The loop compiled for such arguments, with every function that it calls inlined."""
    with _ONE_AT_A_TIME:
        entry: Any = _dispatcher(loop)
        entry.compile(tuple(map(numba.typeof, arguments)))
    return entry  # type: ignore[no-any-return]


@cache
def _dispatcher(loop: Callable[..., Any]) -> Any:
    _inline_from(loop.__module__)
    entry = numba.njit(nogil=True, **_OPTIONS)(loop)
    # This fails if no folder can hold the cache.
    with suppress(RuntimeError):
        entry._cache = _Cache(loop)
    return entry


@cache
def _inline_from(module: str) -> None:
    """Let compiled code call the module's functions, and those that it imports from beside it."""
    package = module.rpartition(".")[0]
    for helper in filter(inspect.isfunction, vars(sys.modules[module]).values()):
        if helper.__module__.rpartition(".")[0] == package:
            _inlined(helper)
            if helper.__module__ != module:
                _inline_from(helper.__module__)


@cache
def _inlined(helper: Callable[..., Any]) -> Any:
    return register_jitable(forceinline=True, **_OPTIONS)(helper)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Machine code in files that are named after everything that it was compiled from.

    Numba's own cache notices an edit to one file only, and fails for good on a damaged one. It
    also reuses file names and writes its index first, so a failed save can revive old code.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            self._choose_files(signature, context.codegen())
            return super().load_overload(signature, context) if _is_code_unchanged() else None
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            if _is_code_unchanged():
                self._choose_files(signature, compiled.codegen)
                super().save_overload(signature, compiled)
                self._remove_files_of_other_code()

    def _choose_files(self, signature: Any, codegen: Any) -> None:
        target = repr((signature, codegen.magic_tuple(), numba.__version__))
        target_hash = hashlib.sha256(target.encode()).hexdigest()
        name = f"{self._impl.filename_base}.{CODE_HASH_AT_IMPORT[:16]}.{target_hash[:16]}"
        self._cache_file = IndexDataCacheFile(self.cache_path, name, CODE_HASH_AT_IMPORT)

    def _remove_files_of_other_code(self) -> None:
        # Numba puts the function's line number after the hyphen.
        function = self._impl.filename_base.partition("-")[0]
        for path in Path(self.cache_path).glob(f"{function}-*.nb[ic]"):
            if CODE_HASH_AT_IMPORT[:16] not in path.name:
                path.unlink()


def _is_code_unchanged() -> bool:
    """After an upgrade, a running process may hold some old modules and import some new ones."""
    return code_hash() == CODE_HASH_AT_IMPORT


def _replace_when_compiled(plain: Callable[..., Any], equivalent: Callable[..., Any]) -> None:
    """Have compiled code use `equivalent` wherever a loop calls `plain`."""
    options = _OPTIONS | {"forceinline": True}
    overload(plain, jit_options=options, strict=False)(lambda *_types: equivalent)


_replace_when_compiled(shuffle.next_below, pcg.next_below)
_replace_when_compiled(shuffle.trial_words, pcg.trial_words)
_replace_when_compiled(shuffle.skip, pcg.skip)
_replace_when_compiled(intrinsics.unsigned, lambda index: np.uint64(index))
_replace_when_compiled(intrinsics.highest_bit, lambda mask: 63 - leading_zeros(np.int64(mask)))
_inlined(shuffle.shuffle)
_inlined(row_logs.append_row)
