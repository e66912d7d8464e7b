"""JackBlack as a student might write it, with mistakes to order. It shares no code with ours.

python student.py DECK PLAYERS [MISTAKE ...]
"""

import re
import sys
from itertools import product
from pathlib import Path


def read_card(line, mistakes):
    kind, face, *values = re.sub(r"^(S \D)(\d)", r"\1 \2", line).split()
    if kind == "W":
        vowels = "aeiouy" if "y" in mistakes else "aeiou"
        score = sum(2 if letter in vowels else 1 for letter in face)
        values = [(score if "no-wrap" in mistakes else score % 16) + ("no-plus" not in mistakes)]
    return kind, face, [int(value) for value in values or [face]]


def choose(hand, mistakes):
    lows, highs = ([card[2][end] for card in hand] for end in (0, -1))
    if "always-low" in mistakes:
        return lows
    if "fixed" in mistakes:
        chosen = []
        for low, high in zip(lows, highs, strict=True):
            chosen.append(low if sum(chosen) + high > 31 else high)
        return chosen
    if "lowering" in mistakes:
        for place, low in enumerate(lows):
            highs[place] = low if sum(highs) > 31 else highs[place]
        return highs
    if "raising" in mistakes:
        for place, high in enumerate(highs):
            lows[place] = high if sum(lows) - lows[place] + high <= 31 else lows[place]
        return lows
    options = [highs, lows] if "uniform" in mistakes else product(*(c[2][::-1] for c in hand))
    return max((option for option in options if sum(option) <= 31), key=sum, default=lows)


def show(name, hand, values, mistakes):
    forms = {"N": "{0}", "W": "{0} ({1})", "S": "{0} ({2[0]}/{2[1]} --> {1})"}
    cards = (forms[c[0]].format(c[1], value, c[2]) for c, value in zip(hand, values, strict=True))
    total = sum(values[1:] if "sum" in mistakes else values)
    bust = " (BUST)" if total > 31 - ("31-busts" in mistakes) else ""
    return f"{name}: {', '.join(cards)}. TOTAL: {total}{bust}."


def deal(stack, deck, players, mistakes):
    """The round's hands, and whether the deck had to be refilled."""
    refills = []

    def draw():
        if not stack and "crash" not in mistakes:
            refills.append(True)
            stack.extend(deck[::-1] if "refill-backwards" in mistakes else deck)
        return stack.pop()

    hands = {name: [] if "no-deal" in mistakes else [draw()] for name in players}
    for name, max_hit in players.items():
        max_hit += ("greedy" in mistakes) - ("stand" in mistakes)
        while sum(choose(hands[name], mistakes)) <= max_hit:
            hands[name].append(draw())
    return hands, bool(refills)


def judge(totals, mistakes):
    """The result line, and each player's outcome."""
    standing = [total for total in totals.values() if total <= 31]
    best = max(standing, default=min(totals.values()) if "least-bust" in mistakes else None)
    leaders = [name for name in totals if totals[name] == best]
    if "first-wins" in mistakes:
        leaders = leaders[:1]
    tied = len(leaders) > 1 and "all-win" not in mistakes
    line = f"{'TIED' if tied else 'WINNER'}: {', '.join(leaders)}." if leaders else ""
    shared = "T" if tied and "tally-ties" not in mistakes else "W"
    return line, {name: shared if name in leaders else "L" for name in totals}


def figures(players, played, mistakes):
    yield "FINAL TALLY"
    for name in players:
        own = [outcome for player, outcome, _ in played if player == name]
        losses = own.count("L") + own.count("T") * ("ties-lose" in mistakes)
        yield f"{name}. WINS: {own.count('W')}. LOSSES: {losses}. TIES: {own.count('T')}."

    def average(what, counts):
        return f"Average number of {what}: {sum(counts) / max(len(counts), 1):.2f}."

    won, lost = ([hand for _, outcome, hand in played if outcome == o] for o in "WL")
    yield "\nGAME ANALYSIS"
    dealt = "deal-is-hit" not in mistakes
    yield average("hits per player per round", [len(hand) - dealt for *_, hand in played])
    yield average("cards in winning hands", list(map(len, won)))
    yield average("cards in losing hands", list(map(len, lost))) + "\n"
    for kind in ("number", "word", "symbol"):
        counts = [sum(card[0] == kind[0].upper() for card in hand) for hand in won]
        yield average(f"{kind} cards in winning hands", counts)
    words = list(dict.fromkeys(card[1] for hand in won for card in hand if card[0] == "W"))
    words = words[1:] if "word-missing" in mistakes else words
    yield f"Words from winning hands: {', '.join(words) or '(none)'}."


def lines(deck_file, players_file, *mistakes):
    cards, seats = (Path(f).read_text("utf-8").splitlines()[1:] for f in (deck_file, players_file))
    deck = [read_card(line, mistakes) for line in cards][:: -1 if "top" in mistakes else 1]
    players = {name: int(max_hit) for name, max_hit in map(str.split, seats)}
    yield "Running simulation with players:"
    yield from (f"{name} (Max Hit: {max_hit})" for name, max_hit in players.items())
    stack, played, refilled, number = list(deck), [], False, 0
    while stack and not refilled:
        hands, refilled = deal(stack, deck, players, mistakes)
        if refilled and "drop" in mistakes:
            break
        refilled &= "endless" not in mistakes
        yield f"\nROUND {(number := number + 1)}"
        values = {name: choose(hand, mistakes) for name, hand in hands.items()}
        yield from (show(name, hands[name], values[name], mistakes) for name in players)
        result, outcomes = judge({name: sum(values[name]) for name in players}, mistakes)
        yield result
        played += [(name, outcomes[name], hands[name]) for name in players]
    yield ""
    yield from figures(players, played, mistakes)


def output(*arguments):
    return "".join(f"{line}\n" for line in lines(*arguments))


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    for line in lines(*sys.argv[1:]):
        print(line, flush=True)
