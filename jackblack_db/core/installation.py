"""What was installed: the code, the shipped folders, optional dependencies and other games."""

import hashlib
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from jackblack_db.core.errors import TrackerError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GAME_GROUP = "jackblack_db.games"
_MODULE_OF_EXTRA = {
    "browse": "datasette",
    "cluster": "distributed",
    "html": "matplotlib",
    "learn": "pettingzoo",
    "pandas": "pandas",
    "parquet": "pyarrow",
}
PACKAGE_FOLDER = Path(__file__).resolve().parent.parent
_LAYERS_THAT_PLAY = ("core", "engine", "games", "execution", "experiments")


def _code_hash() -> str:
    """Hash the files that decide what is dealt and counted, as they are now on disk."""
    digest = hashlib.sha256()
    for layer in _LAYERS_THAT_PLAY:
        for path in sorted((PACKAGE_FOLDER / layer).rglob("*.py"), key=Path.as_posix):
            # Git may have changed the line endings.
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


CODE_HASH_AT_IMPORT = _code_hash()
"""The hash of the code that this process runs, even if the files are upgraded in the meantime."""


def installed_games() -> "dict[str, EntryPoint]":
    """Find the games that other packages have registered, without importing any."""
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=GAME_GROUP)}


def require_extra(extra: str) -> None:
    """Raise an error that says how to install an optional dependency, if it is missing."""
    if find_spec(_MODULE_OF_EXTRA[extra]) is None:
        raise TrackerError(
            f"This needs the '{extra}' extra. In the project's folder, run: "
            f"pip install '.[{extra}]' (or pipx install --force '.[{extra}]')"
        )


def shipped_folder(name: str) -> Path:
    """Find `data` or `migrations`: inside the package in a wheel, or beside it in a checkout."""
    in_wheel = PACKAGE_FOLDER / name
    return in_wheel if in_wheel.is_dir() else PACKAGE_FOLDER.parent / name
