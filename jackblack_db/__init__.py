"""Simulate card games, store every card in SQLite, and report from SQL.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that a command
pays only for what it needs.
"""

from inspect import isfunction
from typing import Any

import lazy_loader

# Importing this hashes the source files, which must happen before any of them is imported.
import jackblack_db.core.installation  # noqa: F401

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    """Import a public name. A function is wrapped so that it checks and converts its arguments."""
    member = _load(name)
    if isfunction(member):
        from jackblack_db.core.arguments import converting_arguments

        member = converting_arguments(member)
        # Pickle finds a function by its module, and must find this wrapper there.
        member.__module__ = __name__
    globals()[name] = member
    return member
