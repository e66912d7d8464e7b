"""Exact chances at a table. With replacement, the players' hands are independent."""

from collections.abc import Sequence

import numpy as np

from jackblack_db.core.checks import as_played
from jackblack_db.core.runs import Record, Setup
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.setup import check_setup
from jackblack_db.games.jackblack.totals import BUST, Chances, final_totals

# Chances this close are equal but for rounding.
_TOLERANCE = 1e-12


class Odds:
    """The chances that one deck and edition give to any table."""

    def __init__(self, setup: Setup) -> None:
        check_setup(setup)
        self.totals = final_totals(setup.deck, setup.rules["symbols"])
        self._at_most = self.totals.cumsum(axis=1)

    def against(self, rivals: Sequence[int]) -> dict[str, Chances]:
        """The chance of each outcome for every max hit from 1, facing these max hits."""
        best_rival_at_most = self._at_most[np.array(rivals) - 1].prod(axis=0)
        standing = self.totals[:, 1:]
        win = standing @ best_rival_at_most[:-1]
        tie = standing @ np.diff(best_rival_at_most)
        loss = np.clip(1 - win - tie, 0, 1)
        return {"win": win, "tie": tie, "loss": loss, "bust": self.totals[:, BUST]}

    def of_seat(self, max_hits: Sequence[int], seat: int) -> dict[str, float]:
        chances = self.against(_rivals(max_hits, seat))
        return {name: float(curve[max_hits[seat - 1] - 1]) for name, curve in chances.items()}


def odds(setup: Setup) -> list[Record]:
    """A row a player of exact chances, for cards drawn with replacement from the setup's deck.

    `totals` maps each final total to its chance, and `win_by_max_hit` each max hit that the
    player might choose to their chance of winning with it.
    """
    table = Odds(as_played(setup))
    max_hits = [player.max_hit or 0 for player in setup.players]
    rows = []
    for seat, (player, max_hit) in enumerate(zip(setup.players, max_hits, strict=True), 1):
        wins = table.against(_rivals(max_hits, seat))["win"]
        rows.append(
            {
                "seat": seat,
                "name": player.name,
                "max_hit": max_hit,
                **table.of_seat(max_hits, seat),
                "best_max_hit": _best_max_hits(wins)[0],
                "best_win": float(wins.max()),
                "totals": dict(enumerate(table.totals[max_hit - 1, 1:].tolist(), 1)),
                "win_by_max_hit": dict(enumerate(wins.tolist(), 1)),
            }
        )
    return rows


def equilibria(setup: Setup) -> list[Record]:
    """For each table size, the max hits that nobody gains by leaving alone when all play them."""
    table = Odds(as_played(setup))
    return [
        {
            "players": size,
            "max_hits": [
                max_hit
                for max_hit in range(1, rules.HIGHEST_MAX_HIT + 1)
                if max_hit in _best_max_hits(table.against([max_hit] * (size - 1))["win"])
            ],
        }
        for size in range(rules.FEWEST_PLAYERS, rules.MOST_PLAYERS + 1)
    ]


def _rivals(max_hits: Sequence[int], seat: int) -> list[int]:
    return [*max_hits[: seat - 1], *max_hits[seat:]]


def _best_max_hits(wins: Chances) -> list[int]:
    return [int(index) + 1 for index in np.flatnonzero(wins >= wins.max() * (1 - _TOLERANCE))]
