"""Optional dependencies."""

from importlib.util import find_spec

from jackblack_db.core.errors import TrackerError


def require_extra(extra: str, module: str) -> None:
    if find_spec(module) is None:
        raise TrackerError(
            f"This needs the '{extra}' extra. In the project's folder, run: "
            f"pip install '.[{extra}]' (or pipx install --force '.[{extra}]')"
        )
