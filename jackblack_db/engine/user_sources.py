"""The text of a user's strategy or game: its file, and the files beside it that it uses."""

import ast
import hashlib
import json
import sys
import tokenize
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.util import resolve_name
from pathlib import Path, PurePosixPath
from typing import Self
from uuid import uuid4

from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import PACKAGE_FOLDER
from jackblack_db.core.paths import claim_input
from jackblack_db.core.textfile import read_lines
from jackblack_db.engine.user_data import stored_form
from jackblack_db.engine.user_file_names import names_in, paths_named

# A neighbouring file never stands in for these. A strategy may well be called random.py.
_RESERVED_NAMES = {*sys.stdlib_module_names, "jackblack_db", "__main__"}


@dataclass(frozen=True)
class UserSources:
    """All that a worker needs to load a user's code, even where its files do not exist.

    `path` is as the user wrote it in `working_folder`, and `file` is the same made absolute.
    `modules` holds each module and data file by its path from the file's `folder`, such as
    `lib/__init__.py`, as text. The `token` is new each time that the files are read.
    """

    path: Path
    file: Path
    working_folder: Path
    folder: Path
    source: str
    modules: Mapping[str, str]
    token: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def read(cls, path: Path) -> Self:
        source = _read_source(path)
        alone = cls(path, path.absolute(), Path.cwd(), path.resolve().parent, source, {})
        # A file that is named after a library means the library when it imports that name.
        names = _imported_names(source, package="")
        imported = (name for name in names if name.partition(".")[0] != path.stem)
        return alone.with_modules(imported).with_named_data()

    @property
    def code(self) -> dict[str, str]:
        return without_data(self.modules)

    @property
    def data(self) -> dict[str, str]:
        """Each data file in its `stored_form`."""
        return {name: text for name, text in self.modules.items() if not _is_module(name)}

    def named_paths(self, *, unsure: bool = False) -> list[Path]:
        """The files and folders beside it that its text names: all, or those it may change."""
        found = map(names_in, (self.source, *self.code.values()))
        names = [name for each in found for name in (each.unsure if unsure else each.used)]
        # A name may be a module's, or an ending to put on the file's own name.
        names += [self.path.stem + name if name[:1] in "._-" else f"{name}.py" for name in names]
        homes = [(self.folder / module).parent for module in self.code]
        paths = paths_named(names, (self.folder, self.working_folder, *homes))
        return sorted({path for path in paths if self._name_of(path)})

    def with_named_data(self) -> Self:
        return self.with_files(path for path in self.named_paths() if not _is_module(path.name))

    def with_files(self, files: Iterable[Path]) -> Self:
        """Add those of these files that lie beside it."""
        modules = dict(self.modules)
        for file in files:
            if (name := self._name_of(file)) and name not in modules and file.is_file():
                claim_input(file)
                modules[name] = _read_source(file) if _is_module(name) else stored_form(file)
        return replace(self, modules=dict(sorted(modules.items())))

    def changed_data(self) -> list[str]:
        """The data files that differ from what was read, unless the code may have done that."""
        changed = [
            name
            for name, stored in self.data.items()
            if (self.folder / name).is_file() and stored_form(self.folder / name) != stored
        ]
        unsure = self.named_paths(unsure=True) if changed else []
        return [name for name in changed if self.folder / name not in unsure]

    def _name_of(self, path: Path) -> str | None:
        """A path as a key of `modules`, if it is beside the file and is no installed library's."""
        path = path.parent.resolve() / path.name
        if not path.is_relative_to(self.folder) or path == self.file.resolve():
            return None
        parts = path.relative_to(self.folder).parts
        homes = (Path(prefix) for prefix in (sys.prefix, sys.base_prefix, PACKAGE_FOLDER))
        is_installed = any(
            path.is_relative_to(h) and not self.folder.is_relative_to(h) for h in homes
        )
        if is_installed or ".." in parts or {"__pycache__", "site-packages"} & set(parts):
            return None
        return "/".join(parts)

    def with_modules(self, names: Iterable[str]) -> Self:
        """Add the named modules that lie beside the file, and those that they import."""
        modules, waiting = dict(self.modules), list(names)
        while waiting:
            for file in self._files_of(waiting.pop()):
                if file not in modules:
                    modules[file] = _read_source(self.folder / file)
                    package = ".".join(PurePosixPath(file).parent.parts)
                    waiting += _imported_names(modules[file], package)
        return replace(self, modules=dict(sorted(modules.items())))

    @property
    def sha256(self) -> str:
        """The hash of the file and its modules together."""
        return sources_hash(self.source, self.modules)

    def has(self, module_name: str) -> bool:
        """Whether they hold this module, or a folder of this name with modules in it."""
        folder = module_name.replace(".", "/") + "/"
        in_folder = (file.startswith(folder) for file in self.modules if _is_module(file))
        return self.file_of(module_name) is not None or any(in_folder)

    def file_of(self, module_name: str) -> str | None:
        return next((file for file in possible_files(module_name) if file in self.modules), None)

    def _files_of(self, name: str) -> Iterator[str]:
        """The files that importing a dotted name runs: its packages' and then its own."""
        parts = name.split(".")
        if parts[0] in _RESERVED_NAMES:
            return
        for count in range(1, len(parts) + 1):
            candidates = possible_files(".".join(parts[:count]))
            if found := next((file for file in candidates if (self.folder / file).is_file()), None):
                yield found


def possible_files(module_name: str) -> tuple[str, str]:
    """Where Python looks for a module, in its order.

    >>> possible_files("lib.tables")
    ('lib/tables/__init__.py', 'lib/tables.py')
    """
    stem = module_name.replace(".", "/")
    return f"{stem}/__init__.py", f"{stem}.py"


def changes_on_disk(path: Path, source: str, modules: Mapping[str, str]) -> list[str]:
    """Name the stored files that are gone from disk, or differ there. None of them is run."""
    try:
        now = UserSources.read(path)
        now = now.with_files(now.folder / name for name in modules)
    except InputError:
        return [str(path)]
    changed = [path.parent / n for n, text in modules.items() if now.modules.get(n) != text]
    return list(map(str, changed if now.source == source else [path, *changed]))


def without_data(modules: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in modules.items() if _is_module(name)}


def _is_module(name: str) -> bool:
    return name.endswith(".py")


def source_hash(source: str) -> str:
    return hashlib.sha256(source.encode(errors="backslashreplace")).hexdigest()


def modules_hash(modules: Mapping[str, str]) -> str:
    return source_hash(json.dumps(modules, sort_keys=True))


def sources_hash(source: str, modules: Mapping[str, str]) -> str:
    return source_hash(source + modules_hash(modules))


def _read_source(path: Path) -> str:
    """Read in the encoding that the file declares, as Python would; else as any other text file."""
    with suppress(OSError, SyntaxError, ValueError), tokenize.open(path) as file:
        if not file.encoding.startswith("utf-8"):
            claim_input(path)
            return file.read()
    return "".join(read_lines(path))


def _imported_names(source: str, package: str) -> Iterator[str]:
    """Every name that an import statement may load, even one inside a function."""
    try:
        tree = ast.parse(source)
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        # Running the source will report the mistake, with its line.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                # The user's folder is a package too, so `from .limits import` works at its top.
                level = "." * node.level
                parent = resolve_name(level + (node.module or ""), f"top.{package}".rstrip("."))
                parent = parent[len("top.") :] if level else parent
                # In `from lib import tables`, the last word may be a module or a plain name.
                yield from (f"{parent}.{alias.name}".lstrip(".") for alias in node.names)
