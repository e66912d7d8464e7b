"""The assignment's own example, and other small tables."""

import jackblack_db as api
from tests.helpers import ROOT

CARDS = (
    "N 5|N 11|N 8|W school|W shallow|W tenacious|W demolition|S k 6 16|S j 7 17|S h 8 18|"
    "S i 9 19|N 15|W fidelity|W destiny|N 2|S ¦ 10 20|S –6 9"
)
DECK = "17\n" + CARDS.replace("|", "\n") + "\n"
PLAYERS = "5\nDealer 20\nSimon 30\nMary 26\nJames 22\nSamantha 18\n"
OUTPUT = (ROOT / "tests/golden/assignment_example.txt").read_text("utf-8")
TWO = ("--player", "A=20", "--player", "B=20")


def setup_of(deck, max_hits, symbols="mixed", last_round="finish", seed=None, trials=1, target=31):
    cards = api.Deck([api.Card("symbol", "#", low, high) for low, high in deck])
    players = {f"P{seat}": max_hit for seat, max_hit in enumerate(max_hits)}
    return api.jackblack_setup(
        cards,
        players,
        symbols=symbols,
        last_round=last_round,
        seed=seed,
        trials=trials,
        target=target,
    )
