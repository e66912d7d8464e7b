"""The deck that comes with the program, whatever files the current folder holds."""

from jackblack_db.core.installation import shipped_folder
from jackblack_db.games.jackblack.files import read_deck

DECK = read_deck(shipped_folder("data") / "defaultDeck.data")
