"""Exact chances at a table. With replacement, the players' hands are independent."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np

from jackblack_db.core.checks import as_played
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Setup
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.entries import check_deck
from jackblack_db.games.jackblack.setup import check_players
from jackblack_db.games.jackblack.totals import BUST, Chances, TooManyStatesError, final_totals

# Chances this close are equal but for rounding.
_TOLERANCE = 1e-12


class SeatOdds(TypedDict):
    seat: int
    name: str
    max_hit: int
    win: float
    tie: float
    loss: float
    bust: float
    best_max_hit: int
    best_win: float
    totals: dict[int, float]
    win_by_max_hit: dict[int, float]


class Equilibrium(TypedDict):
    players: int
    max_hits: list[int]


class Odds:
    """The chances that one deck and edition give to any table."""

    def __init__(self, setup: Setup) -> None:
        check_players(setup.players)
        check_deck(setup.deck)
        self.totals = final_totals(setup.deck, rules.Rules.read(setup.rules).symbols)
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


def odds(setup: Setup) -> list[SeatOdds]:
    table = Odds(as_played(setup))
    max_hits = [player.max_hit or 0 for player in setup.players]
    rows: list[SeatOdds] = []
    for seat, (player, max_hit) in enumerate(zip(setup.players, max_hits, strict=True), 1):
        wins = table.against(_rivals(max_hits, seat))["win"]
        rows.append(
            {
                "seat": seat,
                "name": player.name,
                "max_hit": max_hit,
                **table.of_seat(max_hits, seat),  # type: ignore[typeddict-item]
                "best_max_hit": _best_max_hits(wins)[0],
                "best_win": float(wins.max()),
                "totals": dict(enumerate(table.totals[max_hit - 1, 1:].tolist(), 1)),
                "win_by_max_hit": dict(enumerate(wins.tolist(), 1)),
            }
        )
    return rows


def exact_rates(setups: Sequence[Setup]) -> tuple[list[list[Mapping[str, float]]], str]:
    """For setups that differ only in their players."""
    try:
        table = Odds(setups[0])
    except TooManyStatesError:
        return [], "This deck's symbols make too many different hands for exact figures."
    line_ups = ([player.max_hit or 0 for player in setup.players] for setup in setups)
    return [
        [
            {f"{name}_rate": chance for name, chance in table.of_seat(max_hits, seat).items()}
            for seat in range(1, len(max_hits) + 1)
        ]
        for max_hits in line_ups
    ], "Exact figures are for cards drawn with replacement, so a real deck differs slightly."


def equilibria(setup: Setup) -> list[Equilibrium]:
    """For each table size, the max hits that nobody gains by leaving alone when all play them."""
    if setup.game != "jackblack":
        raise InputError(f"Only JackBlack has max hits, and this is a setup for {setup.game}.")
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
