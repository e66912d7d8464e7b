"""The shoe that a count stands for on average, and how often each count comes up.

A `tilt` is a true count whose tags have been centred to add up to 0. For a balanced count it is the
true count itself. Any other is played by its running count, which is taken to be read halfway to
the cut card.
"""

from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist, fmean

from jackblack_db.games.blackjack.counting.counts import COPIES_PER_DECK, HI_LO, Count
from jackblack_db.games.blackjack.counting.index_plays import LARGEST_INDEX
from jackblack_db.games.blackjack.exact.dealer_hands import POINTS
from jackblack_db.games.blackjack.play.table import hard_total
from jackblack_db.games.blackjack.rules import DECK, Rules

_HI_LO_COUNTS_SOLVED = range(-9, 13, 3)
_DEPTHS = 20
_GREATEST_BET = 8


def _centred_tags(system: Count) -> dict[int, float]:
    mean = system.sum_of_a_deck / len(DECK)
    return {points: float(system.tags[hard_total(points) - 1] - mean) for points in POINTS}


def _copies(points: int) -> int:
    return COPIES_PER_DECK[hard_total(points) - 1]


def _deviation(system: Count) -> float:
    """Return the standard deviation of one card's tag."""
    return sqrt(sum(_copies(p) * tag**2 for p, tag in _centred_tags(system).items()) / len(DECK))


class AverageShoes:
    def __init__(self, system: Count, rules: Rules) -> None:
        self._system, self._decks, self._penetration = system, rules.decks, rules.penetration
        self._tags, self._deviation = _centred_tags(system), _deviation(system)
        self._scale = self._deviation / _deviation(HI_LO)
        self.tilts = [count * self._scale for count in _HI_LO_COUNTS_SOLVED]
        """The tilts to solve for. Between them, values are interpolated."""
        every_count = range(-LARGEST_INDEX - 1, LARGEST_INDEX + 1)
        self.counts = [n for n in every_count if self.tilts[0] <= self.tilt_at(n) <= self.tilts[-1]]

    def shoe(self, tilt: float) -> dict[int, float]:
        """Return a shoe of full size that is short of each card in proportion to its tag."""
        step = tilt / (len(DECK) * self._deviation**2)
        return {p: self._decks * _copies(p) * (1 - step * tag) for p, tag in self._tags.items()}

    def shift(self, shown: Iterable[int]) -> float:
        """Return how much showing these cards adds to the tilt. An index counts them too."""
        return sum(self._tags[points] for points in shown) / self._decks

    def tilt_at(self, count: float) -> float:
        if self._system.is_balanced:
            # A true count is rounded down, so it stands for half a point more.
            return count + 0.5
        decks_left = self._decks * (1 - self._penetration / 2)
        # Only a running count with fractions is rounded down.
        count += 0.5 - 0.5 / self._system.scale
        return (count - float(self._system.sum_of_a_deck) * (1 - decks_left)) / decks_left

    def weight(self, count: int) -> float:
        """Return the share of rounds at this count, times what a counter would bet there."""
        cards, low, high = (
            self._decks * len(DECK),
            self.tilt_at(count - 0.5),
            self.tilt_at(count + 0.5),
        )
        shares = []
        for depth in range(_DEPTHS):
            dealt = cards * self._penetration * (depth + 0.5) / _DEPTHS
            spread = len(DECK) * self._deviation * sqrt(dealt / (cards - dealt) / (cards - 1))
            shares.append(NormalDist(0, spread).cdf(high) - NormalDist(0, spread).cdf(low))
        as_hi_lo = self.tilt_at(count) / self._scale
        return fmean(shares) * min(max(2 * (as_hi_lo - 1), 1), _GREATEST_BET)
