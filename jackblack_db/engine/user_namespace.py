"""Running a strategy's sources, so that it shares no module with any other strategy or seat.

Python keeps one module for each name in `sys.modules`, so two strategies could not both have a
`helper`. Here each gets a private package, and an `__import__` of its own that looks there first.
"""

import builtins
import io
import linecache
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from jackblack_db.engine.user_sources import UserSources, possible_files

HASH_VARIABLE = "__strategy_sha256__"
"""A global of each of a strategy's modules, which holds the hash of all its sources."""

_MAIN_MODULE = "__strategy__"
# `sys.modules` and `sys.meta_path` belong to the whole process.
_ONE_AT_A_TIME = threading.RLock()


class UserNamespace(MetaPathFinder, Loader):
    """One copy of a strategy's modules, with variables of its own."""

    def __init__(self, sources: UserSources) -> None:
        self._sources = sources
        # Numba's cache records this name, so it must be the same in every process.
        self._package = f"strategy_{sources.sha256[:16]}"
        self._modules: dict[str, ModuleType] = {}
        self._imports_made: dict[object, ModuleType] = {}
        self._aliases: list[str] = []
        self.unlisted: list[str] = []
        """The modules that `run` imported from beside the strategy, but its sources lack."""

    def run(self) -> ModuleType:
        """Run the strategy's file, and return its module."""
        sources = self._sources
        if "scipy" in sys.modules and sys.modules["scipy"] is None:
            # The program hides SciPy from Numba, but a strategy may want it.
            del sys.modules["scipy"]
        # The file may open others by relative paths. If it changed the working folder for good,
        # the run would go to another database.
        working_folder = sources.working_folder if sources.working_folder.is_dir() else Path.cwd()
        with self._importing(), chdir(working_folder), self._searching_its_folder():
            return import_module(f"{self._package}.{_MAIN_MODULE}")

    def find_spec(self, name: str, *_where: Any) -> ModuleSpec | None:
        own_name = name.removeprefix(self._package).removeprefix(".")
        if not self._is_private(name):
            # `importlib.import_module` and `pickle` ask by the plain name.
            return ModuleSpec(name, self) if self._has(name) else None
        if own_name not in ("", _MAIN_MODULE) and not self._has(own_name):
            return None
        spec = ModuleSpec(name, self)
        if own_name != _MAIN_MODULE and not self._is_plain_module(own_name):
            spec.submodule_search_locations = [
                str(self._sources.folder.joinpath(*own_name.split(".")))
            ]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        name, sources = module.__name__, self._sources
        if not self._is_private(name):
            sys.modules[name] = import_module(f"{self._package}.{name}")
            self._aliases.append(name)
        elif (own_name := name.partition(".")[2]) == _MAIN_MODULE:
            self._execute(
                module, sources.source, sources.path, sources.working_folder / sources.path
            )
        elif file := self._file_of(own_name):
            shown = sources.path.parent / file
            self._execute(module, sources.modules[file], shown, sources.folder / file)

    def _execute(self, module: ModuleType, source: str, shown_path: Path, path: Path) -> None:
        own_builtins = vars(builtins) | {"__import__": self._import}
        vars(module).update(__file__=str(path), __builtins__=own_builtins)
        vars(module)[HASH_VARIABLE] = self._sources.sha256
        # Tracebacks then show this text, even if the file has changed or is on another machine.
        lines = list(io.StringIO(source))
        linecache.cache[str(shown_path)] = (len(source), None, lines, str(shown_path))
        exec(compile(source, shown_path, "exec", dont_inherit=True), vars(module))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """The `__import__` behind every import statement in the strategy's modules."""
        package = (globals or {}).get("__package__") if level else self._package
        # An import inside `decide` runs for every decision, so it must be quick the second time.
        statement = name, package, tuple(fromlist or ()), level
        if statement in self._imports_made:
            return self._imports_made[statement]
        top_name = name.partition(".")[0]
        if level or self._has(top_name):
            with self._importing():
                module = __import__(name, {"__package__": package}, None, fromlist, level or 1)
                if not level and name not in sys.modules:
                    # `pickle` calls this function, and then looks for the plain name.
                    import_module(name)
        else:
            module = __import__(name, globals, locals, fromlist)
            if top_name == "numba":
                import_module("jackblack_db.engine.user_numba_cache")
        self._imports_made[statement] = module
        return module

    @contextmanager
    def _importing(self) -> Iterator[None]:
        """Within the block, Python's own import system sees this copy of the modules."""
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
                while self._aliases:
                    sys.modules.pop(self._aliases.pop(), None)
                self._modules = {name: sys.modules[name] for name in self._private_names()}
                # Some copy stays, since libraries look up the module of a function by its name.
                sys.modules.update(of_other_copy | self._modules)

    @contextmanager
    def _searching_its_folder(self) -> Iterator[None]:
        """Find what no import statement names, such as a module whose name is worked out."""
        folder, known, search_path = self._sources.folder, set(sys.modules), list(sys.path)
        if str(folder) not in search_path:
            sys.path.append(str(folder))
        try:
            yield
        finally:
            # The strategy may have added its folder too. There it would serve other strategies.
            sys.path[:] = [e for e in sys.path if e != str(folder) or e in search_path]
            for name in sys.modules.keys() - known - set(self._aliases):
                own_name = name.removeprefix(f"{self._package}.")
                places = [str(folder / file) for file in possible_files(own_name)]
                is_beside = getattr(sys.modules[name], "__file__", None) in places
                if is_beside and not self._has(own_name) and not name.startswith("jackblack_db."):
                    self.unlisted.append(own_name)
                    del sys.modules[name]

    def _private_names(self) -> list[str]:
        return [name for name in list(sys.modules) if self._is_private(name)]

    def _is_private(self, name: str) -> bool:
        return name.partition(".")[0] == self._package

    def _has(self, own_name: str) -> bool:
        """Whether the sources hold this module, or a folder of this name with modules in it."""
        folder = own_name.replace(".", "/") + "/"
        in_folder = (file.startswith(folder) for file in self._sources.modules)
        return self._file_of(own_name) is not None or any(in_folder)

    def _file_of(self, own_name: str) -> str | None:
        return next((f for f in possible_files(own_name) if f in self._sources.modules), None)

    def _is_plain_module(self, own_name: str) -> bool:
        return self._file_of(own_name) == possible_files(own_name)[-1]
