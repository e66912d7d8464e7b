"""How any player's choices are made."""

from collections.abc import Callable
from typing import TypeVar

View = TypeVar("View")

Strategy = Callable[[View], str]
"""Given what one player can see, it returns one of the view's `legal` actions."""
