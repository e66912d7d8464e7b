"""Which sets of cards are plays, and what beats what."""

from collections.abc import Sequence
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.games.doudizhu.cards import ACE, BLACK_JOKER, RANKS, packed_from, text_of
from jackblack_db.games.doudizhu.notation import parse_cards

MOST_CARDS = 20
BOMB, ROCKET = "bomb", "rocket"
ALONE = {1: "single", 2: "pair", 3: "trio", 4: BOMB}
IN_A_ROW = {1: "straight", 2: "pair-straight", 3: "trio-straight"}
SHORTEST_ROW = {1: 5, 2: 3, 3: 2}
TRIO_WITH_KICKER, AIRPLANE, FOUR_WITH_TWO = "trio-with-kicker", "airplane", "four-with-two"
PATTERNS = (
    *("single", "pair", "trio", TRIO_WITH_KICKER),
    *IN_A_ROW.values(),
    *(AIRPLANE, FOUR_WITH_TWO, BOMB, ROCKET),
)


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
        return text_of(self.packed)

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
    size, widest = sum(counts), max(counts)
    if not 1 <= size <= MOST_CARDS:
        raise NoPlayError(f"a play has 1 to {MOST_CARDS} cards")
    body = [rank for rank, count in enumerate(counts) if count == widest]
    if size == 2 == sum(counts[BLACK_JOKER:]):
        pattern = ROCKET
    elif widest == 4 and size > 4:
        pattern, body = _four_with_two(counts, body)
    elif widest == 3 and not (size == 3 * len(body) and _is_row(body)):
        pattern, body = _trios_with_kickers(counts, body)
    else:
        pattern = _without_kickers(body, widest, size)
    return Play(packed_from(counts), pattern, body[0], len(body), size)


def beats(play: Play, other: Play) -> bool:
    if play.pattern == other.pattern:
        # With the pattern and the length fixed, the size tells the kind of kicker.
        return play.low > other.low and play.length == other.length and play.size == other.size
    return play.pattern == ROCKET or (play.pattern == BOMB and other.pattern != ROCKET)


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
    if len(fours) > 1:
        raise NoPlayError("kickers cannot be four of a rank")
    _check_kickers(counts, fours, 2)
    return FOUR_WITH_TWO, fours


def _trios_with_kickers(counts: Sequence[int], trios: list[int]) -> tuple[str, list[int]]:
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
    if sum(counts[BLACK_JOKER:]) == 2:
        raise NoPlayError("kickers cannot be both jokers")
