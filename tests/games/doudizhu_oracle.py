"""Dou Dizhu restated plainly and slowly, for the tests to hold the loop to.

It takes a hand's plays from `plays_in`, which other tests hold to the classifier. Seats count
from 1, a hand is a string of ranks, and a pass is None.
"""

from collections import Counter, defaultdict
from functools import partial

from jackblack_db import DouDizhuView
from jackblack_db.core.shuffle import Stream
from jackblack_db.games.doudizhu.plays import plays_in

RANKS = "3456789TJQKA2BR"
FACES = "".join(rank * 4 for rank in RANKS[:-2]) + "BR"
SEATS = (1, 2, 3)


def packed(cards):
    return sum(16 ** RANKS.index(card) for card in cards)


def value_of(rank):
    return 3 + RANKS.index(rank)


def beats(play, other):
    if play.pattern == other.pattern:
        return (play.length, play.size) == (other.length, other.size) and play.low > other.low
    return play.pattern == "rocket" or (play.pattern == "bomb" and other.pattern != "rocket")


def greedy(view):
    """Among equals, `min` and `max` keep the first, whose highest cards are the lowest."""
    if view.last_play is None:
        lowest_card = view.hand[0]
        return max((p for p in view.plays if lowest_card in p.cards), key=lambda p: p.size)
    if not view.plays or view.landlord not in (view.seat, view.last_seat):
        return None
    return min(view.plays, key=lambda play: (play.pattern in ("bomb", "rocket"), play.low))


def at_random(stream, view):
    choices = view.plays if view.last_play is None else [*view.plays, None]
    return choices[stream.below(len(choices))]


def greedy_bid(hand, open_bids):
    strength = sum({"A": 1, "2": 2, "B": 3, "R": 4}.get(card, 0) for card in hand)
    strength += 4 * list(Counter(hand).values()).count(4)
    worth = 3 if strength >= 10 else 2 if strength >= 8 else 1 if strength >= 6 else 0
    return worth if worth in open_bids else 0


def auction(first, hands, policy_names, stream):
    """Return each turn's seat and bid, which is 0 for a pass."""
    seat, turns, bids = first, [], []
    while not (3 in bids or bids == [0, 0, 0] or (any(bids) and bids[-2:] == [0, 0])):
        legal = [0, *range(max(bids, default=0) + 1, 4)]
        is_random = policy_names[seat - 1] == "random"
        bids.append(
            legal[stream.below(len(legal))] if is_random else greedy_bid(hands[seat], legal)
        )
        turns.append((seat, bids[-1]))
        seat = seat % 3 + 1
    return turns


def scores(landlord, bid, turns, landlord_won):
    """Yield each seat's row of `doudizhu_scores`."""
    made = [(view.seat, play.pattern) for view, play in turns if play]
    by_landlord = [seat == landlord for seat, _ in made]
    is_spring = bool(made) and (all(by_landlord) or sum(by_landlord) == 1)
    stake = bid * 2 ** (sum(pattern in ("bomb", "rocket") for _, pattern in made) + is_spring)
    for seat in SEATS:
        points = (2 if seat == landlord else -1) * (stake if landlord_won else -stake)
        deal = {"bid": bid, "is_spring": is_spring, "stake": stake}
        yield {"seat": seat, "is_landlord": seat == landlord, **deal, "points": points}


def play_out(hands, landlord, policies, trial_no=1, **auction):
    """Yield each turn's view and play. `hands` and `policies` are by seat; hands are emptied."""
    seat = last_seat = landlord
    to_beat, history = None, ()
    while all(hands.values()):
        if seat == last_seat:
            to_beat = None
        held = packed(hands[seat])
        view = DouDizhuView(
            seat=seat,
            landlord=landlord,
            packed_hand=held,
            plays=tuple(p for p in plays_in(held) if to_beat is None or beats(p, to_beat)),
            last_play=to_beat,
            last_seat=last_seat,
            history=history,
            cards_left=tuple(len(hands[other]) for other in SEATS),
            trial_no=trial_no,
            random=None,
            **auction,
        )
        play = policies[seat](view)
        yield view, play
        history += ((seat, play.cards if play else "pass"),)
        if play:
            hands[seat] = "".join((Counter(hands[seat]) - Counter(play.cards)).elements())
            to_beat, last_seat = play, seat
        seat = seat % 3 + 1


def play_run(policy_names, trials, seed, bidding=False):
    """Return each table's rows, as dictionaries, and the view at every turn."""
    tables, views = defaultdict(list), []
    for trial_no in range(1, trials + 1):
        stream, landlord = Stream(seed, trial_no), (trial_no - 1) % 3 + 1
        deck = stream.shuffled(range(1, 55))
        dealt = {seat: deck[seat - 1 : 51 : 3] for seat in SEATS}
        hands = {seat: "".join(FACES[card_no - 1] for card_no in dealt[seat]) for seat in SEATS}
        kitty, shown = "".join(FACES[card_no - 1] for card_no in sorted(deck[51:])), {}
        if bidding:
            bids = auction(landlord, hands, policy_names, stream)
            landlord, bid = max([(None, 0), *bids], key=lambda turn: turn[1])
            as_seen = tuple((seat, str(bid or "pass")) for seat, bid in bids)
            shown = {"bid": bid, "bids": as_seen, "kitty": kitty}
            tables["doudizhu_bids"] += [
                {"round_no": trial_no, "bid_no": n, "seat": seat, "bid": bid}
                for n, (seat, bid) in enumerate(bids, 1)
            ]
        if landlord:
            dealt[landlord] += deck[51:]
            hands[landlord] += kitty
        built_in = {"greedy": greedy, "random": partial(at_random, stream)}
        policies = {seat: built_in[name] for seat, name in enumerate(policy_names, 1)}
        turns = list(play_out(hands, landlord, policies, trial_no, **shown)) if landlord else []

        views += [view for view, _ in turns]
        ending = "out" if landlord else "void"
        tables["trials"].append(
            {"trial_no": trial_no, "first_round": trial_no, "round_count": 1, "ending": ending}
        )
        tables["rounds"].append({"round_no": trial_no, "trial_no": trial_no})
        tables["doudizhu_plays"] += [_play_row(view, play) for view, play in turns]
        landlord_won = not hands.get(landlord)
        for score in scores(landlord, bid, turns, landlord_won) if bidding else ():
            tables["doudizhu_scores"].append({"round_no": trial_no} | score)
        for seat in SEATS:
            key = {"round_no": trial_no, "seat": seat}
            has_won = landlord_won if seat == landlord else not landlord_won
            outcome = "tie" if not landlord else "win" if has_won else "loss"
            result = {"total": len(hands[seat]), "outcome": outcome}
            tables["hands"].append(key | result | {"card_count": len(dealt[seat]), "busted": None})
            tables["draws"] += [
                key | {"position": n, "card_no": card_no, "value": value_of(FACES[card_no - 1])}
                for n, card_no in enumerate(dealt[seat], 1)
            ]
    return tables, views


def _play_row(view, play):
    key = {"round_no": view.trial_no, "play_no": len(view.history) + 1, "seat": view.seat}
    if play is None:
        return key | {"pattern": "pass", "cards": "", "low_value": 0, "length": 0}
    body = {"low_value": value_of(play.lowest_rank), "length": play.length}
    return key | {"pattern": play.pattern, "cards": play.cards} | body
