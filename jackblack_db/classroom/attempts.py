"""One test of a program: the files that it is given, and how it did."""

import re
import signal
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from jackblack_db.classroom.expected import EXTRAS
from jackblack_db.classroom.made_games import MadeGame
from jackblack_db.classroom.marks import SITUATIONS, Audit, Flaw, Part
from jackblack_db.classroom.slips import Slip
from jackblack_db.classroom.verdicts import (
    CAUSE_OF_PART,
    Checker,
    Difference,
    Ending,
    difference_at,
)
from jackblack_db.core.textfile import decoded_anyhow
from jackblack_db.execution.programs import Ran
from jackblack_db.games.jackblack.files import default_name, start_up_messages

DECK, PLAYERS = "testDeck.data", "testPlayers.data"
MISSING_DECK, MISSING_PLAYERS = "invalidDeck.data", "invalidPlayers.data"
DEFAULT_DECK, DEFAULT_PLAYERS = default_name("deck"), default_name("players")
START_UPS = (
    (),
    (DECK,),
    (MISSING_DECK,),
    (MISSING_DECK, PLAYERS),
    (DECK, MISSING_PLAYERS),
    (MISSING_DECK, MISSING_PLAYERS),
)

_ABOUT_FILES = re.compile(r"(?i)\bexists?\b|\bprovided\b|\bdefault|\bnot found\b|\bmissing\b")
_START_UP_MESSAGE = re.compile(r"(?i)file does not exist|\bno \w+ file provided")
_LINES_OF_ERRORS = 8
_LONGEST_LINE = 300


class ProgramTest(NamedTuple):
    """A game, the `arguments` that should lead a program to it, and what judges the output.

    A program that ignores its arguments must lose only the start-up, so the default files hold the
    same game, unless there are other `defaults`. `deck_file` is a user's own deck, byte for byte.
    """

    game: MadeGame
    checker: Checker
    arguments: tuple[str, ...] = (DECK, PLAYERS)
    defaults: MadeGame | None = None
    deck_file: bytes | None = None

    @property
    def is_start_up(self) -> bool:
        return self.arguments != (DECK, PLAYERS)

    @property
    def messages(self) -> list[str]:
        """The start-up messages that the program should print."""
        messages: list[str] = []
        for what, name in zip_longest(("deck", "players"), self.arguments):
            if name not in (DECK, PLAYERS):
                messages += start_up_messages(what, name)
        return messages

    @property
    def aim(self) -> tuple[Part, str] | None:
        """The one part that it is there to test, if other tests cover the rest, and what is new."""
        missing = [name for name in self.arguments if name not in (DECK, PLAYERS)]
        if self.is_start_up:
            absent = f", and there is no {' or '.join(missing)}" if missing else ""
            given = f"on {' '.join(self.arguments)}" if self.arguments else "with no arguments"
            return "start-up", f"It was run {given}{absent}."
        if self.deck_file is None and not all(card.face.isascii() for card in self.game.cards):
            return "symbols", "This deck has symbols outside ASCII, as the handout's does."
        return None

    def files(self) -> dict[str, bytes | None]:
        deck, defaults = self.deck_file or file_of(self.game.card_lines), self.defaults
        return {
            MISSING_DECK: None,
            MISSING_PLAYERS: None,
            DECK: deck,
            PLAYERS: file_of(self.game.player_lines),
            DEFAULT_DECK: file_of(defaults.card_lines) if defaults else deck,
            DEFAULT_PLAYERS: file_of((defaults or self.game).player_lines),
        }


def file_of(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in (len(lines), *lines)).encode()


class _WrongMessage(NamedTuple):
    line: int
    expected: str | None
    got: str | None
    reason: str
    is_format: bool


class Attempt:
    """How a program did in one test."""

    def __init__(self, test: ProgramTest, ran: Ran, time_limit: float, memory_limit: int) -> None:
        self.test, self.ran = test, ran
        self._time_limit, self._memory_limit = time_limit, memory_limit
        self._everything = test.checker.read(ran.out)
        # With --exact, the messages must be there too, and the report starts after them.
        messages = "".join(f"{message}\n" for message in test.messages).encode()
        self._lines_skipped = len(test.messages) if ran.out.startswith(messages) else 0
        self._report = self._everything
        if self._lines_skipped:
            self._report = test.checker.read(ran.out.removeprefix(messages))

    @cached_property
    def passes(self) -> bool:
        is_clean = not self._ending and not self._wrong_message
        return is_clean and self.test.checker.matches(self._report)

    @property
    def kind_of_failure(self) -> tuple[object, ...]:
        """What a smaller game must also show, to count as the same failure."""
        first = min(self.audit.flaws, key=lambda flaw: flaw.line_index, default=None)
        # A line that is only left out says less than the way in which the program ended.
        if first and (first.got is not None or first.line_index < len(self._report.lines)):
            return first.part, first.is_format
        return self.has_wrong_output, self.ran.limit, self.ran.code, *self.error_lines[-1:]

    @property
    def has_wrong_output(self) -> bool:
        return bool(self._audit_of_report.first or self._wrong_message)

    @cached_property
    def _audit_of_report(self) -> Audit:
        return self.test.checker.audit(self._report)

    @cached_property
    def audit(self) -> Audit:
        audit = self._audit_of_report
        if self._ending and audit.stop:
            audit = audit._replace(stop=audit.stop._replace(reason=self._why_it_ended))
        elif self.ran.limit:
            audit = audit._replace(stop=self._flaw_at_the_end("last-round"))
        if aim := self.test.aim:
            audit = _blamed_on(*aim, audit)
        # A crash may have taken the messages with it, and the crash is among the flaws.
        if (wrong := self._wrong_message) and (self.ran.out or not self._ending):
            flaw = Flaw(("start-up",), wrong.reason, -1, wrong.got, wrong.is_format)
            audit = audit._replace(flaws=[flaw, *audit.flaws])
        return audit

    @property
    def _why_it_ended(self) -> str:
        assert self._ending
        return " ".join([self._ending.reason, *self.error_lines[-1:]])

    def _flaw_at_the_end(self, part: Part) -> Flaw:
        return Flaw((part,), self._why_it_ended, len(self._report.lines))

    @property
    def ends_well(self) -> bool:
        return self._ending is None

    def crash_in_extra_credit(self) -> list[Flaw]:
        """Blame a crash after the required lines on the first extra credit that is missing."""
        if not self._ending or not self._report.is_finished:
            return []
        missing = [extra for extra in EXTRAS if extra not in self._report.extras]
        return [self._flaw_at_the_end(missing[0])] if missing else []

    def slips(self) -> list[tuple[Slip, ...]]:
        return self.test.checker.slips_in_play(self._report)

    def difference(self, charged: Collection[str], slips: Sequence[tuple[Slip, ...]]) -> Difference:
        audit, ending = self._audit_of_report, self._ending
        if wrong := self._wrong_message:
            return difference_at(wrong.line, None, wrong.got) | {
                "cause": "start-up",
                "expected": wrong.expected,
                "reason": f"{wrong.reason} {ending.reason}" if ending else wrong.reason,
                "trouble": ending.trouble if ending else None,
            }
        difference = self.test.checker.difference(self._report, audit, charged, slips, ending)
        if aim := self.test.aim:
            difference["cause"] = CAUSE_OF_PART[aim[0]]
            difference["reason"] = f"{aim[1]} {difference['reason']}"
        if difference["line"]:
            difference["line"] += self._lines_skipped
        if difference["hint_fails_at"]:
            difference["hint_fails_at"] += self._lines_skipped
        return difference

    @cached_property
    def error_lines(self) -> list[str]:
        """The end of what the program wrote to standard error."""
        lines = decoded_anyhow(self.ran.err)[0].strip().splitlines()
        return [line[:_LONGEST_LINE] for line in lines[-_LINES_OF_ERRORS:]]

    @cached_property
    def _ending(self) -> Ending | None:
        code, limit = self.ran.code, self.ran.limit
        stopped = f"The program was stopped at the {limit} limit"
        if limit == "time":
            return Ending("looping", f"{stopped}, {self._time_limit:g} s: it may loop.")
        if limit == "memory":
            return Ending("crashed", f"{stopped}, {self._memory_limit:,} MB.")
        if limit == "output":
            return Ending("looping", f"{stopped}: it prints without end.")
        if code < 0:
            how = signal.strsignal(-code) or f"signal {-code}"
            advice = "" if self.ran.out else " Flush its output after each line, to see where."
            return Ending("crashed", f"The program crashed: {how}.{advice}")
        return Ending("crashed", f"The program crashed, with exit code {code}.") if code else None

    @cached_property
    def _wrong_message(self) -> _WrongMessage | None:
        """Compare the start-up messages. Any other line before the report does not count."""
        expected = self.test.messages
        if not expected and not self._everything.has_report:
            return None
        before = self._everything.before_report
        if list(filter(_START_UP_MESSAGE.search, before)) == expected:
            return None
        printed = list(filter((_ABOUT_FILES if expected else _START_UP_MESSAGE).search, before))
        for number, (ours, theirs) in enumerate(zip_longest(expected, printed), 1):
            if ours != theirs:
                why = "It must print this start-up message before the report."
                if ours is None:
                    why = "A file that is given, and exists, gets no start-up message."
                elif ours in printed:
                    why = "The start-up messages come in this order, the deck's first."
                elif ours in self.error_lines:
                    why = "The start-up messages go to standard output, not standard error."
                is_reworded = len(printed) == len(expected)
                got = theirs and theirs[:_LONGEST_LINE]
                how_run = f"{self.test.aim[1]} " if self.test.is_start_up and self.test.aim else ""
                return _WrongMessage(number, ours, got, how_run + why, is_reworded)
        return None


def _blamed_on(part: Part, what_is_new: str, audit: Audit) -> Audit:
    """Any other slip shows in the other tests too, and is then paid for there."""
    found = list(audit.flaws)
    if audit.stop:
        # A stop could come from any part that the game calls on.
        parts = (other for name, other in SITUATIONS.items() if name in audit.situations)
        found.append(audit.stop.or_else(*parts))
    flaws = []
    for flaw in found:
        blamed = flaw._replace(suspects=(part,), reason=f"{what_is_new} {flaw.reason}")
        flaws.append(blamed.or_else(*flaw.suspects)._replace(is_repeat=True))
    return audit._replace(flaws=flaws, stop=None, situations=set(), is_played=None)
