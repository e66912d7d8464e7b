"""A right solution to the assignment, as a student might write it. It shares no code with ours."""

import re
import sys
from itertools import product
from pathlib import Path

TARGET = 31


def lines_of(position, what):
    name = f"default{what.title()}.data"
    if len(sys.argv) > position and Path(sys.argv[position]).exists():
        name = sys.argv[position]
    else:
        if len(sys.argv) > position:
            print(f"File does not exist: {sys.argv[position]}.")
        print(f"No {what} file provided. Using default {what} file instead.")
    # In the handout's deck, a symbol touches its low value.
    text = re.sub(r"(?m)^S \D+", r"\g<0> ", Path(name).read_text("utf-8"))
    return [line.split() for line in text.splitlines()[1:]]


def word_value(word):
    score = 0
    for letter in word:
        score += 2 if letter in "aeiou" else 1
    return score % 16 + 1


def read_card(fields):
    kind, face = fields[0], fields[1]
    if kind == "S":
        return kind, face, int(fields[2]), int(fields[3])
    value = word_value(face) if kind == "W" else int(face)
    return kind, face, value, value


def best_values(hand):
    best = [low for _, _, low, _ in hand]
    choices = [(high, low) if kind == "S" else (low,) for kind, _, low, high in hand]
    for values in product(*choices):
        if sum(best) < sum(values) <= TARGET:
            best = values
    return best


def card_text(card, value):
    kind, face, low, high = card
    if kind == "S":
        return f"{face} ({low}/{high} --> {value})"
    return f"{face} ({value})" if kind == "W" else face


class Deck:
    def __init__(self, cards):
        self.cards = cards
        self.left = list(cards)
        self.was_reset = False

    def draw(self):
        if len(self.left) == 0:
            self.left = list(self.cards)
            self.was_reset = True
        return self.left.pop()


def play_hands(deck, players):
    hands = [[deck.draw()] for _ in players]
    for (_, max_hit), hand in zip(players, hands, strict=False):
        while sum(best_values(hand)) <= max_hit:
            hand.append(deck.draw())
    return hands


def show_round(names, hands):
    """Print the hands and the result, and return the names of those with the best total."""
    top, leaders = 0, []
    for name, hand in zip(names, hands, strict=False):
        values = best_values(hand)
        total = sum(values)
        bust = " (BUST)" if total > TARGET else ""
        print(f"{name}: {', '.join(map(card_text, hand, values))}. TOTAL: {total}{bust}.")
        if total <= TARGET and total > top:
            top, leaders = total, [name]
        elif total == top:
            leaders.append(name)
    if len(leaders) == 1:
        print(f"WINNER: {leaders[0]}.")
    elif len(leaders) > 1:
        print(f"TIED: {', '.join(leaders)}.")
    return leaders


def show_average(what, counts):
    average = sum(counts) / len(counts) if counts else 0
    print(f"Average number of {what}: {average:.2f}.")


def show_analysis(hits, won, lost):
    print("GAME ANALYSIS")
    show_average("hits per player per round", hits)
    show_average("cards in winning hands", [len(hand) for hand in won])
    show_average("cards in losing hands", [len(hand) for hand in lost])


def show_extra_credit(won):
    for kind, name in (("N", "number"), ("W", "word"), ("S", "symbol")):
        counts = [sum(card[0] == kind for card in hand) for hand in won]
        show_average(f"{name} cards in winning hands", counts)
    words = []
    for hand in won:
        for kind, face, _, _ in hand:
            if kind == "W" and face not in words:
                words.append(face)
    print(f"Words from winning hands: {', '.join(words)}.")


def main():
    deck = Deck([read_card(fields) for fields in lines_of(1, "deck")])
    players = [(name, int(max_hit)) for name, max_hit in lines_of(2, "players")]
    names = [name for name, _ in players]
    print("Running simulation with players:")
    for name, max_hit in players:
        print(f"{name} (Max Hit: {max_hit})")
    wins, losses, ties = (dict.fromkeys(names, 0) for _ in range(3))
    hits, won, lost, number = [], [], [], 0
    while len(deck.left) > 0 and not deck.was_reset:
        number += 1
        print(f"ROUND {number}")
        hands = play_hands(deck, players)
        leaders = show_round(names, hands)
        for name, hand in zip(names, hands, strict=False):
            hits.append(len(hand) - 1)
            if name not in leaders:
                losses[name] += 1
                lost.append(hand)
            elif len(leaders) == 1:
                wins[name] += 1
                won.append(hand)
            else:
                ties[name] += 1
    print("FINAL TALLY")
    for name in names:
        print(f"{name}. WINS: {wins[name]}. LOSSES: {losses[name]}. TIES: {ties[name]}.")
    show_analysis(hits, won, lost)
    show_extra_credit(won)


if __name__ == "__main__":
    main()
