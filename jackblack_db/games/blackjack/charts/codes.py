"""The ways that people spell a move in a chart's cell."""

import re
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack.charts.chart import CODES, ChartRow

# These answer "Split?" in a pair's row, or "Surrender?" in a table of surrenders.
YES, NO, IF_DAS = "Y", "N", "Y/N"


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
