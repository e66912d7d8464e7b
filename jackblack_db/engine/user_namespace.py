"""Running a user's sources so that they share no module with any other strategy, seat or game.

Python keeps one module for each name in `sys.modules`, so two strategies could not both have a
`helper`. Here each copy of the sources gets a private package, and an `__import__` of its own
that looks in that package first.
"""

import builtins
import io
import linecache
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, chdir, contextmanager
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from jackblack_db.core.errors import InputError
from jackblack_db.engine.user_data import noting_reads
from jackblack_db.engine.user_search_path import OwnSearchPath
from jackblack_db.engine.user_sources import UserSources, possible_files

TOKEN_VARIABLE = "__jackblack_db_token__"
"""A global of each of the user's modules, which holds the `token` of their sources."""

PRIVATE_PACKAGE = "user_code_"
"""How the name of each private package starts."""

_MAIN_MODULE = "__user_file__"
# `sys.modules` and `sys.meta_path` belong to the whole process.
_ONE_AT_A_TIME = threading.RLock()

Result = TypeVar("Result")


class UserNamespace:
    """One copy of a user's file and its modules, with variables of its own."""

    def __init__(self, sources: UserSources) -> None:
        self.sources = sources
        # Numba's cache records this name, so it must be the same in every process.
        self._package = f"{PRIVATE_PACKAGE}{sources.sha256[:16]}"
        self._modules: dict[str, ModuleType] = {}
        self._imports_made: dict[object, ModuleType] = {}
        self._plain_names = _PlainNames(self)
        self.search_path = OwnSearchPath(sources.folder)
        self.unlisted: list[str] = []
        """The modules that `run` imported from beside the file, but its sources lack."""
        self.files_read: list[Path] = []

    def run(self) -> ModuleType:
        """Run the user's file, and return its module."""
        if changed := self.sources.changed_data():
            raise InputError(f"Its data file {changed[0]} has changed since it was first read.")
        # The file may open others by relative paths. If it changed the working folder for good,
        # the run would go to another database.
        folder = self.sources.working_folder if self.sources.working_folder.is_dir() else Path.cwd()
        with (
            self._importing(),
            chdir(folder),
            self._searching_its_folder(),
            self._plain_names,
            self.search_path,
            noting_reads(self.files_read),
        ):
            return self.module_named(_MAIN_MODULE)

    def with_its_modules(self, function: Callable[[Any], Result]) -> Callable[[Any], Result]:
        """Wrap a user's function, so that any library that it calls can find the modules."""
        if self.sources.code:
            function = partial(_call_within, self._plain_names, function)
        if self.search_path.folders:
            function = partial(_call_within, self.search_path, function)
        return function

    def module_named(self, own_name: str) -> ModuleType:
        """This copy of a module, by the name that the user knows it by."""
        with self._importing():
            return import_module(f"{self._package}.{own_name}")

    def find_spec(self, name: str, *_where: Any) -> ModuleSpec | None:
        """Python asks this for each new import, while the namespace is in `sys.meta_path`."""
        package, _, own_name = name.partition(".")
        is_root_or_main = own_name in ("", _MAIN_MODULE)
        if package != self._package or not (is_root_or_main or self.sources.has(own_name)):
            return None
        sources, file = self.sources, self.sources.file_of(own_name)
        folder = sources.folder.joinpath(*own_name.split("."))
        if own_name == _MAIN_MODULE:
            return self._spec(name, sources.source, sources.file, sources.path)
        if file is None:
            spec = self._spec(name, "", folder / "__init__.py", folder)
        else:
            spec = self._spec(
                name, sources.modules[file], sources.folder / file, sources.path.parent / file
            )
        if file is None or file.endswith("/__init__.py"):
            spec.submodule_search_locations = [str(folder)]
        return spec

    def _spec(self, name: str, source: str, path: Path, shown_path: Path) -> ModuleSpec:
        own_globals = {
            "__file__": str(path),
            "__builtins__": vars(builtins) | {"__import__": self._import},
            TOKEN_VARIABLE: self.sources.token,
        }
        return ModuleSpec(name, _TextLoader(name, path, source, shown_path, own_globals))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """The `__import__` behind every import statement in the user's modules."""
        if isinstance(fromlist, list) and not fromlist:
            # Only C code, such as `pickle`, calls it like this. It will look for the plain name.
            return __import__(name, globals, locals, fromlist, level)
        package = (globals or {}).get("__package__") if level else self._package
        # An import inside `decide` runs for every decision, so it must be quick the second time.
        statement = name, package, tuple(fromlist or ()), level
        if statement in self._imports_made:
            return self._imports_made[statement]
        top_name = name.partition(".")[0]
        if level or self.sources.has(top_name):
            with self._importing():
                module = __import__(name, {"__package__": package}, None, fromlist, level or 1)
        else:
            module = __import__(name, globals, locals, fromlist)
            if top_name == "numba":
                import_module("jackblack_db.engine.user_numba_cache")
        self._imports_made[statement] = module
        return module

    @contextmanager
    def _importing(self) -> Iterator[None]:
        """Within the block, the private package in `sys.modules` is this copy of it."""
        with _ONE_AT_A_TIME:
            if self in sys.meta_path:
                yield
                return
            of_other_copy = {name: sys.modules.pop(name) for name in self._private_names()}
            sys.modules.update(self._modules)
            sys.meta_path.insert(0, self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)
                self._modules = {name: sys.modules[name] for name in self._private_names()}
                # Some copy stays, since libraries look up the module of a function by its name.
                sys.modules.update(of_other_copy | self._modules)

    @contextmanager
    def _searching_its_folder(self) -> Iterator[None]:
        """Find what no import statement names, such as a module whose name is worked out."""
        folder, known, search_path = self.sources.folder, set(sys.modules), list(sys.path)
        if str(folder) not in search_path:
            sys.path.append(str(folder))
        try:
            yield
        finally:
            # The user may have added the folder too. There it would serve other strategies.
            sys.path[:] = [e for e in sys.path if e != str(folder) or e in search_path]
            for name in sys.modules.keys() - known:
                own_name = name.removeprefix(f"{self._package}.")
                places = [str(folder / file) for file in possible_files(own_name)]
                is_beside = getattr(sys.modules[name], "__file__", None) in places
                is_ours = name == self._package or name.startswith("jackblack_db.")
                if is_beside and not is_ours and not self.sources.has(own_name):
                    self.unlisted.append(own_name)
                    del sys.modules[name]

    def _private_names(self) -> list[str]:
        return [name for name in list(sys.modules) if name.partition(".")[0] == self._package]


def _call_within(
    block: AbstractContextManager[None], function: Callable[[Any], Result], argument: Any
) -> Result:
    with block:
        return function(argument)


class _TextLoader(SourceFileLoader):
    """Runs text that was read earlier. Data files are still read from beside the real file."""

    def __init__(
        self, name: str, path: Path, source: str, shown_path: Path, own_globals: Mapping[str, Any]
    ) -> None:
        super().__init__(name, str(path))
        self._source, self._shown_path, self._globals = source, str(shown_path), own_globals

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._globals)
        # Tracebacks then show this text, even if the file has changed or is on another machine.
        lines = list(io.StringIO(self._source))
        linecache.cache[self._shown_path] = (len(self._source), None, lines, self._shown_path)
        exec(compile(self._source, self._shown_path, "exec", dont_inherit=True), vars(module))


class _PlainNames(Loader):
    """Within a `with` block, the modules can also be imported by their plain names.

    `pickle`, `importlib` and other libraries ask for them that way.
    """

    def __init__(self, namespace: UserNamespace) -> None:
        self._namespace = namespace
        self._lent: list[str] = []

    def __enter__(self) -> None:
        sys.meta_path.insert(0, self)

    def __exit__(self, *_error: object) -> None:
        sys.meta_path.remove(self)
        while self._lent:
            sys.modules.pop(self._lent.pop(), None)

    def find_spec(self, name: str, *_where: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self) if self._namespace.sources.has(name) else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = self._namespace.module_named(module.__name__)
        self._lent.append(module.__name__)

    def get_data(self, path: str) -> bytes:
        """For `pkgutil.get_data`."""
        return Path(path).read_bytes()
