"""Which sets of cards are plays, and what beats what."""

from collections.abc import Sequence
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.games.doudizhu.cards import (
    ACE,
    BLACK_JOKER,
    RANKS,
    RED_JOKER,
    packed_from,
    text_of_play,
)
from jackblack_db.games.doudizhu.notation import parse_cards

MOST_CARDS = 20
PASS = "pass"
BOMB, ROCKET = "bomb", "rocket"
TRIO_WITH_KICKER, AIRPLANE, FOUR_WITH_TWO = "trio-with-kicker", "airplane", "four-with-two"
# A play is a body and perhaps some kickers. The keys here are the body's width, which is its
# number of cards of each rank.
ALONE = {1: "single", 2: "pair", 3: "trio", 4: BOMB}
IN_A_ROW = {1: "straight", 2: "pair-straight", 3: "trio-straight"}
SHORTEST_ROW = {1: 5, 2: 3, 3: 2}
PATTERNS = (
    "single",
    "pair",
    "trio",
    TRIO_WITH_KICKER,
    *IN_A_ROW.values(),
    AIRPLANE,
    FOUR_WITH_TWO,
    BOMB,
    ROCKET,
)

# These are the place values of the parts of a play's strength. See `strength_of`.
_PER_SIZE = 2**4
_PER_LENGTH = 2**9
_PER_PATTERN = 2**13
_WEAKEST_BOMB = PATTERNS.index(BOMB) * _PER_PATTERN


class NoPlayError(InputError):
    """The cards exist, but they make no Dou Dizhu play."""


class Play(NamedTuple):
    """A Dou Dizhu play. Its body has `length` ranks from `lowest_rank` up; `size` counts cards."""

    packed: int
    pattern: str
    low: int
    length: int
    size: int

    @property
    def cards(self) -> str:
        return text_of_play(self.packed)

    @property
    def lowest_rank(self) -> str:
        return RANKS[self.low]


def classify(cards: str) -> Play:
    """The Dou Dizhu play that the cards make. Raises `NoPlayError`, with the reason, if none.

    >>> play = classify("333 444 10 j")
    >>> play.pattern, play.lowest_rank, play.length
    ('airplane', '3', 2)
    """
    return classify_counts(parse_cards(cards, prefer=_is_play))


def _is_play(counts: Sequence[int]) -> bool:
    try:
        classify_counts(counts)
    except NoPlayError:
        return False
    return True


def classify_counts(counts: Sequence[int]) -> Play:
    """Do what `classify` does, given the number of cards of each rank."""
    size, widest = sum(counts), max(counts)
    if not 1 <= size <= MOST_CARDS:
        raise NoPlayError(f"a play has 1 to {MOST_CARDS} cards")
    body = [rank for rank, count in enumerate(counts) if count == widest]
    if size == 2 and _has_both_jokers(counts):
        pattern = ROCKET
    elif widest == 4 and size > 4:
        pattern, body = _four_with_two(counts, body)
    elif widest == 3 and not (size == 3 * len(body) and _is_row(body)):
        pattern, body = _trios_with_kickers(counts, body)
    else:
        pattern = _without_kickers(body, widest, size)
    return Play(packed_from(counts), pattern, body[0], len(body), size)


def beats(play: Play, other: Play) -> bool:
    weakest, strongest, weakest_bomb = strengths_that_beat(strength_of(other))
    return weakest <= strength_of(play) <= strongest or strength_of(play) >= weakest_bomb


def strength_of(play: Play) -> int:
    """Return one number that holds all that decides what the play beats.

    Its lowest digits are the body's rank, and the others are its shape: the pattern, the length,
    and the size, which tells single kickers from pairs. The rocket counts as the highest bomb.
    """
    if play.pattern in (BOMB, ROCKET):
        return _WEAKEST_BOMB + play.low
    pattern = PATTERNS.index(play.pattern)
    return pattern * _PER_PATTERN + play.length * _PER_LENGTH + play.size * _PER_SIZE + play.low


def strengths_that_beat(strength: int) -> tuple[int, int, int]:
    """A play is beaten by a stronger one of its own shape, and by any stronger bomb.

    Return the weakest and the strongest of the first sort, and the weakest of the second.
    """
    strongest_of_shape = strength - strength % _PER_SIZE + RED_JOKER
    return strength + 1, strongest_of_shape, max(strength + 1, _WEAKEST_BOMB)


def _has_both_jokers(counts: Sequence[int]) -> bool:
    return sum(counts[BLACK_JOKER:]) == 2


def _is_row(ranks: Sequence[int]) -> bool:
    return len(ranks) == 1 or (ranks[-1] <= ACE and ranks[-1] - ranks[0] == len(ranks) - 1)


def _without_kickers(body: list[int], width: int, size: int) -> str:
    if size != width * len(body):
        raise NoPlayError("only trios and fours take kickers")
    if len(body) == 1:
        return ALONE[width]
    if not _is_row(body):
        raise NoPlayError("the ranks are not in a row that stops at the ace")
    if len(body) < SHORTEST_ROW[width]:
        raise NoPlayError(f"a {IN_A_ROW[width]} needs at least {SHORTEST_ROW[width]} ranks")
    return IN_A_ROW[width]


def _four_with_two(counts: Sequence[int], fours: list[int]) -> tuple[str, list[int]]:
    """Return the pattern, and the ranks of its body."""
    if len(fours) > 1:
        raise NoPlayError("kickers cannot be four of a rank")
    _check_kickers(counts, fours, 2)
    return FOUR_WITH_TWO, fours


def _trios_with_kickers(counts: Sequence[int], trios: list[int]) -> tuple[str, list[int]]:
    """Return the pattern, and the ranks of its body."""
    # A trio next to the row would lengthen it, so the body is always a whole row, the longest.
    rows = [[trios[0]]]
    for rank in trios[1:]:
        if _is_row([rows[-1][-1], rank]):
            rows[-1].append(rank)
        else:
            rows.append([rank])
    body = max(rows, key=len)
    _check_kickers(counts, body, len(body))
    return (AIRPLANE if len(body) > 1 else TRIO_WITH_KICKER), body


def _check_kickers(counts: Sequence[int], body: list[int], wanted: int) -> None:
    kickers = [count for rank, count in enumerate(counts) if count and rank not in body]
    if sum(kickers) != wanted and kickers != [2] * wanted:
        how_many = "1 single or 1 pair" if wanted == 1 else f"{wanted} singles or {wanted} pairs"
        shown = "".join(RANKS[rank] * counts[rank] for rank in body)
        raise NoPlayError(f"{shown} takes {how_many} of other ranks")
    if _has_both_jokers(counts):
        raise NoPlayError("kickers cannot be both jokers")
