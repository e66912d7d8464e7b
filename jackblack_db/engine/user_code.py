"""Users' Python strategies. Only a file that the user names, or a function, is ever run."""

import hashlib
import inspect
import io
import linecache
import os
import sys
import threading
import tokenize
import traceback
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from jackblack_db.core.errors import InputError, StrategyError
from jackblack_db.core.paths import FilePath, as_path, claim_input
from jackblack_db.core.runs import Code, Player, has_own_strategy, setting
from jackblack_db.core.text import normalised, printable
from jackblack_db.core.textfile import read_lines

OwnStrategy = FilePath | Callable[[Any], object]

SETTINGS = ("strategy", "source", "sha256")
_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
_module_numbers = count(1)
_diverted_outputs: list[Any] = []
_DIVERTING = threading.Lock()


def is_own(strategy: object) -> bool:
    """Whether it is a function or names a Python file."""
    is_path = isinstance(strategy, str | os.PathLike)
    return callable(strategy) or (is_path and str(strategy).strip().lower().endswith(".py"))


def split_at_equals(text: str) -> tuple[str, str, str]:
    """Part NAME=STRATEGY. A name may hold an equals sign, unless a file's path may.

    >>> split_at_equals("a=b=25"), split_at_equals("Me=rate=2/mine.py")
    (('a=b', '=', '25'), ('Me', '=', 'rate=2/mine.py'))
    """
    return text.partition("=") if is_own(text) else text.rpartition("=")


def with_own_strategy(player: Player, strategy: OwnStrategy) -> Player:
    if callable(strategy):
        function = strategy.func if isinstance(strategy, partial) else strategy
        name = f"{getattr(function, '__name__', type(function).__name__)}()"
        source, code = _source_of(function), Code(strategy, getattr(strategy, "bet", None))
    else:
        name = os.fspath(strategy).strip()
        source = _read_source(as_path(name))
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


def _read_source(path: Path) -> str:
    """In the encoding that the file declares, as Python would; else as any other text file."""
    with suppress(OSError, SyntaxError, ValueError), tokenize.open(path) as file:
        if not file.encoding.startswith("utf-8"):
            claim_input(path)
            return file.read()
    return "".join(read_lines(path))


def _run_file(path: Path, source: str) -> Code:
    # Each seat gets a module of its own, so that none sees what another remembers.
    module = ModuleType(f"strategy_{next(_module_numbers)}")
    module.__file__ = str(path.absolute())
    linecache.cache[str(path)] = (len(source), None, list(io.StringIO(source)), str(path))
    if sys.modules.get("scipy", module) is None:
        # The program hides SciPy from Numba, but a strategy may want it.
        del sys.modules["scipy"]
    # A file that changed the working folder would send the run to another database.
    with _importing_from(path.resolve().parent, module), chdir(Path.cwd()), printing_to_stderr():
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise StrategyError(
                f"The strategy {path} cannot be loaded.\n{users_frames(error)}"
            ) from error
    decide, bet = (vars(module).get(name) for name in ("decide", "bet"))
    if not callable(decide):
        raise StrategyError(
            f"{path} defines no decide(view). `jackblack-db strategy new GAME` writes an example."
        )
    return Code(decide, bet if callable(bet) else None)


@contextmanager
def _importing_from(folder: Path, module: ModuleType) -> Iterator[None]:
    """Its neighbours are forgotten afterwards: another strategy's may have the same names."""
    known = set(sys.modules)
    sys.modules[module.__name__] = module
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        del sys.modules[module.__name__]
        for name in sys.modules.keys() - known:
            if getattr(sys.modules[name], "__file__", None) == str(folder / f"{name}.py"):
                del sys.modules[name]


def _source_of(function: Callable[[Any], object]) -> str:
    """Empty where Python has kept none, as at its own prompt."""
    for candidate in (function, type(function)):
        with suppress(OSError, TypeError):
            return inspect.getsource(candidate)
    return ""


def _hash(source: str) -> str:
    return hashlib.sha256(source.encode(errors="backslashreplace")).hexdigest()
