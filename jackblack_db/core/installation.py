"""What was installed: the shipped folders, and the optional dependencies."""

from importlib.util import find_spec
from pathlib import Path

from jackblack_db.core.errors import TrackerError

_MODULES = {
    "browse": "datasette",
    "cluster": "distributed",
    "html": "matplotlib",
    "parquet": "pyarrow",
}
_PACKAGE = Path(__file__).resolve().parent.parent


def require_extra(extra: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        raise TrackerError(
            f"This needs the '{extra}' extra. In the project's folder, run: "
            f"pip install '.[{extra}]' (or pipx install --force '.[{extra}]')"
        )


def shipped_folder(name: str) -> Path:
    """`data` or `migrations`: inside the package in a wheel, beside it in a checkout."""
    in_wheel = _PACKAGE / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name
