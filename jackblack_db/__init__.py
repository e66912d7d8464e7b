"""Simulate card games, store every card in SQLite, and report from SQL.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that a command
pays only for what it needs.
"""

from inspect import isfunction
from typing import Any

import lazy_loader

# This takes the hash of the code, which must happen before any of that code is imported.
import jackblack_db.core.installation  # noqa: F401

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    member = _load(name)
    if isfunction(member):
        from jackblack_db.core.arguments import converting_arguments

        member = converting_arguments(member)
        # Where pickle will find this very object.
        member.__module__ = __name__
    globals()[name] = member
    return member
