"""The tests that a seed gives, and the verdict on a program that takes them."""

import re
import shlex
import signal
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from jackblack_db.classroom.expected import EXTRAS
from jackblack_db.classroom.made_games import GameMaker, MadeGame, shrink
from jackblack_db.classroom.marks import (
    LACKS,
    SITUATIONS,
    USUAL_POINTS,
    Audit,
    Flaw,
    Marks,
    Part,
    Rubric,
)
from jackblack_db.classroom.slips import Slip
from jackblack_db.classroom.verdicts import (
    Checker,
    Difference,
    Ending,
    ProgramVerdict,
    no_difference,
)
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import printable
from jackblack_db.core.textfile import decoded_anyhow
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.programs import Limits, Ran, run_program
from jackblack_db.execution.sandbox import Sandbox
from jackblack_db.games.jackblack.files import default_name, start_up_messages
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.games.jackblack.strategies import strategy_text

DECK, PLAYERS = "testDeck.data", "testPlayers.data"
MISSING_DECK, MISSING_PLAYERS = "invalidDeck.data", "invalidPlayers.data"
DEFAULT_DECK, DEFAULT_PLAYERS = default_name("deck"), default_name("players")
_START_UPS = (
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

USUAL_TIME_LIMIT = 5.0
_MOST_RUNS_TO_SHRINK = 150
# A run that reaches a limit is slow, so only this many are allowed, in testing and in shrinking.
_MOST_STOPS, _MOST_STOPS_TO_SHRINK = 4, 2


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
        messages: list[str] = []
        for what, name in zip_longest(("deck", "players"), self.arguments):
            if name not in (DECK, PLAYERS):
                messages += start_up_messages(what, name)
        return messages

    def files(self, defaults: MadeGame) -> dict[str, str | None]:
        return {
            MISSING_DECK: None,
            MISSING_PLAYERS: None,
            DECK: _file_text(self.game.card_lines),
            PLAYERS: _file_text(self.game.player_lines),
            DEFAULT_DECK: _file_text(defaults.card_lines),
            DEFAULT_PLAYERS: _file_text(defaults.player_lines),
        }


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
        first = min(self.audit.flaws, key=lambda flaw: flaw.line_index, default=None)
        # A line that is only left out says less than the way in which the program ended.
        if first and (first.got is not None or first.line_index < len(self._report.lines)):
            return first.part, first.is_format
        return self.ran.limit, self.ran.code, *self.error_lines[-1:]

    @cached_property
    def audit(self) -> Audit:
        audit = self.test.checker.audit(self._report)
        if self._ending and audit.stop:
            audit = audit._replace(stop=audit.stop._replace(reason=self._why_it_ended))
        elif self.ran.limit:
            audit = audit._replace(stop=self._flaw_at_the_end("last-round"))
        if self.test.is_start_up:
            audit = self._blamed_on_start_up(audit)
        # A crash may have taken the messages with it, and the crash is among the flaws.
        if (wrong := self._wrong_message) and (self.ran.out or not self._ending):
            flaw = Flaw(("start-up",), wrong.reason, -1, wrong.got, wrong.is_format)
            audit = audit._replace(flaws=[flaw, *audit.flaws])
        return audit

    def _blamed_on_start_up(self, audit: Audit) -> Audit:
        """The same game is also played with both files given, so any other slip shows there."""
        found = list(audit.flaws)
        if audit.stop:
            # A stop could come from any part that the game calls on.
            parts = (part for name, part in SITUATIONS.items() if name in audit.situations)
            found.append(audit.stop.or_else(*parts))
        flaws = []
        for flaw in found:
            blamed = flaw._replace(suspects=("start-up",), reason=f"{self._how_run} {flaw.reason}")
            flaws.append(blamed.or_else(*flaw.suspects))
        return audit._replace(flaws=flaws, stop=None, situations=set())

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

    def difference(self, slips: Sequence[tuple[Slip, ...]]) -> Difference:
        difference = self.test.checker.difference(self._report, slips, self._ending)
        if wrong := self._wrong_message:
            return {
                **no_difference(),
                "matches": False,
                "line": wrong.line,
                "cause": "start-up",
                "expected": wrong.expected,
                "got": wrong.got,
                "reason": f"{wrong.reason} {self._ending.reason}" if self._ending else wrong.reason,
                "trouble": difference["trouble"],
            }
        if self.test.is_start_up:
            difference["cause"] = "start-up"
            difference["reason"] = f"{self._how_run} {difference['reason']}"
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

    @property
    def _how_run(self) -> str:
        arguments = self.test.arguments
        missing = [name for name in arguments if name not in (DECK, PLAYERS)]
        if not arguments:
            return "It was run with no arguments."
        absent = f", and there is no {' or '.join(missing)}" if missing else ""
        return f"It was run on {' '.join(arguments)}{absent}."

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
                return _WrongMessage(number, ours, got, f"{self._how_run} {why}", is_reworded)
        return None


Runner = Callable[[ProgramTest], Ran]


class Exam:
    """The tests that one seed gives, which every program of a class takes alike."""

    def __init__(
        self,
        rules: Rules,
        rubric: Rubric,
        seed: int,
        time_limit: float,
        confinement: Confinement,
        setup: Setup | None = None,
    ) -> None:
        self._rules, self._rubric, self._seed, self._time_limit = rules, rubric, seed, time_limit
        self._confinement = confinement
        maker = GameMaker(rules, seed)
        by_files_given = maker.start_up_games()
        self.defaults = by_files_given[False, False]
        self._deck_source = setup.deck.source if setup else None
        if setup:
            game = MadeGame(tuple(setup.deck.cards), tuple(setup.players))
            self.tests = [ProgramTest(game, Checker(setup, rubric))]
            return
        self.tests = list(map(self._test, (*maker.simple_games(), *by_files_given.values())))
        for given in _START_UPS:
            test = self._test(by_files_given[DECK in given, PLAYERS in given])
            self.tests.append(test._replace(arguments=given))
        self.tests += map(self._test, maker.varied_games())

    def _test(self, game: MadeGame) -> ProgramTest:
        return ProgramTest(game, Checker(game.setup(self._rules), self._rubric))

    def run(self, sandbox: Sandbox, words: Sequence[str], test: ProgramTest) -> Ran:
        limits = Limits(self._time_limit, self._confinement.memory_limit, test.checker.byte_limit)
        return run_program(sandbox, [*words, *test.arguments], test.files(self.defaults), limits)

    def _attempt(self, test: ProgramTest, run: Runner) -> Attempt:
        return Attempt(test, run(test), self._time_limit, self._confinement.memory_limit)

    def verdict(
        self, name: str, words: Sequence[str], run: Runner, progress: Progress = ignore_progress
    ) -> ProgramVerdict:
        attempts = list(self._attempts(run, progress))
        failed = [attempt for attempt in attempts if not attempt.passes]
        difference, worst = no_difference(), None
        if failed:
            # A fault in an ordinary game would show in the start-up tests too, so it comes first.
            worst = min(failed, key=lambda attempt: attempt.test.is_start_up)
            worst = self._shrunk(worst, run)
            # Many slips fit a few cards by chance, so a hint must also fit the longest game.
            longest = max(failed, key=lambda attempt: len(attempt.test.game.cards))
            difference = worst.difference(longest.slips())
        return {
            "file": name,
            **difference,
            **self._marks(attempts),
            "deck": worst.test.game.card_lines if worst else None,
            "players": worst.test.game.player_lines if worst else None,
            "arguments": list(worst.test.arguments) if worst else None,
            "errors": worst.error_lines if worst else None,
            "tests": len(self.tests),
            "passed": len(attempts) - len(failed),
            "failed": len(failed),
            "seed": self._seed,
            "command": printable(shlex.join(self._repeat_arguments(words))),
        }

    def _marks(self, attempts: Sequence[Attempt]) -> Marks:
        first, *others = [attempt.audit for attempt in attempts]
        # The tests that were not run must not lower the marks that there are to earn.
        asked = {part for test in self.tests for part in test.checker.auditor.asked}
        first = first._replace(asked=asked)
        # A program that never ends well, such as one that waits for a key, says nothing by that.
        if any(attempt.ends_well for attempt in attempts):
            for attempt in attempts:
                first = first.with_flaws(attempt.crash_in_extra_credit())
        return self._rubric.marks([first, *others])

    def _attempts(self, run: Runner, progress: Progress) -> Iterator[Attempt]:
        """Run the tests. Once the program has looped twice, pass over games like those."""
        stopped: list[ProgramTest] = []
        for number, test in enumerate(self.tests):
            progress(number / len(self.tests))
            if len(stopped) >= _MOST_STOPS:
                return
            if sum(_is_like(test, earlier) for earlier in stopped) >= 2:
                continue
            attempt = self._attempt(test, run)
            if attempt.ran.limit:
                stopped.append(test)
            yield attempt

    def _shrunk(self, failed: Attempt, run: Runner) -> Attempt:
        if self._deck_source is not None or failed.test.is_start_up:
            return failed
        smallest, stops, runs = failed, 0, 0

        def fails_alike(game: MadeGame) -> bool:
            nonlocal smallest, stops, runs
            attempt = self._attempt(self._test(game), run)
            runs += 1
            stops += attempt.ran.limit is not None
            if attempt.passes or attempt.kind_of_failure != failed.kind_of_failure:
                return False
            smallest = attempt
            return True

        def is_spent() -> bool:
            return runs >= _MOST_RUNS_TO_SHRINK or stops >= _MOST_STOPS_TO_SHRINK

        shrink(failed.test.game, self._rules, fails_alike, is_spent)
        return smallest

    def _repeat_arguments(self, words: Sequence[str]) -> Iterator[str]:
        rubric, usual = self._rubric, Rules()
        yield from ("jackblack-db", "check", "--run", shlex.join(words))
        if self._deck_source is not None:
            yield from ("--deck", self._deck_source)
            for player in self.tests[0].game.players:
                yield from ("--player", f"{player.name}={strategy_text(player)}")
        else:
            yield from ("--seed", str(self._seed))
        for rule in Rules.declared():
            value = getattr(self._rules, rule.name)
            if not rule.is_shorthand and value != getattr(usual, rule.name):
                yield from (rule.option, str(value))
        if self._time_limit != USUAL_TIME_LIMIT:
            yield from ("--time-limit", f"{self._time_limit:g}")
        yield from self._confinement.arguments()
        if rubric.exact:
            yield "--exact"
        if rubric.require_extra_credit:
            yield "--require-extra-credit"
        for part, points in rubric.points.items():
            if points != USUAL_POINTS[part]:
                yield from ("--points", f"{part}={points:g}")


def _is_like(test: ProgramTest, earlier: ProgramTest) -> bool:
    """Whether a program that loops in the earlier test is likely to in this one."""
    if earlier.is_start_up:
        return test.is_start_up
    return earlier.checker.auditor.situations - LACKS <= test.checker.auditor.situations
