"""Baccarat (punto banco): a game with no choices. Each trial is one coup from a new shoe.

Try it:  jackblack-db game simulate baccarat.py --trials 10000
"""

import jackblack_db as jb

POINTS = {"A": 1, **{str(n): n for n in range(2, 10)}, "10": 0, "J": 0, "Q": 0, "K": 0}

# For each of Banker's totals, the values of Player's third card against which Banker draws.
BANKER_DRAWS_AGAINST = {
    0: range(10),
    1: range(10),
    2: range(10),
    3: [0, 1, 2, 3, 4, 5, 6, 7, 9],
    4: range(2, 8),
    5: range(4, 8),
    6: range(6, 8),
    7: [],
}


class Rules(jb.RuleSet):
    # Each rule becomes an option, here --decks, and something that a sweep can vary.
    decks: int = jb.rule(8, "The decks in the shoe.", within=(1, 8))


def shoe(rules):
    return jb.playing_cards(POINTS) * rules.decks


def points(seat):
    """Only the last digit of a hand's sum counts."""
    return sum(card.value for card in seat.cards) % 10


def play(trial):
    """Play one trial. Its cards have been shuffled, and every card that is drawn is stored."""
    player, banker = trial.seats
    for seat in (player, banker, player, banker):
        seat.draw()

    # An 8 or a 9 in two cards is a natural, and ends the coup at once.
    naturals = [seat for seat in trial.seats if points(seat) >= 8]
    for seat in naturals:
        seat.count("naturals")
    if not naturals:
        draw_third_cards(player, banker)

    player.total, banker.total = points(player), points(banker)
    if player.total == banker.total:
        trial.end_round(ties=trial.seats)
    else:
        trial.end_round(winners=player if player.total > banker.total else banker)


def draw_third_cards(player, banker):
    if points(player) <= 5:
        third_card = player.draw()
        banker_draws = third_card.value in BANKER_DRAWS_AGAINST[points(banker)]
    else:
        banker_draws = points(banker) <= 5
    if banker_draws:
        banker.draw()


# The tracker looks for this name.
GAME = jb.Game(
    name="baccarat",
    cards=shoe,
    rules=Rules,
    play=play,
    seats=["Player", "Banker"],
    counters=["naturals"],
)
