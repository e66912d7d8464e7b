"""The part of the loop that looks up, or asks, whether a seat hits. Numba compiles this too.

`loop.py` says how a hand is kept as a mask of `sums`, and what a place is.
"""

from typing import NamedTuple, Protocol

from jackblack_db.core.intrinsics import highest_bit, unsigned
from jackblack_db.engine.loops import Ints

# The items of `StrategyArrays.kinds`.
PLAYS_MAX_HIT, PLAYS_CHASE, PLAYS_BEST, PLAYS_CHART, PLAYS_OWN = range(5)

# A 33-bit key times this fits in 63 bits, so Python and machine code get the same product.
_HASH_FACTOR = 0x278DDE6D
_LOW_33_BITS = (1 << 33) - 1


class Host(Protocol):
    """Asks users' own strategies, and is told how each round ends."""

    def hits(
        self, round_no: int, seat: int, start: int, drawn: int, sums: int, to_beat: int
    ) -> bool: ...

    def end_round(self, winning_score: int | None, is_dropped: bool) -> None: ...


class StrategyArrays(NamedTuple):
    """The strategies of a table at which some seat has more than a max hit.

    `kinds` and `policy_starts` have an item for each of `LoopSetup.max_hits`. A seat that plays
    `best` or a chart has a stretch of `policies`.

    For `best`, `hand_keys` is a hash table of every possible hand, and the stretch is as long as
    that table. There, at a hand's slot, bit n is set if the seat hits when n is the total to beat.
    For a chart, the stretch has a mask for each cell, of the lowest totals that hit.
    """

    kinds: Ints
    policy_starts: Ints
    hand_keys: Ints
    policies: Ints


def chart_hits(strategies: StrategyArrays, player: int, sums: int, to_beat: int, over: int) -> bool:
    """Look up whether this player's chart hits. Each of its rows has `over` cells."""
    cell = strategies.policy_starts[player] + highest_bit(sums) * over + to_beat
    return sums & strategies.policies[unsigned(cell)] != 0


def hand_key(sums: int, all_high: int, over: int) -> int:
    """Return the solver's state for a hand, which marks a uniform hand whose high sum is over."""
    return sums | (1 << over) if all_high == over else sums


def best_hits(strategies: StrategyArrays, player: int, key: int, to_beat: int) -> bool:
    """Look up whether this player's solved policy hits on the hand with this key."""
    index = strategies.policy_starts[player] + slot_of(strategies.hand_keys, key)
    return (strategies.policies[unsigned(index)] >> to_beat) & 1 == 1


def slot_of(keys: Ints, key: int) -> int:
    """Return the key's slot in a hash table, or else the empty slot where it would go.

    The table uses linear probing, and 0 marks an empty slot. Its length is a power of two, so
    `& last` wraps an index round.
    """
    last = len(keys) - 1
    hashed = (((key ^ (key >> 17) ^ (key >> 33)) & _LOW_33_BITS) * _HASH_FACTOR) >> 18
    slot = hashed & last
    while keys[unsigned(slot)] != key and keys[unsigned(slot)] != 0:
        slot = (slot + 1) & last
    return slot
