"""Listing every play that a hand can make."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from operator import attrgetter

from jackblack_db.games.doudizhu import patterns
from jackblack_db.games.doudizhu.cards import ACE, BLACK_JOKER, BOTH_JOKERS, GUARDS, ONE, counts_of
from jackblack_db.games.doudizhu.patterns import MOST_CARDS, Play


def plays_in(hand: int) -> list[Play]:
    """Return the hand's plays in order of their packed cards, which seeded choices rely on."""
    counts = counts_of(hand)
    plays = []
    for width in patterns.ALONE:
        for body in _bodies(counts, width):
            plays.append(body)
            if width >= 3:
                plays += _with_kickers(body, counts)
    if hand & BOTH_JOKERS == BOTH_JOKERS:
        plays.append(Play(BOTH_JOKERS, patterns.ROCKET, BLACK_JOKER, 2, 2))
    return sorted(plays, key=attrgetter("packed"))


def _bodies(counts: Sequence[int], width: int) -> Iterator[Play]:
    """Yield the plays without kickers that have `width` cards of each of their ranks."""
    shortest = patterns.SHORTEST_ROW.get(width, MOST_CARDS)
    in_a_row = 0
    for rank, count in enumerate(counts):
        if count < width:
            in_a_row = 0
            continue
        yield _body(width, rank, 1)
        in_a_row = in_a_row + 1 if rank <= ACE else 0
        if in_a_row >= shortest:
            for length in range(shortest, min(in_a_row, MOST_CARDS // width) + 1):
                yield _body(width, rank - length + 1, length)


@cache
def _body(width: int, low: int, length: int) -> Play:
    pattern = patterns.ALONE[width] if length == 1 else patterns.IN_A_ROW[width]
    return Play(width * sum(ONE[low : low + length]), pattern, low, length, width * length)


def _with_kickers(body: Play, counts: Sequence[int]) -> Iterator[Play]:
    if body.pattern == patterns.BOMB:
        pattern, wanted = patterns.FOUR_WITH_TWO, 2
    else:
        pattern = patterns.AIRPLANE if body.length > 1 else patterns.TRIO_WITH_KICKER
        wanted = body.length
    ranks = range(body.low, body.low + body.length)
    spare = {rank: count for rank, count in enumerate(counts) if count and rank not in ranks}
    for width, find in ((1, _single_kickers), (2, _pair_kickers)):
        if (size := body.size + width * wanted) <= MOST_CARDS:
            for kickers in find(spare, wanted, ranks):
                yield Play(body.packed + kickers, pattern, body.low, body.length, size)


def _single_kickers(spare: dict[int, int], wanted: int, body: range) -> Iterator[int]:
    """Yield each choice of `wanted` spare cards, packed."""
    # Kickers are never four of a rank, nor a trio that would make the body's row longer.
    would_lengthen = (body.start - 1, body.stop if body.stop <= ACE else None)
    allowed = GUARDS + sum(
        ONE[rank] * min(count, 2 if rank in would_lengthen else 3) for rank, count in spare.items()
    )
    singles = [ONE[rank] for rank in spare]
    for kickers in map(sum, combinations_with_replacement(singles, wanted)):
        if (allowed - kickers) & GUARDS == GUARDS and kickers & BOTH_JOKERS != BOTH_JOKERS:
            yield kickers


def _pair_kickers(spare: dict[int, int], wanted: int, _body: range) -> Iterator[int]:
    """Yield each choice of `wanted` spare pairs, packed."""
    pairs = [2 * ONE[rank] for rank, count in spare.items() if count >= 2]
    return map(sum, combinations(pairs, wanted))
