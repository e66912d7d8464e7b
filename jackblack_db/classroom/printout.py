"""Reading what a program printed, whatever its encoding, its terminal and its wording."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from jackblack_db.classroom.expected import Extra
from jackblack_db.core.cards import Card
from jackblack_db.core.textfile import decoded_anyhow
from jackblack_db.games.jackblack.transcript import FIRST_LINE

HEADING = re.compile(r"(?i)\W*round\W*(\d{1,20})\W*$")
FINAL_TALLY = re.compile(r"(?i)\W*final tally")
ANALYSIS_TITLE = re.compile(r"(?i)\W*(?:game )?analysis")
AVERAGE_OF = re.compile(r"(?i)\W*(?:average|avg)\b[^:]{0,60}?\b(hit|win|los)")
# The last line that every report must have.
_LOSING_AVERAGE = re.compile(r"(?i)\W*(?:average|avg)\b[^:]{0,60}\blos(?:ing|ers?)\b")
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

Trouble = Literal[
    "empty", "not-text", "no-report", "crashed", "looping", "cut-off",
    "no-work", "build-failed", "not-started",
]  # fmt: skip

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
_EXACT_HEADING = re.compile(r"ROUND \d+$|FINAL TALLY$")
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
    if is_readable:
        shown = list(map(_card_and_value, _CARD.finditer(body)))
    else:
        pieces = body.strip(" ,").split(",")
        shown = [_card_and_value(_CARD.fullmatch(piece.strip())) for piece in pieces]
    cards = tuple(card for card, _ in shown)
    values = tuple(value for _, value in shown)
    return ShownHand(name.rstrip(), cards, values, int(ending["total"]), bool(ending["bust"]))


def _card_and_value(found: re.Match[str] | None) -> tuple[Card, int]:
    if not found:
        return UNREADABLE, 0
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


def subject_of(line: str) -> str | None:
    """Name the figure or title that a closing line gives, however it is worded.

    >>> subject_of("Avg. cards per losing hand = 3"), subject_of("Final tally:")
    ('los', 'tally title')
    """
    if subject := kind_averaged(line) or extra_of(line):
        return subject
    if average := AVERAGE_OF.match(line):
        return average[1].lower()
    if FINAL_TALLY.match(line):
        return "tally title"
    return "analysis title" if ANALYSIS_TITLE.match(line) else None


class Printout:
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
        last = next((n for n, line in enumerate(lines) if _LOSING_AVERAGE.match(line)), None)
        if last is None or not self.has_report:
            return False
        kept = list(range(last + 1))
        for index, line in enumerate(lines[last + 1 :], last + 1):
            is_figure = extra_of(line) or REQUIRED_AVERAGE.match(line)
            # A program that crashes or starts again here has not finished well.
            is_crash = kept[-1] == index - 1 and is_error_message(line)
            if is_figure or is_crash or line == FIRST_LINE or _EXACT_HEADING.match(line):
                kept.append(index)
        self.lines = [lines[index] for index in kept]
        self._line_numbers = [self._line_numbers[index] for index in kept]
        self.lines[-1] = _PROMPT_AT_END.sub(r"\1", self.lines[-1])
        return True

    def line_at(self, index: int) -> str | None:
        """Return `lines[index]`, or None past the end."""
        return self.lines[index] if index < len(self.lines) else None

    def number_of(self, index: int) -> int:
        """Return the file's line number for `lines[index]`, or the next one past the end."""
        if index < len(self.lines):
            return self._line_numbers[index]
        return max(self._line_numbers, default=0) + 1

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
        headings = Counter(filter(_EXACT_HEADING.match, self.lines))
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
