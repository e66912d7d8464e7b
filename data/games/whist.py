"""Whist: a game of tricks, for two teams. Each trial is one deal, and hearts are trumps.

A player must follow the suit that was led, if they can. The highest trump takes the trick, or else
the highest card of that suit, and whoever takes it leads to the next.

Try it:  jackblack-db tournament careful random --game-file whist.py
"""

import jackblack_db as jb

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
TRUMPS = "hearts"


class Rules(jb.RuleSet):
    # The deck is cut down to the highest ranks, so that all of it is dealt.
    hand: int = jb.rule(13, "The cards in each hand.", within=(1, 13))


def deck(rules):
    return jb.playing_cards(
        dict(zip(RANKS[-rules.hand :], range(15 - rules.hand, 15), strict=True))
    )


def strength(card, led):
    return card.kind == TRUMPS, card.kind == led, card.value


def play(trial):
    """Play one trial. Cards leave a hand as it goes on, so the hands are kept in lists."""
    hands = {seat: [seat.draw() for _ in range(trial.rules.hand)] for seat in trial.seats}
    taken = [0, 0]
    leader = trial.random.randrange(4)
    for _ in range(trial.rules.hand):
        trick = []
        for seat in trial.seats[leader:] + trial.seats[:leader]:
            hand = hands[seat]
            following = [card for card in hand if trick and card.kind == trick[0].kind]
            playable = {card.face: card for card in following or hand}
            # The strategy is shown what is left of its hand, and the trick so far.
            card = playable[seat.choose(list(playable), cards=tuple(hand), trick=tuple(trick))]
            hand.remove(card)
            trick.append(card)
        best = max(trick, key=lambda card, led=trick[0].kind: strength(card, led))
        leader = (leader + trick.index(best)) % 4
        taken[leader % 2] += 1

    # Partners are one side, so each of them gets the side's tricks.
    for place, seat in enumerate(trial.seats):
        seat.count("tricks", taken[place % 2])
    if taken[0] == taken[1]:
        trial.end_round(ties=trial.seats)
    else:
        trial.end_round(winners=trial.seats[taken.index(max(taken))])


def careful(view):
    """Lead high. Later, take the trick as cheaply as possible, unless a partner has it."""
    cards = [card for card in view.cards if card.face in view.legal]
    cards.sort(key=lambda card: (card.kind == TRUMPS, card.value))
    if not view.trick:
        return max(cards, key=lambda card: card.value).face
    led = view.trick[0].kind
    best = max(view.trick, key=lambda card: strength(card, led))
    winners = [card for card in cards if strength(card, led) > strength(best, led)]
    is_partners = view.trick.index(best) == len(view.trick) - 2
    return (cards if is_partners or not winners else winners)[0].face


# The tracker looks for this name.
GAME = jb.Game(
    name="whist",
    cards=deck,
    rules=Rules,
    play=play,
    seats=["North", "East", "South", "West"],
    teams=[["North", "South"], ["East", "West"]],
    strategies={"careful": careful},
    counters=["tricks"],
    goal="tricks",
)
