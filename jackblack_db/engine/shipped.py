"""The deck files that come with the program, which everybody therefore has."""

from importlib import import_module
from importlib.util import find_spec

from jackblack_db.core.cards import Deck
from jackblack_db.core.descriptions import FEWEST_FINGERPRINT_DIGITS
from jackblack_db.engine.registry import GAME_NAMES


def shipped_deck(fingerprint: str) -> Deck | None:
    """The `DECK` of a game's `shipped` module whose fingerprint starts with these digits."""
    if len(fingerprint) < FEWEST_FINGERPRINT_DIGITS:
        return None
    modules = filter(find_spec, (f"jackblack_db.games.{name}.shipped" for name in GAME_NAMES))
    decks: list[Deck] = [import_module(module).DECK for module in modules]
    return next((d.copy() for d in decks if d.fingerprint.startswith(fingerprint.lower())), None)
