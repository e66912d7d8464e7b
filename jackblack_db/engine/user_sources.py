"""The text of a user's strategy or game: its file, and the modules beside it that it imports."""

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

from jackblack_db.core.paths import claim_input
from jackblack_db.core.textfile import read_lines

# A neighbouring file never stands in for these. A strategy may well be called random.py.
_RESERVED_NAMES = {*sys.stdlib_module_names, "jackblack_db", "__main__"}


@dataclass(frozen=True)
class UserSources:
    """All that a worker needs to load a user's code, even where its files do not exist.

    `path` is as the user wrote it in `working_folder`. `modules` holds the text of each module
    by its path from the file's `folder`, such as `lib/__init__.py`. The `token` is new each
    time that the files are read.
    """

    path: Path
    working_folder: Path
    folder: Path
    source: str
    modules: Mapping[str, str]
    token: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def read(cls, path: Path) -> Self:
        source = _read_source(path)
        alone = cls(path, Path.cwd(), path.resolve().parent, source, {})
        # A file that is named after a library means the library when it imports that name.
        names = _imported_names(source, package="")
        return alone.with_modules(name for name in names if name.partition(".")[0] != path.stem)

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
        in_folder = (file.startswith(folder) for file in self.modules)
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
                parent = resolve_name("." * node.level + (node.module or ""), package)
                # In `from lib import tables`, the last word may be a module or a plain name.
                yield from (f"{parent}.{alias.name}" for alias in node.names)
