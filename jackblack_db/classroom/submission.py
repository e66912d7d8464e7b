"""A program's output as it was captured: any encoding, with whatever the terminal added."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Literal

from jackblack_db.classroom.line_shapes import LOSING_AVERAGE, REQUIRED_AVERAGE, extra_of
from jackblack_db.core.textfile import decoded_anyhow
from jackblack_db.games.jackblack.transcript import FIRST_LINE

Trouble = Literal["empty", "not-text", "no-report", "crashed", "looping", "cut-off"]

_CRASH = re.compile(
    r"Traceback \(most recent|^[\w.]*(?:Error|Exception)\b|[Uu]nhandled exception"
    r"|Exception in thread|Segmentation fault|core dumped|terminate called|Abort trap|Bus error"
    r"|AddressSanitizer|Floating point exception|double free|libc\+\+abi|Assertion .*failed"
    r"|panicked at|^panic:|^Killed"
)
_LINE_END = re.compile(r"\r{0,2}\n|\r")
# This matches a terminal's escape sequences, byte-order marks and DOS's end-of-file mark.
_INVISIBLE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|\(B)|[\ufeff\x1a]")
_REPORT_LINE = re.compile(
    r"(?i)\s*(running simulation|round\W*\d+\W*$|final tally"
    r"|\S{1,100} ?(\((max ?hit|strategy)[: ]*[\w-]+\)|:.*total: ?\d))"
)
_CLOSING_MESSAGE = re.compile(
    r"(?i)\W*(press (any key|enter|return)|(process|program) (finished|ended|exited|returned)"
    r"\b.*\b0\b|.*exited with code 0\b)"
)
# If a program ends without a line end, the shell's prompt follows on the same line.
_PROMPT_AT_END = re.compile(r"^([^:]*:[^.]*(?:\.\d+)?\.)(?!\d).*[$#%>]$")
_HEADING = re.compile(r"ROUND \d+$|FINAL TALLY$")
# A web page turns spaces into no-break ones. Elsewhere, one is a byte of a garbled character.
_PASTED_SPACE = re.compile(r"(?<=[!-~])\xa0|\xa0(?=\()")
_LOST_CHARACTER = re.compile("[\x80-\x9f\ufffd]")
_CODE_PAGES = ("cp1252", "latin-1", "cp437", "cp850", "mac-roman")
# A character has at most four bytes, and garbling makes at most one character of each.
_MOST_GROWTH = 4
_LINES_AT_EACH_END = 60
_LONGEST_LINE_SEARCHED = 500
# A program is taken to loop if its last lines hold each text this many times on average.
_LAST_LINES, _REPEATS_IN_A_LOOP = 12, 4


class Submission:
    """A program's output.

    `lines` holds those that count, tidied, and `as_written` holds them all. `before_report` has
    those that came first, and `extras` is the extra credit that the program tries for.
    `is_whole` is False if the file was too long to read to its end.
    """

    def __init__(self, data: bytes, *, is_whole: bool) -> None:
        self.data, self.is_whole = data, is_whole
        text, self.encoding = decoded_anyhow(data)
        self.as_written = _LINE_END.split(text)
        tidy = _normalised(_INVISIBLE.sub("", text))
        # A typeset arrow, "–>", arrives as "?>" if its dash was lost.
        if not tidy.isascii() or "?>" in tidy:
            tidy = _typeset_arrows().sub("-->", tidy)
        every_line = list(map(str.rstrip, _LINE_END.split(tidy)))
        self.ends_mid_line = bool(every_line[-1])
        self._line_numbers = [number for number, line in enumerate(every_line, 1) if line]
        self.lines = list(filter(None, every_line))
        ends = (*self.lines[:_LINES_AT_EACH_END], *self.lines[-_LINES_AT_EACH_END:])
        self._has_crash = any(map(is_error_message, ends))
        self.before_report = self.lines
        self.has_report = self._trim_to_report()
        self.is_finished = self._drop_notes()
        self.extras = set(filter(None, map(extra_of, self.lines[-_LINES_AT_EACH_END:])))

    def _trim_to_report(self) -> bool:
        """Drop start-up and closing messages. Return whether there is a report between them."""
        lines = self.lines
        # A prompt has no line end of its own, so the first line may follow one.
        start = next((n for n, line in enumerate(lines) if line.endswith(FIRST_LINE)), None)
        if start is not None:
            lines[start] = FIRST_LINE
        else:
            start = next((n for n, line in enumerate(lines) if _REPORT_LINE.match(line)), None)
        if start is None:
            return False
        end = len(lines)
        while end > start + 1 and _CLOSING_MESSAGE.match(lines[end - 1][:_LONGEST_LINE_SEARCHED]):
            end -= 1
        self.before_report = lines[:start]
        self.lines, self._line_numbers = lines[start:end], self._line_numbers[start:end]
        return True

    def _drop_notes(self) -> bool:
        """Drop prompts and notes after a complete report. Return whether it is complete."""
        lines = self.lines
        last = next((n for n, line in enumerate(lines) if LOSING_AVERAGE.match(line)), None)
        if last is None or not self.has_report:
            return False
        kept = list(range(last + 1))
        for index, line in enumerate(lines[last + 1 :], last + 1):
            is_figure = extra_of(line) or REQUIRED_AVERAGE.match(line)
            # A program that crashes or starts again here has not finished well.
            is_crash = kept[-1] == index - 1 and is_error_message(line)
            if is_figure or is_crash or line == FIRST_LINE or _HEADING.match(line):
                kept.append(index)
        self.lines, self._line_numbers = (
            [lines[n] for n in kept],
            [self._line_numbers[n] for n in kept],
        )
        self.lines[-1] = _PROMPT_AT_END.sub(r"\1", self.lines[-1])
        return True

    def number_of(self, index: int) -> int:
        """Return the file's line number for `lines[index]`, or the next one past the end."""
        return (
            self._line_numbers[index]
            if index < len(self.lines)
            else max(self._line_numbers, default=0) + 1
        )

    def trouble(self, *, is_too_long: bool) -> Trouble | None:
        """Say what is wrong with the file as a whole, given that it differs from the report."""
        if self.encoding is None:
            return "not-text"
        if not self.lines and self.is_whole:
            return "empty"
        is_finished = self.is_finished
        if self._has_crash and (not is_finished or is_error_message(self.lines[-1])):
            return "crashed"
        if not self.has_report:
            return "no-report"
        if not self.is_whole or self._repeats() or (is_too_long and not is_finished):
            return "looping"
        return None if is_finished else "cut-off"

    def _repeats(self) -> bool:
        headings = Counter(filter(_HEADING.match, self.lines))
        last = self.lines[-_LAST_LINES:]
        return (
            self.lines.count(FIRST_LINE) > 1
            or (max(headings.values(), default=0) > 2 and not self.is_finished)
            or len(set(last)) * _REPEATS_IN_A_LOOP <= len(last)
        )


def is_error_message(line: str) -> bool:
    return _CRASH.search(line[:_LONGEST_LINE_SEARCHED]) is not None


def reads_as(got: str, expected: str) -> bool:
    """Return whether `got` is the expected text, perhaps garbled by the wrong encodings."""
    if got == expected:
        return True
    could_be_garbled = not expected.isascii() and len(got) <= _MOST_GROWTH * len(expected)
    return could_be_garbled and _with_lost_characters_marked(got) in _garbled_forms(expected)


@lru_cache(maxsize=10_000)
def _garbled_forms(text: str) -> frozenset[str]:
    """Return all that the text can become if written in one encoding and read in another."""
    written = {text.encode(name, "replace") for name in ("utf-8", "ascii", *_CODE_PAGES)}
    read = product(written, ("utf-8", "ascii", *_CODE_PAGES))
    return frozenset(
        _with_lost_characters_marked(data.decode(name, "replace")) for data, name in read
    )


def _with_lost_characters_marked(text: str) -> str:
    return _LOST_CHARACTER.sub("?", _normalised(text))


def _normalised(text: str) -> str:
    if text.isascii():
        return text
    return _PASTED_SPACE.sub(" ", unicodedata.normalize("NFC", text))


@lru_cache
def _typeset_arrows() -> re.Pattern[str]:
    """Build the pattern of a symbol's arrow whose dashes were typeset, and perhaps garbled."""
    dashes = {*_garbled_forms("–"), *_garbled_forms("—")}
    forms = (re.escape(dash).replace(r"\?", "[?\x80-\x9f\ufffd]") for dash in sorted(dashes))
    return re.compile(rf"(?<=\d )(?:{'|'.join(forms)})>(?= \d)")
