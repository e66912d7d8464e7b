"""Dou Dizhu's plays: their patterns, those that a hand can make, and which beats which."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from operator import attrgetter
from typing import NamedTuple, TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import normalised, quoted
from jackblack_db.games.doudizhu.cards import (
    ACE,
    BLACK_JOKER,
    BOTH_JOKERS,
    GUARDS,
    ONE,
    RANKS,
    RED_JOKER,
    counts_of,
    packed_from,
    parse_cards,
    text_of_play,
)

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
WEAKEST_BOMB = PATTERNS.index(BOMB) * _PER_PATTERN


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
        return WEAKEST_BOMB + play.low
    pattern = PATTERNS.index(play.pattern)
    return pattern * _PER_PATTERN + play.length * _PER_LENGTH + play.size * _PER_SIZE + play.low


def strengths_that_beat(strength: int) -> tuple[int, int, int]:
    """A play is beaten by a stronger one of its own shape, and by any stronger bomb.

    Return the weakest and the strongest of the first sort, and the weakest of the second.
    """
    strongest_of_shape = strength - strength % _PER_SIZE + RED_JOKER
    return strength + 1, strongest_of_shape, max(strength + 1, WEAKEST_BOMB)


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


def plays_in(hand: int) -> list[Play]:
    """Return the hand's plays in order of their packed cards, which seeded choices rely on."""
    counts = counts_of(hand)
    plays = []
    for width in ALONE:
        for body in _bodies(counts, width):
            plays.append(body)
            if width >= 3:
                plays += _with_kickers(body, counts)
    if hand & BOTH_JOKERS == BOTH_JOKERS:
        plays.append(Play(BOTH_JOKERS, ROCKET, BLACK_JOKER, 2, 2))
    return sorted(plays, key=attrgetter("packed"))


def _bodies(counts: Sequence[int], width: int) -> Iterator[Play]:
    """Yield the plays without kickers that have `width` cards of each of their ranks."""
    shortest = SHORTEST_ROW.get(width, MOST_CARDS)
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
    pattern = ALONE[width] if length == 1 else IN_A_ROW[width]
    return Play(width * sum(ONE[low : low + length]), pattern, low, length, width * length)


def _with_kickers(body: Play, counts: Sequence[int]) -> Iterator[Play]:
    if body.pattern == BOMB:
        pattern, wanted = FOUR_WITH_TWO, 2
    else:
        pattern = AIRPLANE if body.length > 1 else TRIO_WITH_KICKER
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


class Ruling(TypedDict):
    """Whether `play` beats `other`, and why. Both are given in rank order."""

    beats: bool
    reason: str
    play: str
    other: str


def legal_plays(hand: str, over: str | None = None) -> list[Play]:
    """A Dou Dizhu hand's plays, or those that beat `over`, by pattern and from low to high.

    >>> [play.cards for play in legal_plays("33 99 BR", over="88")]
    ['99', 'BR']
    """
    held = packed_from(parse_cards(hand))
    if not held:
        raise InputError("The hand has no cards. Write it like 33456TJQ2B.")
    plays = plays_in(held)
    if over is not None:
        to_beat = _play_from(over)
        plays = [play for play in plays if beats(play, to_beat)]
    return sorted(plays, key=lambda p: (PATTERNS.index(p.pattern), p.length, p.size, p.low))


def compare_plays(play: str, other: str) -> Ruling:
    """Whether one Dou Dizhu play beats another, and why.

    >>> compare_plays("4443", "333A")["reason"]
    'both are trio-with-kicker plays, and 4 is higher than 3'
    """
    first, second = _play_from(play), _play_from(other)
    return {
        "beats": beats(first, second),
        "reason": _reason(first, second),
        "play": first.cards,
        "other": second.cards,
    }


def _play_from(cards: str) -> Play:
    try:
        return classify(cards)
    except NoPlayError as reason:
        raise NoPlayError(f"{quoted(normalised(cards))} is no play: {reason}.") from None


def _reason(play: Play, other: Play) -> str:
    if other.pattern == ROCKET:
        return "nothing beats the rocket"
    if play.pattern != other.pattern:
        return _across_patterns(play, other)
    if play.length != other.length:
        return f"the lengths must match, but are {play.length} and {other.length} ranks"
    if play.size != other.size:
        kinds = "pairs against singles" if play.size > other.size else "singles against pairs"
        return f"the kickers must be of one kind, but are {kinds}"
    both = f"both are {play.pattern} plays"
    if play.low == other.low:
        return f"{both} of rank {play.lowest_rank}, and an equal rank does not beat"
    joint, height = ("and", "higher") if play.low > other.low else ("but", "lower")
    return f"{both}, {joint} {play.lowest_rank} is {height} than {other.lowest_rank}"


def _across_patterns(play: Play, other: Play) -> str:
    if play.pattern == ROCKET:
        return "the rocket beats every other play"
    if play.pattern == BOMB:
        return f"a bomb beats any {other.pattern}"
    if other.pattern == BOMB:
        return "only a higher bomb or the rocket beats a bomb"
    return f"the patterns must match, but are {play.pattern} and {other.pattern}"
