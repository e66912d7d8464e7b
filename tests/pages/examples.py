"""A user's game in which points are bad, and two plans for a card counter."""

from tests.helpers import write

GOLF = """
import jackblack_db as jb


def play(trial):
    cards = [seat.draw() for seat in trial.seats]
    for seat, card in zip(trial.seats, cards):
        seat.count("points", card.value)
    lowest = min(card.value for card in cards)
    trial.end_round([seat for seat, card in zip(trial.seats, cards) if card.value == lowest])


GAME = jb.Game(
    name="golf",
    cards=jb.playing_cards({str(n): n for n in range(2, 11)}),
    play=play,
    seats=["Ann", "Bob", "Cy"],
    counters=["points"],
    goal="points",
    lower_is_better=True,
)
"""


def write_examples():
    """Both plans sit out the low counts."""
    write("golf.py", GOLF)
    write("plan.toml", "[bets]\n-99 = 0\n1 = 1\n2 = 4\n3 = 8\n")
    write("timid.toml", "[bets]\n-99 = 0\n3 = 1\n")
