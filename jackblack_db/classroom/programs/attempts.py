"""One run of a program on one game: the files and arguments that it gets, and how it did."""

import re
import signal
from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Literal, NamedTuple

from jackblack_db.classroom.expected import EXTRAS
from jackblack_db.classroom.marking.findings import SITUATIONS, Audit, Finding
from jackblack_db.classroom.programs.games import MadeGame
from jackblack_db.classroom.slips import Slip
from jackblack_db.classroom.submission import Trouble
from jackblack_db.classroom.verdicts import Checker, Difference
from jackblack_db.core.cards import Deck
from jackblack_db.core.textfile import decoded_anyhow
from jackblack_db.execution.programs import Ran
from jackblack_db.games.jackblack.files import deck_lines, default_name, start_up_messages
from jackblack_db.games.jackblack.strategies import strategy_text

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
    """A game, the `arguments` that should lead a program to it, and what judges the output."""

    game: MadeGame
    checker: Checker
    arguments: tuple[str, ...] = (DECK, PLAYERS)

    @property
    def is_start_up(self) -> bool:
        return self.arguments != (DECK, PLAYERS)

    @property
    def messages(self) -> list[str]:
        """The start-up messages that the program should print."""
        given = zip_longest(("deck", "players"), self.arguments)
        return [
            message
            for what, name in given
            if name not in (DECK, PLAYERS)
            for message in start_up_messages(what, name)
        ]

    def files(self, defaults: MadeGame) -> dict[str, str | None]:
        return {
            MISSING_DECK: None,
            MISSING_PLAYERS: None,
            DECK: _file_text(card_lines(self.game)),
            PLAYERS: _file_text(player_lines(self.game)),
            DEFAULT_DECK: _file_text(card_lines(defaults)),
            DEFAULT_PLAYERS: _file_text(player_lines(defaults)),
        }


def card_lines(game: MadeGame) -> list[str]:
    return [line.rstrip("\n") for line in deck_lines(Deck(list(game.cards)))][1:]


def player_lines(game: MadeGame) -> list[str]:
    return [f"{player.name} {strategy_text(player)}" for player in game.players]


def _file_text(lines: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in (len(lines), *lines))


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
        first = min(self.audit.findings, key=lambda finding: finding.line_index, default=None)
        is_left_out = (
            first is not None and first.got is None and first.line_index >= len(self._report.lines)
        )
        fault = (first.suspects[0], first.is_format) if first and not is_left_out else None
        return fault or (self.ran.limit, self.ran.code, *self.error_lines[-1:])

    @cached_property
    def audit(self) -> Audit:
        audit = self.test.checker.audit(self._report)
        if self._ending:
            reason = " ".join([self._ending[1], *self.error_lines[-1:]])
            stop = audit.stop
            if self.ran.limit and not stop:
                stop = Finding(("last-round",), reason, len(self._report.lines))
            audit = audit._replace(stop=stop and stop._replace(reason=reason))
        findings = list(audit.findings)
        if self.test.is_start_up:
            # The same game is also played with both files given, so any other slip shows there.
            # A stop could come from any part that the game calls on.
            stop = audit.stop and audit.stop.or_else(
                *(part for name, part in SITUATIONS.items() if name in audit.situations)
            )
            findings = [
                found._replace(
                    suspects=("start-up",), reason=f"{self._how_run} {found.reason}"
                ).or_else(*found.suspects)
                for found in (*findings, stop)
                if found
            ]
            audit = audit._replace(stop=None, situations=set())
        # A crash may have taken the messages with it, and the crash is among the findings.
        if (wrong := self._wrong_message) and (self.ran.out or not self._ending):
            findings.insert(0, Finding(("start-up",), wrong.reason, -1, wrong.got, wrong.is_format))
        return audit._replace(findings=findings)

    @property
    def ends_well(self) -> bool:
        return self._ending is None

    def crash_in_extra_credit(self) -> list[Finding]:
        """Blame a crash after the required lines on the first extra credit that is missing."""
        if not self._ending or not self._report.is_finished:
            return []
        missing = [extra for extra in EXTRAS if extra not in self._report.extras]
        reason = " ".join([self._ending[1], *self.error_lines[-1:]])
        return [Finding((extra,), reason, len(self._report.lines)) for extra in missing[:1]]

    def slips(self) -> list[tuple[Slip, ...]]:
        return self.test.checker.slips_in_play(self._report)

    def difference(self, file: str, slips: Sequence[tuple[Slip, ...]]) -> Difference:
        difference = self.test.checker.difference(file, self._report, slips, self._ending)
        if wrong := self._wrong_message:
            reason = f"{wrong.reason} {self._ending[1] if self._ending else ''}".strip()
            difference |= {"matches": False, "cause": "start-up", "reason": reason}
            difference |= {"line": wrong.line, "expected": wrong.expected, "got": wrong.got}
            difference |= {"round": None, "player": None}
            difference |= {"hint": None, "slips": [], "hint_fails_at": None}
            return difference
        if self.test.is_start_up:
            difference |= {"cause": "start-up", "reason": f"{self._how_run} {difference['reason']}"}
        keys: tuple[Literal["line", "hint_fails_at"], ...] = "line", "hint_fails_at"
        for key in keys:
            if number := difference[key]:
                difference[key] = number + self._lines_skipped
        return difference

    @cached_property
    def error_lines(self) -> list[str]:
        """The end of what the program wrote to standard error."""
        lines = decoded_anyhow(self.ran.err)[0].strip().splitlines()
        return [line[:_LONGEST_LINE] for line in lines[-_LINES_OF_ERRORS:]]

    @property
    def _how_run(self) -> str:
        arguments = self.test.arguments
        missing = [name for name in arguments if name not in (DECK, PLAYERS)]
        if not arguments:
            return "It was run with no arguments."
        absent = f", and there is no {' or '.join(missing)}" if missing else ""
        return f"It was run on {' '.join(arguments)}{absent}."

    @cached_property
    def _ending(self) -> tuple[Trouble, str] | None:
        """What went wrong with the process itself, if anything, by name and in words."""
        code, limit = self.ran.code, self.ran.limit
        if limit == "time":
            seconds = f"{self._time_limit:g} s"
            return "looping", f"The program was stopped at the time limit, {seconds}: it may loop."
        if limit == "memory":
            megabytes = f"{self._memory_limit:,} MB"
            return "crashed", f"The program was stopped at the memory limit, {megabytes}."
        if limit == "output":
            return "looping", "The program was stopped at the output limit: it prints without end."
        if code < 0:
            how = signal.strsignal(-code) or f"signal {-code}"
            advice = "" if self.ran.out else " Flush its output after each line, to see where."
            return "crashed", f"The program crashed: {how}.{advice}"
        return ("crashed", f"The program crashed, with exit code {code}.") if code else None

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
                return _WrongMessage(number, ours, got, f"{self._how_run} {why}", is_reworded)
        return None
