"""What the labels and the cells of a chart mean, in the many ways that people write them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack.charts.chart import (
    ACE_VALUE,
    CHART_ROWS,
    CODES,
    UPCARDS,
    ChartRow,
)
from jackblack_db.games.blackjack.rules import TARGET

SURRENDERS = "surrender"
"""The kind of a row that says only which hands to give up, and leaves the rest to other rows."""
# The kind of a pair's label in a chart that calls 8,8 "16".
_PAIR_BY_TOTAL = "pair by total"

_CARD_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "ace")
_CARD_VALUES = {str(n): n for n in UPCARDS} | dict(zip(_CARD_WORDS, UPCARDS, strict=True))
_CARD_VALUES |= dict.fromkeys(("t", "j", "q", "k", "jack", "queen", "king"), 10) | {"a": ACE_VALUE}
_KINDS = {"hard": "hard", "soft": "soft", "pair": "pair", "split": "pair", "surrender": SURRENDERS}
_KINDS |= {"h": "hard", "s": "soft", "p": "pair"}
# After a total, D stands for a doubled card, and DS for the only soft pair.
_KINDS_AFTER = _KINDS | {"d": "pair", "ds": "soft pair"}

_CARD = f"({'|'.join(_CARD_VALUES)})"
_UPCARD = re.compile(r"(?:(?:dealer|vs\.?)[ _]?)?(.+?)(?:\.0)?")
_SECTION_HEADING = re.compile(
    "(?:late (?=surrender))?(hard|soft|pair|split|surrender)s?( (totals?|hands?|splitting))?"
    r"(?: ?\(.*\))?[:?]?"
)
_KIND_AND_HANDS = re.compile(f"({'|'.join(_KINDS)})s?(?: of)?[ _]?(.+)")
# A letter must touch the total, or "16 S" would swallow the first move of a row that is too long.
_TOTAL_AND_KIND = re.compile("([0-9]{1,2})(?:([hspd]|ds)|[ _]?[(]?(hard|soft|pair)[)]?)")
_PLURAL_CARD = re.compile(f"{_CARD}e?s")
_TWO_CARDS = re.compile(f"{_CARD} ?([,;./+&_-]?) ?{_CARD}")
_NUMBER = re.compile("[0-9]{1,2}")
_AND_ABOVE = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|up|higher|above|over))")
_AND_BELOW = re.compile("(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))")
_RANGE_SIGN = re.compile(" ?(-|to) ?")

# These answer "Split?" in a pair's row, or "Surrender?" in a table of surrenders.
YES, NO, IF_DAS = "Y", "N", "Y/N"


class Label(NamedTuple):
    """A row's label, such as "soft 13-14", taken apart."""

    line_no: int
    kind: str
    hands: str
    states_kind: bool
    """Whether the kind is in the label, and not only in a heading above it."""


def upcard_named(cell: str) -> int | None:
    found = _UPCARD.fullmatch(cell.lower())
    return _CARD_VALUES.get(found[1]) if found else None


def section_named(text: str) -> str | None:
    found = _SECTION_HEADING.fullmatch(text)
    return _KINDS[found[1]] if found else None


def label_in(text: str, section: str, line_no: int) -> Label | None:
    """Return the label in a lower-case text, or None if it names no hand."""
    readings = [Label(line_no, section, text, states_kind=False)]
    if found := _KIND_AND_HANDS.fullmatch(text):
        readings.insert(0, Label(line_no, _KINDS[found[1]], found[2], states_kind=True))
    if found := _TOTAL_AND_KIND.fullmatch(text):
        kind, hands = _KINDS_AFTER[found[2] or found[3]], found[1]
        if kind != "soft pair":
            readings.append(Label(line_no, kind, hands, states_kind=True))
        elif hands == "12":
            readings.append(Label(line_no, "pair", "a", states_kind=True))
    return next((label for label in readings if _span_named(label.hands, label.kind)), None)


def rows_named(labels: Sequence[Label]) -> list[list[ChartRow]]:
    """Return the rows that each of a chart's labels covers.

    The labels are read together, because only its neighbours tell whether "pair 8" is 8,8 or 4,4.
    """
    numbered = [each for each in labels if each.kind == "pair" and _NUMBER.fullmatch(each.hands)]
    numbers = {int(label.hands) for label in numbered}
    # Of two digits that repeat, only 22 could be a total. 11 is a pair of aces either way.
    numbers -= {11, 33, 44, 55, 66, 77, 88, 99}
    are_even = all(number % 2 == 0 for number in numbers)
    by_total = are_even and any(ACE_VALUE < number < TARGET for number in numbers)
    kinds = {"pair": _PAIR_BY_TOTAL} if by_total else {}
    rows = [_rows_in(label.hands, kinds.get(label.kind, label.kind)) for label in labels]
    pairs = {row.number for covered in rows for row in covered if row.kind == "pair"}
    for label in numbered:
        number = int(label.hands)
        if by_total:
            if number == 12 and ACE_VALUE not in pairs:
                raise _two_hands(label, "6,6", "A,A")
        elif are_even and 4 <= number <= 10 and len(pairs) < len(UPCARDS):
            raise _two_hands(label, f"{number},{number}", f"{number // 2},{number // 2}")
        elif label.states_kind and ACE_VALUE < number <= TARGET:
            raise InputError(
                f"line {label.line_no}: the pair {quoted(label.hands)} is named by a total, but "
                "not every pair's number is one, so 8 could mean 8,8 or 4,4. Write both cards."
            )
    return rows


def rows_covered_by(label: Label) -> list[ChartRow]:
    """Read a label that stands alone. A pair's number is then one of its cards."""
    return _rows_in(label.hands, label.kind)


def _two_hands(label: Label, one: str, other: str) -> InputError:
    return InputError(
        f"line {label.line_no}: the pair {quoted(label.hands)} could mean {one} or {other}. "
        "Write both cards."
    )


def _rows_in(hands: str, kind: str) -> list[ChartRow]:
    """Return the rows that a label covers.

    >>> [[row.number for row in _rows_in(hands, "soft")] for hands in ("a,7", "19+", "88")]
    [[18], [19, 20], [8]]
    """
    span = _span_named(hands, kind)
    return [row for row in CHART_ROWS if span and span[0] <= row <= span[1]]


def _span_named(text: str, kind: str) -> tuple[ChartRow, ChartRow] | None:
    """Return the lowest and highest hand of a text such as 16, 17+, "8 or less" or 5-8."""
    if hand := _hand_named(text, kind):
        return hand, hand
    if (above := _AND_ABOVE.fullmatch(text)) and (hand := _hand_named(above[1] or above[2], kind)):
        return hand, ChartRow(hand.kind, TARGET)
    if (below := _AND_BELOW.fullmatch(text)) and (hand := _hand_named(below[1] or below[2], kind)):
        return ChartRow(hand.kind, 0), hand
    for sign in _RANGE_SIGN.finditer(text):
        first, last = _hand_named(text[: sign.start()], kind), _hand_named(text[sign.end() :], kind)
        if first and last and first.kind == last.kind:
            return min(first, last), max(first, last)
    return None


def _hand_named(text: str, kind: str) -> ChartRow | None:
    """Read one hand: a total, two cards, or a pair by one of its cards."""
    if pair := _pair_named(text, kind):
        return ChartRow("pair", pair)
    if _NUMBER.fullmatch(text) and int(text) <= TARGET:
        return ChartRow("soft" if kind == "soft" else "hard", int(text))
    if not (found := _TWO_CARDS.fullmatch(text)):
        return None
    low, high = sorted((_CARD_VALUES[found[1]], _CARD_VALUES[found[3]]))
    if low == high:
        return ChartRow("pair", low)
    # A-7 is a soft hand, but 9-11 is a range of totals.
    is_range = found[2] == "-" and "a" not in text
    return ChartRow("soft", ACE_VALUE + low) if high == ACE_VALUE and not is_range else None


def _pair_named(text: str, kind: str) -> int | None:
    """Return the card of a pair that is named without both of its cards."""
    if kind == _PAIR_BY_TOTAL and _NUMBER.fullmatch(text):
        # Two aces make 2 or 22, as a program counts them, and some charts call them 11.
        return {2 * card: card for card in UPCARDS}.get(22 if text in ("2", "11") else int(text))
    if kind in ("pair", _PAIR_BY_TOTAL):
        if card := _CARD_VALUES.get("a" if text == "1" else text):
            return card
    elif text == "11s":
        # Outside a section of pairs this is soft 11, which some programs list for a lone ace.
        return None
    found = _PLURAL_CARD.fullmatch(text)
    return _CARD_VALUES[found[1]] if found else None


class Move(NamedTuple):
    code: str
    """One of the `CODES`, or `YES`, `NO` or `IF_DAS`."""
    lacks_fallback: bool = False
    """Whether the cell says to double or surrender, but not what to do if that is not allowed."""


_WORDS = {
    "H": "hit|h",
    "S": "stand|stay|stick|st|s",
    "P": "split|spl|sp|p",
    "D": "double ?down|double|dbl|dd|db|d",
    "R": "surrender|surr|sur|su|sr|r|u|x",
}
_ANSWERS = {"y": YES, "yes": YES, "n": NO, "no": NO, "dont split": NO, "do not split": NO}
_ANSWERS |= {"y/n": IF_DAS, "yn": IF_DAS, "yes/no": IF_DAS}
_COMMON_SPELLINGS = {code.lower(): Move(code) for code in CODES}
_COMMON_SPELLINGS |= {"hit": Move("H"), "stand": Move("S"), "split": Move("P"), "sp": Move("P")}
_COMMON_SPELLINGS |= dict.fromkeys(("d", "double"), Move("Dh", lacks_fallback=True))
_COMMON_SPELLINGS |= dict.fromkeys(("r", "surrender"), Move("Rh", lacks_fallback=True))

_ANY_WORD = "|".join(_WORDS.values())
# Surrender is never a fallback, so SU and SR are not stand and something else.
_FALLBACK = "|".join(_WORDS[letter] for letter in "HSPD")
_ALLOWED = "(?:allowed|possible|permitted|offered|available)"
_MOVE_AND_FALLBACK = re.compile(
    f"(?P<move>{_ANY_WORD})"
    f"(?: if (?:(?P<das>das|double after split)(?: is)?(?: {_ALLOWED})?|(?P<allowed>{_ALLOWED})))?"
    f"(?:[ ,;/(-]*(?:(?:or else|or|else|otherwise|if not),? )?(?P<fallback>{_FALLBACK})[)]?)?"
)


def move_spelled(cell: str) -> Move | None:
    """Return the move that a cell spells, or None if it does not spell exactly one.

    >>> [move_spelled(cell).code for cell in ("Stay", "SU", "Double if allowed, otherwise stand")]
    ['S', 'Rh', 'Ds']
    """
    text = _plain(cell)
    if text in _ANSWERS:
        return Move(_ANSWERS[text])
    if common := _COMMON_SPELLINGS.get(text.replace("/", "")):
        return common
    if not (found := _MOVE_AND_FALLBACK.fullmatch(text)):
        return None
    letter = _letter_for(found["move"])
    if found["das"] and letter != "P":
        return None
    if found["fallback"]:
        code = letter + _letter_for(found["fallback"]).lower()
        return Move(code) if code in CODES and not _splits_if_allowed(text) else None
    if letter in "DR":
        return Move(f"{letter}h", lacks_fallback=True)
    return Move(IF_DAS if found["das"] else letter)


def is_answer(cell: str) -> bool:
    return _plain(cell) in _ANSWERS


def is_common_spelling(cell: str) -> bool:
    """Whether the cell is a move that could not be taken for a note, as "no" or "x" could."""
    return _plain(cell).replace("/", "") in _COMMON_SPELLINGS


def move_at(cell: str, row: ChartRow, upcard: int) -> Move:
    """Return a cell's move, or raise an error that goes on from the name of the cell's place."""
    text = _plain(cell)
    if (move := move_spelled(cell)) is None:
        if _splits_if_allowed(text):
            raise two_meanings(cell, "split (P)", "split only if doubling may follow (Ph, Pd, Ps)")
        if text.isdecimal():
            raise InputError(
                f"has {quoted(cell)}, but programs number the moves in different ways: 1 is hit "
                f"in some and stand in others. Use one of {', '.join(CODES)}."
            )
        raise InputError(f"has {quoted(cell)}; use one of {', '.join(CODES)}.")
    if text == "x" and not _is_ever_surrendered(row, upcard):
        raise two_meanings(
            cell, "surrender (Rh)", "split (P)" if row.kind == "pair" else "double (Dh)"
        )
    if row.kind != "pair" and "p" in move.code.lower():
        raise InputError(f"has {move.code}, but only a pair can be split.")
    return move


def two_meanings(cell: str, one: str, other: str) -> InputError:
    return InputError(f"has {quoted(cell)}, which could mean {one} or {other}. Write which.")


def likelier_code(move: Move, row: ChartRow) -> str | None:
    """Return the usual code for a hand that is seldom hit, if the cell names no fallback."""
    if not move.lacks_fallback:
        return None
    if move.code == "Dh":
        return "Ds" if row.kind == "soft" and row.number >= 18 else None
    if row == ChartRow("pair", 8):
        return "Rp"
    return "Rs" if row.kind == "hard" and row.number >= 17 else None


def _is_ever_surrendered(row: ChartRow, upcard: int) -> bool:
    """Whether printed charts surrender here. An X for another move would be elsewhere too."""
    totals = {"hard": row.number, "pair": 2 * row.number}
    return 14 <= totals.get(row.kind, 0) <= 17 and upcard >= 8


def _splits_if_allowed(text: str) -> bool:
    """Whether the text leaves open if it is splitting, or doubling after it, that is allowed."""
    found = _MOVE_AND_FALLBACK.fullmatch(text)
    return bool(
        found and found["allowed"] and found["fallback"] and _letter_for(found["move"]) == "P"
    )


def _letter_for(word: str) -> str:
    return next(letter for letter, words in _WORDS.items() if re.fullmatch(words, word))


def _plain(cell: str) -> str:
    return " ".join(cell.lower().replace("_", " ").split())
