"""Telling what a program meant a line to be, even if its wording is not quite the report's."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from jackblack_db.classroom.expected import Extra
from jackblack_db.core.cards import Card

HEADING = re.compile(r"(?i)\W*round\W*(\d{1,20})\W*$")
FINAL_TALLY = re.compile(r"(?i)\W*final tally")
ANALYSIS_TITLE = re.compile(r"(?i)\W*(?:game )?analysis")
RESULT = re.compile(r"(?i)\s*(?:(?P<winner>winners?)|tied?)\b[: ]*(?P<names>.*?)\.?$")
# The last line that every report must have.
LOSING_AVERAGE = re.compile(r"(?i)\W*(?:average|avg)\b[^:]{0,60}\blos(?:ing|ers?)\b")
REQUIRED_AVERAGE = re.compile(r"(?i)\W*average number of (?:hits per|cards in)\b")
UNREADABLE = Card("unreadable", "", 0, 0)

_COUNT = re.compile(r"(?i)(wins?|won|loss(?:es)?|lost|tie[sd]?)\W*?(-?\d{1,20})")
_FIGURE = re.compile(r"-?\d{1,20}(?:[.,]\d+)?")
_KIND_AVERAGE = re.compile(
    r"(?i)\W*(?:average|avg)\b[^:]{0,20}?\b(number|word|symbol)(?:s\b| cards?\b)(?! of\b)"
)
_WORD_LIST = re.compile(r"(?i)\W*(?:winning words|words\b[^:]{0,20}\bwin)[^:]{0,30}(?::|$)")
_NUMBER = r"-?\d{1,20}"
_TOTAL = re.compile(
    rf"(?i)[.,;\s]*(?:total|\bsum|\bscore)\W*?(?P<total>{_NUMBER})(?P<bust>\W*bust\w*)?\W*$"
)
_AFTER_NAME = (": ", " - ", ":")
_CARD = re.compile(
    rf"(?P<symbol>[^\s,]{{1,99}}|,) ?\( ?(?P<low>{_NUMBER}) ?/ ?(?P<high>{_NUMBER})"
    rf" ?[^\d\s()]{{1,4}}? ?(?P<chosen>{_NUMBER}) ?\)"
    rf"|(?P<word>[A-Za-z]{{1,200}}) ?\( ?(?P<value>{_NUMBER}) ?\)"
    rf"|(?P<number>{_NUMBER})",
    re.ASCII,
)


class ShownHand(NamedTuple):
    """A hand as a program printed it."""

    name: str
    cards: tuple[Card, ...]
    values: tuple[int, ...]
    total: int
    is_bust: bool


# The transcripts of a class have most of their hands in common.
@lru_cache(maxsize=10_000)
def read_hand(line: str, *, partly: bool = False) -> ShownHand | None:
    """Read a printed hand, or return None if the line is not one.

    Spacing and punctuation may be off, so that a wrong value is not taken for a wrong format.
    With `partly`, whatever stands between two commas and is no card is `UNREADABLE`.
    """
    if not (ending := _TOTAL.search(line)):
        return None
    start = line[: ending.start()].lstrip()
    name, _, body = start.partition(next((mark for mark in _AFTER_NAME if mark in start), ":"))
    is_readable = not _CARD.sub("", body).strip(" \t,;")
    if not name or not (is_readable or partly):
        return None
    found = (
        _CARD.finditer(body)
        if is_readable
        else (_CARD.fullmatch(piece.strip()) for piece in body.strip(" ,").split(","))
    )
    shown = [_card_and_value(card) if card else (UNREADABLE, 0) for card in found]
    cards, values = tuple(card for card, _ in shown), tuple(value for _, value in shown)
    return ShownHand(name.rstrip(), cards, values, int(ending["total"]), bool(ending["bust"]))


def _card_and_value(found: re.Match[str]) -> tuple[Card, int]:
    value = int(found["chosen"] or found["value"] or found["number"])
    if found["symbol"]:
        return Card("symbol", found["symbol"], int(found["low"]), int(found["high"])), value
    kind, face = ("word", found["word"].lower()) if found["word"] else ("number", str(value))
    return Card(kind, face, value, value), value


def read_counts(line: str) -> dict[str, int]:
    """Return the wins, losses and ties in a line of the tally, by their first letters."""
    # Only the last three matches are counts, since a name such as Tie2 can match too.
    return {kind[0].lower(): int(number) for kind, number in _COUNT.findall(line)[-3:]}


def read_average(line: str) -> str | None:
    """Return the figure after a line's label, with two decimals.

    >>> read_average("Average number of cards in losing hands: 2,7143")
    '2.71'
    """
    figure = _FIGURE.match(re.split("[:=]", line)[-1].strip(" ."))
    return f"{float(figure[0].replace(',', '.')):.2f}" if figure else None


def read_words(line: str) -> list[str]:
    """Return the words after a line's label."""
    return re.findall(r"\w+", line.partition(":")[2].lower().replace("(none)", ""))


def kind_averaged(line: str) -> str | None:
    """Return the kind of card that a line gives the average of, if it does."""
    found = _KIND_AVERAGE.match(line)
    return found[1].lower() if found else None


def extra_of(line: str) -> Extra | None:
    """Return the piece of extra credit that a line is an attempt at, if any."""
    if kind_averaged(line):
        return "averages-by-kind"
    return "word-list" if _WORD_LIST.match(line) else None


def words_in(line: str) -> Iterable[str]:
    """Split a line where a name may end, keeping any marks that are inside a name."""
    for word in line.split():
        yield from (word, word.removesuffix(","), word.removesuffix("."))
        yield from re.split(r"[,:.!&']", word)
