"""The tests that a seed gives, and the verdict on a program that takes them."""

import shlex
from collections.abc import Callable, Iterator, Sequence

from jackblack_db.classroom.marking.marks import USUAL_POINTS
from jackblack_db.classroom.programs.attempts import (
    DECK,
    PLAYERS,
    START_UPS,
    Attempt,
    ProgramTest,
    card_lines,
    player_lines,
)
from jackblack_db.classroom.programs.games import GameMaker, MadeGame
from jackblack_db.classroom.programs.shrinking import shrink
from jackblack_db.classroom.verdicts import Checker, Rubric, Verdict, no_difference
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import printable
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.programs import Limits, Ran, run_program
from jackblack_db.execution.sandbox import Sandbox
from jackblack_db.games.jackblack.rules import Rules

USUAL_TIME_LIMIT = 5.0
_MOST_RUNS_TO_SHRINK = 150
# A run that reaches a limit is slow, so only this many are allowed, in testing and in shrinking.
_MOST_STOPS, _MOST_STOPS_TO_SHRINK = 4, 2

Run = Callable[[ProgramTest], Ran]


class ProgramVerdict(Verdict):
    """A program's verdict on the smallest game found that it fails, and its marks over all games.

    `deck` and `players` are that game's card and player lines, `arguments` is what the program was
    given, and `errors` ends what it wrote to standard error. Of all the `tests`, it `passed` some
    and `failed` some; after it loops, others are not run. `command` repeats the check.
    """

    deck: list[str] | None
    players: list[str] | None
    arguments: list[str] | None
    errors: list[str] | None
    tests: int
    passed: int
    failed: int
    seed: int
    command: str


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
        self.tests += [
            self._test(by_files_given[DECK in given, PLAYERS in given])._replace(arguments=given)
            for given in START_UPS
        ]
        self.tests += map(self._test, maker.varied_games())

    def _test(self, game: MadeGame) -> ProgramTest:
        return ProgramTest(game, Checker(game.setup(self._rules), self._rubric))

    def run(self, sandbox: Sandbox, words: Sequence[str], test: ProgramTest) -> Ran:
        limits = Limits(self._time_limit, self._confinement.memory_limit, test.checker.byte_limit)
        return run_program(sandbox, [*words, *test.arguments], test.files(self.defaults), limits)

    def _attempt(self, test: ProgramTest, run: Run) -> Attempt:
        return Attempt(test, run(test), self._time_limit, self._confinement.memory_limit)

    def verdict(
        self, name: str, words: Sequence[str], run: Run, progress: Progress = ignore_progress
    ) -> ProgramVerdict:
        attempts = list(self._attempts(run, progress))
        failed = [attempt for attempt in attempts if not attempt.passes]
        difference, worst = no_difference(name), None
        if failed:
            # A fault in an ordinary game would show in the start-up tests too, so it comes first.
            worst = min(failed, key=lambda attempt: attempt.test.is_start_up)
            worst = worst if worst.test.is_start_up else self._shrunk(worst, run)
            # Many slips fit a few cards by chance, so a hint must also fit the longest game.
            longest = max(failed, key=lambda attempt: len(attempt.test.game.cards))
            difference = worst.difference(name, longest.slips())
        audits = [attempt.audit for attempt in attempts]
        # The tests that were not run must not lower the marks that there are to earn.
        audits[0] = audits[0]._replace(
            asked={p for t in self.tests for p in t.checker.auditor.asked}
        )
        # A program that never ends well, such as one that waits for a key, says nothing by that.
        if any(attempt.ends_well for attempt in attempts):
            late = [found for attempt in attempts for found in attempt.crash_in_extra_credit()]
            audits[0] = audits[0]._replace(findings=[*audits[0].findings, *late])
        return {
            **difference,
            **self._rubric.marks(audits),
            "deck": card_lines(worst.test.game) if worst else None,
            "players": player_lines(worst.test.game) if worst else None,
            "arguments": list(worst.test.arguments) if worst else None,
            "errors": worst.error_lines if worst else None,
            "tests": len(self.tests),
            "passed": len(attempts) - len(failed),
            "failed": len(failed),
            "seed": self._seed,
            "command": printable(shlex.join(self._repeat_arguments(words))),
        }

    def _attempts(self, run: Run, progress: Progress) -> Iterator[Attempt]:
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

    def _shrunk(self, failed: Attempt, run: Run) -> Attempt:
        if self._deck_source is not None:
            return failed
        smallest, stops, runs = failed, 0, 0

        def fails_alike(game: MadeGame) -> bool:
            nonlocal smallest, stops, runs
            test = self._test(game)
            attempt = self._attempt(test, run)
            runs, stops = runs + 1, stops + (attempt.ran.limit is not None)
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
            [test] = self.tests
            yield from ("--deck", self._deck_source)
            yield from (
                w for p in player_lines(test.game) for w in ("--player", p.replace(" ", "="))
            )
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
    # This leaves out what a game lacks, such as a winning word, and keeps what happens in it.
    events = {name for name in earlier.checker.auditor.situations if not name.startswith("no")}
    return events <= test.checker.auditor.situations
