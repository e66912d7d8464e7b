"""Dou Dizhu's cards, and how people write them.

Suits never matter, so a set of cards is a count for each rank. Those counts are packed into one
integer, four bits a rank with the 3s lowest. Sets then add and subtract as numbers, and one
subtraction tells whether a hand holds a play.

Programs disagree about a few spellings: D is a suit or a joker, and BJ is one card or two. The
text is read under each meaning that the rest of it allows, and a doubt that remains is logged.
"""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.text import normalised, quoted
from jackblack_db.engine.french_deck import SUITS

RANKS = "3456789TJQKA2BR"
RANK_COUNT = len(RANKS)
ACE, BLACK_JOKER, RED_JOKER = map(RANKS.index, "ABR")
_VALUE_OF_A_THREE = 3

BITS_PER_RANK = 4
COUNT_MASK = 0b1111
ONE = tuple(1 << BITS_PER_RANK * rank for rank in range(RANK_COUNT))
"""One card of each rank, packed."""
BOTH_JOKERS = ONE[BLACK_JOKER] + ONE[RED_JOKER]
GUARDS = 0b1000 * sum(ONE)
"""The top bit of every count, which is spare because no count reaches 8.

In `(hand | GUARDS) - play`, a rank loses its guard only if the hand has too few cards of it.
"""

_log = logging.getLogger(__name__)

_BLACK, _RED = "the black joker", "the red joker"
_TWO_CARDS, _JACK, _DIAMONDS = "a joker and a jack", "a jack", "diamonds"
_RANK_OF_JOKER = {_BLACK: "B", _RED: "R"}
_Meanings = dict[str, str]
"""What each doubtful spelling, such as BJ, is taken to mean."""

_RANK = f"[{RANKS[:BLACK_JOKER]}]"
_SUIT = "[CDHS♣♦♥♠]"
_SUIT_BUT_NOT_D = "[CHS♣♦♥♠]"
_SUIT_OF_LETTER = dict(zip("CDHS", "♣♦♥♠", strict=True))
_SOME_JOKER = "🃏"
# Text in the program's own spelling needs no guesswork. BJ and RJ might be one card each.
_PLAIN = re.compile(f"(?:{_RANK}|[BR](?!J))*")

# These are applied in order, to upper-case text.
_REWRITES = [
    (re.compile(spelling), plain)
    for spelling, plain in {
        r"[\ufe0e\ufe0f\u200b\ufeff]": "",
        r"""[\s,;.、。·+|/_'"‘’“”\-‐–—−()\[\]【】带帶]+""": " ",
        "大小王|大小鬼|[双雙对對][王鬼]|王炸|火箭|ROCKET": " B R ",
        "(?:BLACK|SMALL|LITTLE|LOW|小) ?JOKER|[小黑][王鬼]|小|🃟": " B ",
        "(?:RED|BIG|HIGH|COLOU?R(?:ED)?|大) ?JOKER|[大红紅][王鬼]|大|🂿": " R ",
        f"JOKER|[王鬼W{_SOME_JOKER}]": f" {_SOME_JOKER} ",
        "(?: OF )?CLUBS?|梅花|草花|♧": "♣",
        "(?: OF )?DIAMONDS?|方[块塊片]|♢": "♦",
        "(?: OF )?HEARTS?|[红紅][桃心]|[♡❤]": "♥",
        "(?: OF )?SPADES?|黑桃|♤": "♠",
        # A bare 0 is a ten too, but 20, 30 and 100 are numbers from some other scheme.
        "10(?!0)|(?<![123])(?<![123]0)0": "T",
        r"\bJACK\b|[勾钩鉤]": "J",
        "QUEEN|圈": "Q",
        "KING|[凯凱]": "K",
        "ACE|尖": "A",
    }.items()
]
# Unicode gives each suit a row of 16, with a knight between the jack and the queen.
_PICTURES = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank in RANKS
}


def value_of(rank: int) -> int:
    return rank + _VALUE_OF_A_THREE


_CARDS = [(suit, rank) for rank in range(BLACK_JOKER) for suit in SUITS]
_CARDS += [("joker", BLACK_JOKER), ("joker", RED_JOKER)]
DECK = Deck([Card(kind, RANKS[r], value_of(r), value_of(r)) for kind, r in _CARDS], "54-card deck")
RANKS_IN_DECK = tuple(rank for _, rank in _CARDS)


def counts_of(cards: int) -> list[int]:
    return [(cards >> BITS_PER_RANK * rank) & COUNT_MASK for rank in range(RANK_COUNT)]


def packed_from(counts: Sequence[int]) -> int:
    return sum(count * one for count, one in zip(counts, ONE, strict=True))


def text_of(cards: int) -> str:
    return "".join(rank * count for rank, count in zip(RANKS, counts_of(cards), strict=True))


text_of_play = cache(text_of)
"""There are few enough plays to remember the text of each, but there are too many hands."""


def parse_cards(text: str, prefer: Callable[[Sequence[int]], bool] = any) -> list[int]:
    """Return the count of each rank. Of several readings, one that `prefer` accepts is taken.

    >>> parse_cards("3c 3d 小王") == parse_cards("3-3-X") == parse_cards("33B")
    True
    """
    if _PLAIN.fullmatch(text.strip()):
        return _counted(text)
    readings = _readings(_rewritten(text))
    readings.sort(key=lambda reading: not prefer(reading[1]))
    meanings, counts = readings[0]
    doubts = {
        spelling: meaning
        for others, other_counts in readings
        for spelling, meaning in others.items()
        if other_counts != counts and meaning != meanings[spelling]
    }
    for spelling, other in doubts.items():
        _log.warning("'%s' is ambiguous: read as %s, not %s.", spelling, meanings[spelling], other)
    return counts


def _rewritten(text: str) -> str:
    """Reduce the text to words made of ranks, suits and jokers' letters, parted by spaces."""
    text = unicodedata.normalize("NFKC", normalised(text)).translate(_PICTURES).upper()
    for spelling, plain in _REWRITES:
        text = spelling.sub(plain, text)
    return " ".join(map(_spaced, text.split()))


def _spaced(word: str) -> str:
    """Put spaces between suited cards, so that the CJ in TCJC is not taken for a joker."""
    if len(re.findall(_SUIT, word)) > 1:
        for card in (f"{_RANK}{_SUIT}|[BRC]J|[BRXD]", f"{_SUIT}{_RANK}|[BR]J|[BRXD]"):
            if re.fullmatch(f"(?:{card})+", word):
                return " ".join(re.findall(f"(?:{card})(?=(?:{card})*$)", word))
    return word


def _readings(text: str) -> list[tuple[_Meanings, list[int]]]:
    """Return each way to read the text as cards of one deck, the likeliest first."""
    options = _possible_meanings(text)
    readings, refusals = [], []
    for choice in product(*options.values()):
        meanings = dict(zip(options, choice, strict=True))
        try:
            readings.append((meanings, _counted(_ranks_in(text, meanings))))
        except InputError as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    return readings


def _possible_meanings(text: str) -> dict[str, Sequence[str]]:
    """Return what each doubtful spelling in the text could mean, the likeliest first."""
    words = text.split()
    without_jokers = re.sub(f"[CS]J(?!{_SUIT})", "", text)
    has_suits = bool(re.search(_SUIT_BUT_NOT_D, without_jokers))
    suits_come_first = any(
        re.fullmatch(f"(?:[CDHS]{_RANK})+", word) and word not in ("CJ", "SJ") for word in words
    )
    # Beside another club or another suited jack, CJ is surely the jack of clubs.
    has_clubs_or_jacks = any(re.fullmatch(f"C{_RANK}|[DHS]J", w) for w in words if w != "CJ")
    options: dict[str, Sequence[str]] = {"X": [_BLACK], "LJ": [_BLACK], "D": [_RED]}
    if has_suits:
        options["D"] = [_DIAMONDS]
    elif any(re.fullmatch(f"(?:{_RANK}D)+|(?:D{_RANK})+", word) for word in words):
        options["D"] = [_DIAMONDS, _RED]
    if not suits_come_first:
        options["CJ"] = [_RED, _JACK] if set(words) <= {"CJ", "SJ"} else [_RED]
        options["SJ"] = [_BLACK] if "BJ" in text else [_JACK, _BLACK]
    elif "CJ" in words and "RJ" not in words and ("BJ" in words or not has_clubs_or_jacks):
        options["CJ"] = [_JACK, _RED]
    for spelling, joker, partners in (("BJ", _BLACK, "[CR]J"), ("RJ", _RED, "BJ")):
        if has_suits or re.search(partners, text):
            options[spelling] = [joker]
        else:
            options[spelling] = [joker, _TWO_CARDS] if spelling in words else [_TWO_CARDS, joker]
    if "LJ" in text or ("SJ" in text and not suits_come_first):
        # Beside a little or small joker, B stands for big.
        options["BJ"] = [_RED]
    return {spelling: meanings for spelling, meanings in options.items() if spelling in text}


def _ranks_in(text: str, meanings: _Meanings) -> str:
    """Return a letter of `RANKS` for each card. Two jokers need not say which is which."""
    cards = list(_cards_in(text, meanings))
    for rank, suit in cards:
        if suit and cards.count((rank, suit)) > 1:
            raise InputError(f"{rank}{suit} is given twice, but the deck has only one.")
    ranks = "".join(rank for rank, _ in cards)
    if _SOME_JOKER not in ranks:
        return ranks
    named = re.sub(f"[^BR{_SOME_JOKER}]", "", ranks)
    if len(named) == 1:
        raise InputError("A lone joker is ambiguous. Write B for the black one, or R for the red.")
    if len(named) > 2:
        raise InputError(f"There are {len(named)} jokers, but the deck has only 2.")
    return re.sub(f"[BR{_SOME_JOKER}]", "", ranks) + "BR"


def _cards_in(text: str, meanings: _Meanings) -> Iterator[tuple[str, str]]:
    """Yield each card's rank, and its suit if one is given."""
    jokers = {name: _RANK_OF_JOKER[m] for name, m in meanings.items() if m in _RANK_OF_JOKER}
    suit = _SUIT if meanings.get("D") == _DIAMONDS else _SUIT_BUT_NOT_D
    joker = "|".join([*sorted(jokers, key=len, reverse=True), "B", "R", _SOME_JOKER])
    pieces = re.finditer(
        f"(?P<joker>{joker})|(?P<before>{suit})(?P<led>{_RANK})"
        f"|(?P<rank>{_RANK})(?P<after>(?!{joker}){suit})?"
        "|(?P<lone_d>D)|[ ♣♦♥♠]|(?P<unknown>.)",
        text,
    )
    for piece in pieces:
        if piece["unknown"]:
            raise InputError(
                f"Unknown card {quoted(piece[0])}; the ranks are {RANKS}, or 10 for T."
            )
        if rank := piece["led"] or piece["rank"]:
            mark = piece["before"] or piece["after"] or ""
            yield rank, _SUIT_OF_LETTER.get(mark, mark)
        elif piece["joker"] or piece["lone_d"]:
            yield "R" if piece["lone_d"] else jokers.get(piece[0], piece[0]), ""


def _counted(ranks: str) -> list[int]:
    counts = list(map(ranks.count, RANKS))
    for rank, count in enumerate(counts):
        copies = 1 if rank >= BLACK_JOKER else len(SUITS)
        if count > copies:
            raise InputError(f"There are {count} of {RANKS[rank]}, but the deck has only {copies}.")
    return counts
