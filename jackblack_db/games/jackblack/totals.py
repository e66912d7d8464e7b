"""The exact distribution of a hand's final total, when cards are drawn with replacement.

A hand's state is the mask of its reachable sums, as in the loop. Every card raises the lowest of
them, so taking states in order of that sum visits each after all that lead to it.
"""

from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_ODDS_STATES
from jackblack_db.games.jackblack.loop import OVER, WITHIN_TARGET
from jackblack_db.games.jackblack.rules import HIGHEST_MAX_HIT, TARGET, Symbols

Masks = NDArray[np.int64]
Chances = NDArray[np.float64]
Step = Callable[[Masks], Masks]

BUST = 0
_EMPTY_HAND = 1
_STATES_AT_ONCE = 500


class TooManyStatesError(InputError):
    """The deck's symbols can combine in too many ways to work through."""


def final_totals(deck: Deck, symbols: Symbols) -> Chances:
    """`[max_hit - 1, total]` is the chance of ending on that total; column `BUST` is a bust."""
    copies = Counter((card.min_value, card.max_value) for card in deck.cards)
    clamped: Counter[tuple[int, ...]] = Counter()
    for values, count in copies.items():
        clamped[tuple(min(value or 0, OVER) for value in values)] += count
    lows, highs = np.array(list(clamped)).T
    card_chances = np.array(list(clamped.values())) / len(deck)
    step = (_uniform_step if symbols == "uniform" else _mixed_step)(lows, highs)

    states = _reachable_states(step)
    totals = np.maximum(_highest_bit(states & WITHIN_TARGET), BUST)
    # chances[max_hit - 1, i]: that a player with that max hit ever holds states[i].
    chances = np.zeros((HIGHEST_MAX_HIT, len(states)))
    chances[:, states == _EMPTY_HAND] = 1
    for lowest in range(TARGET):
        level = np.flatnonzero(_may_hit(states, lowest))
        following = np.searchsorted(states, step(states[level]))
        for max_hit, held in enumerate(chances, 1):
            hits = totals[level] <= max_hit
            flow = np.outer(held[level[hits]], card_chances)
            held[level[hits]] = 0
            held += np.bincount(following[hits].ravel(), flow.ravel(), len(states))
    return np.array([np.bincount(totals, held, TARGET + 1) for held in chances])


def _reachable_states(step: Step) -> Masks:
    """Sorted, and counted before any chance is worked out so that a refusal is quick."""
    states = np.array([_EMPTY_HAND])
    for lowest in range(TARGET):
        level = states[_may_hit(states, lowest)]
        for start in range(0, len(level), _STATES_AT_ONCE):
            found = np.sort(np.append(states, step(level[start : start + _STATES_AT_ONCE])))
            states = found[np.diff(found, prepend=-1) > 0]
            if len(states) > MAX_ODDS_STATES:
                raise TooManyStatesError(
                    f"This deck's symbols make more than {MAX_ODDS_STATES:,} different hands, "
                    "which is the limit for exact odds. Measure it with `jackblack-db sweep`."
                )
    return states


def _may_hit(states: Masks, lowest: int) -> NDArray[np.bool_]:
    """Which states have this lowest sum, and a total that some max hit would still hit on."""
    mask: NDArray[np.bool_] = (states & -states == 1 << lowest) & (states & 1 << TARGET == 0)
    return mask


def _mixed_step(lows: Masks, highs: Masks) -> Step:
    return lambda states: (states[:, None] << lows | states[:, None] << highs) & WITHIN_TARGET


def _uniform_step(lows: Masks, highs: Masks) -> Step:
    """A state has the all-low and the all-high sum, the latter held at 32 once it is over."""

    def step(states: Masks) -> Masks:
        low = np.minimum(_highest_bit(states & -states)[:, None] + lows, OVER)
        high = np.minimum(_highest_bit(states)[:, None] + highs, OVER)
        return np.where(low < OVER, 1 << low | 1 << high, BUST)

    return step


def _highest_bit(masks: Masks) -> Masks:
    exponents: Masks = np.frexp(masks)[1].astype(np.int64)
    return exponents - 1
