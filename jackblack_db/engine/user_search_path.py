"""Keeping the subfolders that a user's code adds to `sys.path` to that code alone."""

import sys
from pathlib import Path
from types import ModuleType


class OwnSearchPath:
    """Only within a `with` block does Python know of those `folders`, and of their modules.

    Otherwise, of two students with a `lib/helper.py` each, the second would get the first one's.
    """

    def __init__(self, home: Path) -> None:
        self._home = home
        self.folders: list[str] = []
        self._modules: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        self._usual_path = list(sys.path)
        self._hidden = {name: sys.modules[name] for name in self._modules if name in sys.modules}
        sys.path[:0] = self.folders
        sys.modules.update(self._modules)
        self._module_count = len(sys.modules)

    def __exit__(self, *_error: object) -> None:
        for entry in [entry for entry in sys.path if entry not in self._usual_path]:
            if entry in self.folders:
                sys.path.remove(entry)
            elif self._home in (folder := Path(entry).resolve()).parents:
                sys.path.remove(entry)
                self.folders = list(dict.fromkeys([*self.folders, str(folder)]))
        # This runs after every decision, so the modules are searched only if there are new ones.
        if self.folders and len(sys.modules) != self._module_count:
            new = list(sys.modules.items())[self._module_count :]
            self._modules |= {name: module for name, module in new if self._is_own(module)}
        for name in self._modules:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)

    def _is_own(self, module: ModuleType) -> bool:
        file = getattr(module, "__file__", None)
        return file is not None and any(map(Path(file).resolve().is_relative_to, self.folders))
