"""Users' Python strategies. Only a file that the user names, or a function, is ever run."""

import hashlib
import inspect
import linecache
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from jackblack_db.core.errors import InputError, StrategyError
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Code, Player, has_own_strategy, setting
from jackblack_db.core.text import normalised, printable
from jackblack_db.core.textfile import read_lines

OwnStrategy = FilePath | Callable[[Any], object]

SETTINGS = ("strategy", "source", "sha256")
_PACKAGE = str(Path(__file__).parent.parent)
_module_numbers = count(1)
_diverted_outputs: list[Any] = []
_DIVERTING = threading.Lock()


def is_own(strategy: object) -> bool:
    """Whether it is a function or names a Python file."""
    is_path = isinstance(strategy, str | os.PathLike)
    return callable(strategy) or (is_path and str(strategy).strip().lower().endswith(".py"))


def with_own_strategy(player: Player, strategy: OwnStrategy) -> Player:
    if callable(strategy):
        name = f"{getattr(strategy, '__name__', type(strategy).__name__)}()"
        source, code = _source_of(strategy), Code(strategy, getattr(strategy, "bet", None))
    else:
        name = os.fspath(strategy).strip()
        source = "".join(read_lines(as_path(name)))
        code = _run_file(as_path(name), source)
    recorded = dict(
        zip(SETTINGS, (printable(normalised(name)), source, _hash(source)), strict=True)
    )
    return replace(player, settings={**(player.settings or {}), **recorded}, code=code)


def check_source(player: Player) -> None:
    if has_own_strategy(player) and _hash(str(setting(player, "source"))) != setting(
        player, "sha256"
    ):
        raise InputError(
            f"The source of {printable(player.name)}'s strategy does not match its hash."
        )


def users_frames(error: BaseException) -> str:
    """The traceback as Python prints it, without our own frames."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    return "".join([*traceback.format_list(own), *traceback.format_exception_only(error)]).rstrip()


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Unlike `redirect_stdout`, this survives blocks that overlap in several threads."""
    with _DIVERTING:
        _diverted_outputs.append(sys.stdout)
        sys.stdout = sys.stderr
    try:
        yield
    finally:
        with _DIVERTING:
            sys.stdout = _diverted_outputs.pop()


def _run_file(path: Path, source: str) -> Code:
    # Each seat gets a module of its own, so that none sees what another remembers.
    module = ModuleType(f"strategy_{next(_module_numbers)}")
    module.__file__ = str(path)
    linecache.cache[str(path)] = (len(source), None, source.splitlines(keepends=True), str(path))
    if sys.modules.get("scipy", module) is None:
        # The program hides SciPy from Numba, but a strategy may want it.
        del sys.modules["scipy"]
    sys.modules[module.__name__] = module
    sys.path.append(folder := str(path.resolve().parent))
    try:
        with printing_to_stderr():
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise StrategyError(
            f"The strategy {path} cannot be loaded.\n{users_frames(error)}"
        ) from error
    finally:
        del sys.modules[module.__name__]
        sys.path.remove(folder)
    decide, bet = (vars(module).get(name) for name in ("decide", "bet"))
    if not callable(decide):
        raise StrategyError(
            f"{path} defines no decide(view). `jackblack-db strategy new GAME` writes an example."
        )
    return Code(decide, bet if callable(bet) else None)


def _source_of(function: Callable[[Any], object]) -> str:
    """Empty where Python has kept none, as at its own prompt."""
    for candidate in (function, type(function)):
        with suppress(OSError, TypeError):
            return inspect.getsource(candidate)
    return ""


def _hash(source: str) -> str:
    return hashlib.sha256(source.encode(errors="backslashreplace")).hexdigest()
