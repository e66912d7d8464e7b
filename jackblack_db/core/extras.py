"""Optional dependencies."""

from importlib.util import find_spec

from jackblack_db.core.errors import TrackerError

_MODULES = {
    "browse": "datasette",
    "cluster": "distributed",
    "html": "matplotlib",
    "parquet": "pyarrow",
}


def require_extra(extra: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        raise TrackerError(
            f"This needs the '{extra}' extra. In the project's folder, run: "
            f"pip install '.[{extra}]' (or pipx install --force '.[{extra}]')"
        )
