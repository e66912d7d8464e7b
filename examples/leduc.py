"""Leduc hold'em, the small poker of Southey and others (2005). Each trial is one hand.

Each player antes 1 and gets one of six cards. They bet, a card is turned up, and they bet again.
A pair with that card wins, or else the higher card.
"""

import jackblack_db as jb

KING = 3
# The size of a raise, before and after the card is turned up.
RAISES = (2, 4)
MOST_RAISES = 2


def play(trial):
    first, second, table = trial.seats
    first.draw()
    second.draw()
    stake, quitter = betting(first, second, 1, None)
    if not quitter:
        shown = table.draw()
        stake, quitter = betting(first, second, stake, shown)
    if quitter:
        loser = quitter
    else:
        ranks = first.cards[0].value, second.cards[0].value
        if ranks[0] == ranks[1]:
            trial.end_round(ties=[first, second])
            return
        is_first_better = ranks[0] == shown.value or shown.value != ranks[1] < ranks[0]
        loser = second if is_first_better else first
    winner = first if loser is second else second
    winner.count("chips", stake)
    loser.count("chips", -stake)
    trial.end_round(winner)


def betting(seat, other, stake, shown):
    """Return what both have then put in, and whoever folded."""
    size, raises = RAISES[shown is not None], 0
    if seat.choose(["call", "raise"], shown=shown) == "call":
        seat, other = other, seat
        if seat.choose(["call", "raise"], shown=shown) == "call":
            return stake, None
    while True:
        seat, other, raises = other, seat, raises + 1
        legal = ["fold", "call", "raise"] if raises < MOST_RAISES else ["fold", "call"]
        action = seat.choose(legal, shown=shown)
        if action == "fold":
            return stake, seat
        stake += size
        if action == "call":
            return stake, None


def caller(view):
    return "call"


def maniac(view):
    return view.legal[-1]


def tight(view):
    """Raise with a pair, or at first with a king. Otherwise pay only to keep a king."""
    rank = view.cards[0].value
    if rank == (view.shown.value if view.shown else KING):
        return view.legal[-1]
    return "call" if rank == KING else view.legal[0]


GAME = jb.Game(
    name="leduc",
    title="Leduc hold'em",
    cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["hearts", "spades"]),
    play=play,
    seats=["Ann", "Bob", "Table"],
    house_seats=1,
    strategies={"caller": caller, "maniac": maniac, "tight": tight},
    counters=["chips"],
    goal="chips",
)
