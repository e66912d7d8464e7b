"""Exact play on a tiny deck by trying every policy, sharing no code with the product.

A card is (low, high), a hand is its sorted cards, and a policy is the set of hands that hit.
A bust scores 0.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

from tests.jackblack import model


class Search:
    def __init__(self, deck, symbols):
        self.deck, self.symbols = deck, symbols
        for name in ("score", "policy", "finals", "ends"):
            setattr(self, name, cache(getattr(self, name)))
        hands = [()]
        for hand in hands:
            hands += [h for h in self.after(hand) if 0 < self.score(h) < 31 and h not in hands]
        self.choices = list(dict.fromkeys(hands[1:]))
        # Fewest hits first: of two equally good policies, the one that stands is found first.
        subsets = (s for size in range(len(hands)) for s in combinations(self.choices, size))
        self.policies = list(filter(self.reaches_all_its_hands, map(frozenset, subsets)))

    def after(self, hand):
        return [tuple(sorted([*hand, card])) for card in self.deck]

    def reaches_all_its_hands(self, policy):
        return policy <= {following for hand in ((), *policy) for following in self.after(hand)}

    def score(self, hand):
        total = sum(model.values_of([(0, *card) for card in hand], self.symbols))
        return total if total <= 31 else 0

    def finals(self, policy):
        scores, hands = Counter(), self.after(())
        for hand in hands:
            if hand in policy:
                hands += self.after(hand)
            else:
                scores[self.score(hand)] += Fraction(1, len(self.deck) ** len(hand))
        return scores

    def policy(self, table, to_beat):
        """That of the first of these seats."""
        if table[0] != "best":
            name, _, number = str(table[0]).partition("-")
            limit = max(int(number or 1), to_beat) if name == "chase" else int(name)
            return frozenset(hand for hand in self.choices if self.score(hand) <= limit)

        @cache
        def chance(outcome, score):
            later = self.ends(table[1:], max(to_beat, score))
            return sum(p for end, p in later.items() if judged(score, to_beat, *end) == outcome)

        def worth(policy):
            finals = self.finals(policy).items()
            return [sum(p * chance(way, score) for score, p in finals) for way in ("win", "tie")]

        return max(self.policies, key=worth)

    def ends(self, table, to_beat=0):
        """The chance of each tuple of these seats' scores."""
        if not table:
            return {(): 1}
        return {
            (score, *later): p * q
            for score, p in self.finals(self.policy(table, to_beat)).items()
            for later, q in self.ends(table[1:], max(to_beat, score)).items()
        }

    def chances(self, table, seat):
        found = Counter()
        for end, p in self.ends(table).items():
            found[judged(end[seat], *end[:seat], *end[seat + 1 :])] += p
            found["bust"] += p * (end[seat] == 0)
        return {name: float(found[name]) for name in ("win", "tie", "loss", "bust")}


def judged(score, *rivals):
    return model.outcomes_of([each or 99 for each in (score, *rivals)])[0]
