"""Hearts, as a user would write it: a deal has 52 draws and up to 64 decisions."""

import jackblack_db as jb

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
CARDS = jb.playing_cards({rank: value for value, rank in enumerate(RANKS, 2)})
POINTS = {card.face: 1 for card in CARDS if card.kind == "hearts"} | {"Q♠": 13}
ALL_POINTS = sum(POINTS.values())


def pass_cards(trial, hands):
    if places := trial.random.randrange(4):
        passed = [[], [], [], []]
        for seat, hand, own in zip(trial.seats, hands, passed, strict=True):
            for _ in range(3):
                face = seat.choose_secretly(list(hand), cards=tuple(hand.values()), trick=())
                own.append(hand.pop(face))
        for place, hand in enumerate(hands):
            hand.update({card.face: card for card in passed[place - places]})


def playable(hand, trick, is_first_trick, is_broken):
    if trick:
        suit = trick[0].kind
        if following := [face for face, card in hand.items() if card.kind == suit]:
            return following
        return [face for face in hand if not (is_first_trick and face in POINTS)] or list(hand)
    if is_first_trick:
        return ["2♣"]
    return [f for f, card in hand.items() if is_broken or card.kind != "hearts"] or list(hand)


def play(trial):
    seats = trial.seats
    hands = [{card.face: card for card in [seat.draw() for _ in RANKS]} for seat in seats]
    pass_cards(trial, hands)
    leader, taken = ["2♣" in hand for hand in hands].index(True), [0] * 4
    for trick_no in range(len(RANKS)):
        trick, is_broken = (), any(taken)
        for place in range(leader - 4, leader):
            hand = hands[place]
            legal = playable(hand, trick, trick_no == 0, is_broken)
            face = seats[place].choose(legal, cards=tuple(hand.values()), trick=trick)
            trick += (hand.pop(face),)
        ranks = [card.value * (card.kind == trick[0].kind) for card in trick]
        leader = (leader + ranks.index(max(ranks))) % 4
        taken[leader] += sum([POINTS.get(card.face, 0) for card in trick])
    if ALL_POINTS in taken:
        taken = [ALL_POINTS - points for points in taken]
    for seat, points in zip(seats, taken, strict=True):
        seat.total = points
        seat.count("points", points)
    trial.end_round([seat for seat in seats if seat.total == min(taken)])


def first_card(view):
    return view.legal[0]


GAME = jb.Game(
    name="hearts",
    cards=CARDS,
    play=play,
    seats=["North", "East", "South", "West"],
    strategies={"first": first_card},
    counters=["points"],
)
