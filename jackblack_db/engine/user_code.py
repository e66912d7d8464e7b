"""Loading users' code. Only a file that the user names, or a function, is ever run."""

import importlib
import inspect
import logging
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from jackblack_db.core.errors import InputError, StrategyError, TrackerError
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import (
    OTHER_FUNCTIONS,
    Code,
    Player,
    has_own_strategy,
    has_unknown_modules,
    modules_of,
    setting,
)
from jackblack_db.core.text import normalised, printable
from jackblack_db.engine.user_namespace import UserNamespace
from jackblack_db.engine.user_sources import (
    UserSources,
    changes_on_disk,
    modules_hash,
    source_hash,
    sources_hash,
    without_data,
)

log = logging.getLogger(__name__)

Loaded = TypeVar("Loaded")
OwnStrategy = FilePath | Callable[[Any], object]

DATA_FILES = "data_files"
"""The setting that lists the data files among the `modules`. If it is absent, none were noted."""
SOURCE_SETTINGS = ("source", "sha256", "modules", "modules_sha256", DATA_FILES)
"""The settings of a player that hold the text of their strategy."""
OWN_FOLDER = "has_own_folder"
"""The setting of a tournament's entrant whose work is the whole folder that it is in."""
SETTINGS = ("strategy", OWN_FOLDER, *SOURCE_SETTINGS)

_HIDDEN_FRAMES = (
    f"{Path(__file__).parent.parent}{os.sep}",
    "<frozen importlib",
    importlib.__file__,
    # The methods that `dataclasses` writes, such as `Game.__init__`, have this for a file.
    "<string>",
)
_NO_DECIDE = "defines no decide(view). `jackblack-db strategy new GAME` writes an example."
_diverted_outputs: list[Any] = []
_DIVERTING = threading.Lock()


def is_own(strategy: object) -> bool:
    """Whether it is a function or names a Python file."""
    is_path = isinstance(strategy, str | os.PathLike)
    return callable(strategy) or (is_path and str(strategy).strip().lower().endswith(".py"))


def split_at_equals(text: str) -> tuple[str, str, str]:
    """Split NAME=STRATEGY. Any other = belongs to the file's path if there is one, else the name.

    >>> split_at_equals("a=b=25"), split_at_equals("Me=rate=2/mine.py")
    (('a=b', '=', '25'), ('Me', '=', 'rate=2/mine.py'))
    """
    names_file = is_own(text) or text.strip().lower().endswith(".csv")
    return text.partition("=") if names_file else text.rpartition("=")


def seated(name: str, strategy: OwnStrategy) -> Player:
    """A player with a user's own strategy, or with the name of one that their game has."""
    if is_own(strategy):
        return with_own_strategy(Player(name), strategy)
    return Player(name, settings={"strategy": str(strategy).strip().lower()})


def with_own_strategy(player: Player, strategy: OwnStrategy, *, has_basic: bool = False) -> Player:
    """The player with the strategy's code, and with its name and text in their settings.

    In a game whose view `has_basic`, a file may leave out `decide`.
    """
    if callable(strategy):
        function = strategy.func if isinstance(strategy, partial) else strategy
        name = f"{getattr(function, '__name__', type(function).__name__)}()"
        function = inspect.unwrap(function)
        code = Code(strategy, **{part: getattr(strategy, part, None) for part in OTHER_FUNCTIONS})
        return _with_code(player, code, name, first_source(function, type(function)), {})
    name = os.fspath(strategy).strip()
    sources, code = load_file(as_path(name), partial(loaded_strategy, has_basic=has_basic))
    return with_sources(player, sources, code, name)


def with_sources(player: Player, sources: UserSources, code: Code, name: str) -> Player:
    """The player with a strategy that comes from a file."""
    player = _with_code(player, code, name, sources.source, sources.modules)
    return replace(player, settings={**(player.settings or {}), DATA_FILES: list(sources.data)})


def _with_code(
    player: Player, code: Code, name: str, source: str, modules: Mapping[str, str]
) -> Player:
    earlier = player.settings or {}
    settings = {
        **{key: value for key, value in earlier.items() if key not in SOURCE_SETTINGS},
        "strategy": printable(normalised(name)),
        "source": source,
        "sha256": source_hash(source),
    }
    if modules:
        settings |= {"modules": dict(modules), "modules_sha256": modules_hash(modules)}
    return replace(player, settings=settings, code=code)


def strategy_hash(player: Player) -> str | None:
    """The hash of a strategy's text and of the files that it uses. A built-in one has none."""
    if not isinstance(source := setting(player, "source"), str):
        return None
    modules = modules_of(player)
    return sources_hash(source, modules) if modules else source_hash(source)


def changed_files(stored: Player, given: Player) -> list[str]:
    """Name the files in which two players' strategies differ."""
    is_same = setting(stored, "source") == setting(given, "source")
    own = [] if is_same else [Path(str(setting(given, "strategy"))).name]
    return own + changed_modules(stored, given)


def changed_modules(stored: Player, given: Player) -> list[str]:
    """Name the modules that differ, and the data files too if those of both were noted."""
    if has_unknown_modules(stored) or has_unknown_modules(given):
        return []
    old, new = modules_of(stored), modules_of(given)
    if has_own_strategy(stored) and None in (setting(p, DATA_FILES) for p in (stored, given)):
        old, new = without_data(old), without_data(new)
    return sorted(name for name in {*old, *new} if old.get(name) != new.get(name))


def files_changed_on_disk(stored: Player) -> list[str]:
    """Name the files of a Python strategy that are gone, or differ from those stored."""
    path = Path(setting(stored, "strategy"))
    return changes_on_disk(path, setting(stored, "source"), modules_of(stored))


def check_source(player: Player) -> None:
    """Refuse a player whose stored text has been changed since it was hashed."""
    if not has_own_strategy(player):
        return
    modules = modules_of(player)
    hashes = source_hash(str(setting(player, "source"))), modules_hash(modules) if modules else None
    if hashes != (setting(player, "sha256"), setting(player, "modules_sha256")):
        raise InputError(
            f"The source of {printable(player.name)}'s strategy does not match its hash."
        )


def users_frames(error: BaseException) -> str:
    """The traceback as Python prints it, without our own frames."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_HIDDEN_FRAMES)]
    cause = (
        [str(error)] if isinstance(error, TrackerError) else traceback.format_exception_only(error)
    )
    return "".join([*traceback.format_list(own), *cause]).rstrip()


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Like `redirect_stdout`, but safe when the blocks of several threads overlap."""
    with _DIVERTING:
        _diverted_outputs.append(sys.stdout)
        sys.stdout = sys.stderr
    try:
        yield
    finally:
        with _DIVERTING:
            sys.stdout = _diverted_outputs.pop()


def load_file(
    file: Path | UserSources, run: Callable[[UserSources, UserNamespace], Loaded]
) -> tuple[UserSources, Loaded]:
    """Read a strategy's or a game's sources, and return them with what `run` makes of them."""
    sources = UserSources.read(file) if isinstance(file, Path) else file
    search_path = list(sys.path)
    loaded = run(sources, namespace := UserNamespace(sources))
    # Modules that it imported by a computed name are part of it too.
    complete = sources.with_modules(namespace.unlisted).with_named_data()
    # So are the files that it opened, but for the modules of any folder on `sys.path`.
    complete = complete.with_files(file for file in namespace.files_read if file.suffix != ".py")
    if complete != sources:
        sources, loaded = complete, run(complete, UserNamespace(complete))
    added = {Path(entry).resolve() for entry in sys.path if entry not in search_path}
    if added - {sources.folder} or namespace.search_path.folders:
        log.warning(
            "Warning: %s adds to sys.path. Modules found that way are not stored, and any from "
            "outside its folder are shared with other strategies. Put them beside the file.",
            sources.path,
        )
    return sources, loaded


def loaded_strategy(
    sources: UserSources, namespace: UserNamespace | None = None, *, has_basic: bool = False
) -> Code:
    """A new copy of the strategy, which shares no variable with any other."""
    namespace = namespace or UserNamespace(sources)
    with printing_to_stderr():
        try:
            module = namespace.run()
        except (Exception, SystemExit) as error:
            raise StrategyError(
                f"The strategy {sources.path} cannot be loaded.\n{users_frames(error)}"
            ) from error
    functions: dict[str, Any] = {}
    for name in ("decide", *OTHER_FUNCTIONS):
        if callable(found := vars(module).get(name)):
            functions[name] = namespace.with_its_modules(found)
    if not ("decide" in functions or (has_basic and functions.keys() & {"bet", "insure"})):
        raise StrategyError(f"{sources.path} {_NO_DECIDE}")
    load_again = partial(loaded_strategy, sources, has_basic=has_basic)
    return Code(**{"decide": basic_move, **functions}, load_again=load_again)


def basic_move(view: Any) -> object:
    """It stands in for a function that a strategy leaves to the game."""
    return view.basic


def first_source(*candidates: Any) -> str:
    """The source text of the first module, class or function for which Python has kept one.

    In a notebook, Python keeps the text of a function but not of its module. At its own prompt
    it may keep none at all, and then the result is empty.
    """
    for candidate in candidates:
        with suppress(OSError, TypeError):
            return inspect.getsource(candidate)
    return ""
