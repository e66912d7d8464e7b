"""Kuhn poker: a game with choices and hidden cards. Each trial is one hand.

Both players put in an ante, and get one of three cards. A player may check or bet, and one who
faces a bet may call or fold. If nobody folds, the higher card takes the pot.

Try it:  jackblack-db game simulate kuhn.py --player Player1=honest --trials 10000
"""

import jackblack_db as jb

KING = 3


class Rules(jb.RuleSet):
    # Each rule becomes an option, such as --bet, and something that a sweep can vary.
    ante: int = jb.rule(1, "The chips that each player puts in first.", within=(1, 100))
    bet: int = jb.rule(1, "The size of a bet.", within=(1, 100))


def play(trial):
    """Play one trial. Its cards have been shuffled, and every card and choice is stored."""
    first, second = trial.seats
    for seat in trial.seats:
        seat.total = seat.draw().value

    stake, winner = trial.rules.ante, None
    for bettor, other in ((first, second), (second, first)):
        # `choose` asks the seat's strategy, which sees its own cards and the choices so far.
        # Whatever else it may know is passed by name, as the pot is here.
        if bettor.choose(["check", "bet"], pot=2 * stake) == "bet":
            if other.choose(["fold", "call"], pot=2 * stake + trial.rules.bet) == "fold":
                winner = bettor
            else:
                stake += trial.rules.bet
            break

    if winner is None:
        winner = first if first.total > second.total else second
    for seat in trial.seats:
        seat.count("chips", stake if seat is winner else -stake)
    trial.end_round(winners=winner)


def honest(view):
    """Bet or call only with the king. Your own file would define this as `decide(view)`."""
    passive, bold = view.legal
    return bold if view.cards[0].value == KING else passive


# The tracker looks for this name. A seat plays at random unless it is given a strategy.
GAME = jb.Game(
    name="kuhn",
    title="Kuhn poker",
    cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["spades"]),
    rules=Rules,
    play=play,
    seats=["Player1", "Player2"],
    strategies={"honest": honest},
    counters=["chips"],
    # Sweeps and comparisons then go by chips won, and not by hands won.
    goal="chips",
)
