"""JackBlack by brute force, straight from the rules and sharing no code with the product."""

from itertools import product

import numpy as np


def values_of(hand, symbols, target=31):
    choices = [(high, low) if high != low else (low,) for _, low, high in hand]
    lows = tuple(choice[-1] for choice in choices)
    highs = tuple(choice[0] for choice in choices)
    candidates = product(*choices) if symbols == "mixed" else [highs, lows]
    return max((values for values in candidates if sum(values) <= target), key=sum, default=lows)


def shuffle(cards, generator):
    pool, order = list(cards), []
    while pool:
        pick = int(generator.random_raw()) % len(pool)
        order.append(pool[pick])
        pool[pick] = pool[-1]
        pool.pop()
    return order


def outcomes_of(totals, target=31):
    best = max((total for total in totals if total <= target), default=None)
    shared = totals.count(best) > 1
    return ["loss" if total != best else "tie" if shared else "win" for total in totals]


def play_round(order, drawn, max_hits, symbols, target=31):
    hands = [[order[(drawn + seat) % len(order)]] for seat in range(len(max_hits))]
    drawn += len(hands)
    for hand, max_hit in zip(hands, max_hits, strict=True):
        while sum(values_of(hand, symbols, target)) <= max_hit:
            hand.append(order[drawn % len(order)])
            drawn += 1
    return hands, drawn


def play(deck, max_hits, symbols, last_round, seed, trials, target=31):
    """`deck` is (low, high) pairs from the top. Returns the rows of each table."""
    cards = [(card_no, low, high) for card_no, (low, high) in enumerate(deck, 1)]
    generator = None if seed is None else np.random.PCG64(seed)
    rows = {"trials": [], "rounds": [], "hands": [], "draws": []}
    for trial_no in range(1, trials + 1):
        order = shuffle(cards, generator) if generator else cards
        drawn, first_round = 0, len(rows["rounds"]) + 1
        while drawn < len(order):
            hands, drawn = play_round(order, drawn, max_hits, symbols, target)
            if drawn <= len(order) or last_round == "finish":
                add_round(rows, trial_no, hands, symbols, target)
        overrun = "reset" if last_round == "finish" else "dropped"
        ending = "exhausted" if drawn == len(order) else overrun
        rows["trials"].append(
            (trial_no, first_round, len(rows["rounds"]) + 1 - first_round, ending)
        )
    return rows


def add_round(rows, trial_no, hands, symbols, target=31):
    round_no = len(rows["rounds"]) + 1
    rows["rounds"].append((round_no, trial_no))
    values = [values_of(hand, symbols, target) for hand in hands]
    totals = [sum(chosen) for chosen in values]
    for seat, outcome in enumerate(outcomes_of(totals, target), 1):
        hand, total = hands[seat - 1], totals[seat - 1]
        rows["hands"].append((round_no, seat, total, len(hand), total > target, outcome))
        for position, (card, value) in enumerate(zip(hand, values[seat - 1], strict=True), 1):
            rows["draws"].append((round_no, seat, position, card[0], value))
