"""Reading and showing text that users wrote."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_NAME_LENGTH

# These characters control a terminal, reorder a line, or stand for undecodable bytes.
_UNSAFE_CHARACTERS = "\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff"
_CONTROL = re.compile(f"[\x00-\x1f{_UNSAFE_CHARACTERS}]")
_CONTROL_IN_LINES = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f{_UNSAFE_CHARACTERS}]|\r(?!\n)")
_CONTROL_IN_JSON = re.compile(f"[{_UNSAFE_CHARACTERS}]")
_PLAIN_BYTES = bytes([*b"\n", *range(0x20, 0x7F)])
_WHOLE_NUMBER = re.compile("[0-9]{1,19}")
_LONGEST_QUOTE = 40


def printable(text: str) -> str:
    r"""Escape control characters, so that the text is safe on one line of a terminal.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    return _CONTROL.sub(_escaped, text)


def printable_lines(text: str) -> str:
    """Escape control characters as `printable` does, but keep tabs and line ends."""
    return text if _is_printable_ascii(text) else _CONTROL_IN_LINES.sub(_escaped, text)


def printable_json(text: str) -> str:
    """Escape the control characters that JSON allows raw, without changing its meaning."""
    return (
        text
        if _is_printable_ascii(text)
        else _CONTROL_IN_JSON.sub(lambda c: f"\\u{ord(c[0]):04x}", text)
    )


def _escaped(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


def _is_printable_ascii(text: str) -> bool:
    """Test ten times quicker than a regular expression can, which matters for a long transcript."""
    return text.isascii() and not text.encode().translate(None, _PLAIN_BYTES)


def shortened(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def quoted(text: str) -> str:
    """Quote text for an error message, shortened and with control characters escaped."""
    return f"'{shortened(text)}'"


def capitalised(text: str) -> str:
    """Raise the first letter. `str.capitalize` would also lower the names that follow it."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    """Format a number with its noun, in the plural where needed.

    >>> counted(1, "run"), counted(1200, "run")
    ('1 run', '1,200 runs')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def money(cents: int) -> str:
    """Format cents as an exact decimal amount.

    >>> money(1250), money(-5)
    ('12.50', '-0.05')
    """
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"


def normalised(text: str) -> str:
    """Return the text in Unicode's composed form, so that text that looks equal compares equal."""
    # In an ASCII locale, Python passes on the UTF-8 of an argument as escaped bytes.
    with suppress(UnicodeError):
        text = text.encode(errors="surrogateescape").decode()
    return unicodedata.normalize("NFC", text)


def refuse_controls(what: str, text: str) -> None:
    if found := _CONTROL.search(text):
        raise InputError(f"{what} holds the control character U+{ord(found[0]):04X}.")


def checked_line(what: str, text: str) -> str:
    """Normalise a short line of text such as a name, a label or a tag."""
    text = normalised(text).strip()
    refuse_controls(f"{what} {quoted(text)}", text)
    if not 1 <= len(text) <= MAX_NAME_LENGTH:
        raise InputError(f"{what} must have 1 to {MAX_NAME_LENGTH} characters, not {len(text)}.")
    return text


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{what} must be one of {', '.join(choices)}, not {quoted(str(value))}.")


def is_whole_number(text: str) -> bool:
    return _WHOLE_NUMBER.fullmatch(text) is not None


def whole_number(what: str, text: str, low: int, high: int) -> int:
    """Parse a whole number from `low` to `high`. `what` names it in the error message."""
    if not is_whole_number(text) or not low <= int(text) <= high:
        raise InputError(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(text)}."
        )
    return int(text)


def parse_range(what: str, text: str, low: int, high: int) -> range:
    """Read `A-B`, which includes both ends, or a lone `A`.

    >>> list(parse_range("Rounds", "2-4", 1, 9))
    [2, 3, 4]
    """
    ends = [end.strip() for end in re.split("[-–]", text)]
    if len(ends) > 2 or not all(map(is_whole_number, ends)):
        raise InputError(f"{what} must be a number or a range such as 15-20, not {quoted(text)}.")
    first, last = (whole_number(what, end, low, high) for end in (ends[0], ends[-1]))
    if first > last:
        raise InputError(f"{what} {first}-{last} runs backwards. Write {last}-{first}.")
    return range(first, last + 1)
