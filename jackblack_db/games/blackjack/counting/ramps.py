"""The best bet for each count, for a bankroll and a risk of ruin. Money is in cents.

The best bets are in proportion to edge / variance, held between the least and the greatest. So a
ramp is set by its least bet and its steepness, and there are few enough of those to try them all.
"""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.errors import InputError
from jackblack_db.games.blackjack.counting.earnings import CountResult

Floats = NDArray[np.float64]

# These run from a flat bet to one that jumps to the greatest as soon as there is any edge.
_STEEPNESSES = np.geomspace(10, 1e6, 1_000)
_LEAST_BETS_TRIED = 1_000


class RampLimits(NamedTuple):
    """`least` is the least bet if that is fixed. The seat bets 0 at `sit_out` and below."""

    bankroll: int
    risk: float
    spread: float
    chip: int
    max_bet: int
    least: int | None = None
    sit_out: int | None = None


class Ramp(NamedTuple):
    bets: dict[int, int]
    is_within_risk: bool


def best_ramp(results: Sequence[CountResult], limits: RampLimits) -> Ramp:
    """Return the bet at each count that wins the most within the risk.

    If no ramp is within the risk, return the one that needs the smallest bankroll.
    """
    played = [r for r in results if limits.sit_out is None or r["count"] > limits.sit_out]
    if not played:
        raise InputError(f"No count is above {limits.sit_out}, so the seat would never play.")
    shares, edges, variances = np.array([(r["share"], r["edge"], r["variance"]) for r in played]).T
    squares = variances + edges**2
    proportions = _never_falling(shares * edges, shares * squares)
    found = []
    for least in _least_bets(limits):
        most = int(min(least * limits.spread, limits.max_bet) // limits.chip) * limits.chip
        in_chips = np.round(np.outer(_STEEPNESSES, proportions) * least / limits.chip)
        ramps = np.clip(in_chips * limits.chip, least, most)
        ramps = ramps[ramps @ (shares * edges) > 0]
        if len(ramps):
            means = ramps @ (shares * edges)
            needed = -(ramps**2 @ (shares * squares) - means**2) * log(limits.risk) / (2 * means)
            # A ramp within the risk ranks by its win, above any that ranks by its shortfall.
            merits = np.where(needed <= limits.bankroll, means, limits.bankroll - needed)
            found.append((merits.max(), ramps[merits.argmax()].astype(int).tolist()))
    if not found:
        raise InputError(
            "No ramp with this spread wins at this table. Try a wider --spread, --sit-out, or a "
            "table with deeper --penetration."
        )
    merit, bets = max(found)
    return Ramp(dict(zip((result["count"] for result in played), bets, strict=True)), merit > 0)


def _least_bets(limits: RampLimits) -> list[int]:
    if limits.least:
        return [limits.least]
    most_chips = min(limits.bankroll, limits.max_bet) // limits.chip
    chips = np.unique(np.geomspace(1, most_chips, _LEAST_BETS_TRIED).round())
    return [int(number) * limits.chip for number in chips]


def _never_falling(sums: Floats, weights: Floats) -> Floats:
    """Return the ratios, with any that falls pooled with those before it (isotonic regression).

    A rare count's edge is mostly luck, and the true edge rises with the count.

    >>> _never_falling(np.array([1.0, 4, 2, 5]), np.ones(4)).tolist()
    [1.0, 3.0, 3.0, 5.0]
    """
    pools: list[tuple[float, float, int]] = []
    for total, weight in zip(sums, weights, strict=True):
        pool = total, weight, 1
        while pools and pools[-1][0] * pool[1] >= pool[0] * pools[-1][1]:
            before = pools.pop()
            pool = before[0] + pool[0], before[1] + pool[1], before[2] + pool[2]
        pools.append(pool)
    return np.array([total / (weight or 1) for total, weight, size in pools for _ in range(size)])
