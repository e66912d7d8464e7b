"""The tests that every program takes, and the verdict on one that has taken them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from jackblack_db.classroom.attempts import DECK, PLAYERS, START_UPS, Attempt, ProgramTest, file_of
from jackblack_db.classroom.made_games import GameMaker, MadeGame, shrink
from jackblack_db.classroom.marks import LACKS, Audit, Flaw, Rubric, charges
from jackblack_db.classroom.verdicts import (
    Checker,
    Difference,
    Ending,
    difference_at,
    no_difference,
)
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.runs import Setup
from jackblack_db.execution.programs import Limits, Ran, run_program
from jackblack_db.execution.sandbox import Sandbox
from jackblack_db.games.jackblack.files import read_deck
from jackblack_db.games.jackblack.rules import Rules

USUAL_TIME_LIMIT = 5.0
# The marks come from the games of this seed, so that the user's seed cannot change them.
_SEED_OF_THE_SET_GAMES = 7
_FRESH_GAMES = 6
_MOST_RUNS_TO_SHRINK = 150
# A run that reaches a limit is slow, so only this many are allowed, in testing and in shrinking.
_MOST_STOPS, _MOST_STOPS_TO_SHRINK = 4, 2

Runner = Callable[[ProgramTest], Ran]


class Exam:
    """The set games, and then a few simple `fresh` ones that the seed gives.

    Anybody can see the set games, so the fresh ones catch a program that has them by heart.
    """

    def __init__(
        self,
        rules: Rules,
        rubric: Rubric,
        seed: int,
        time_limit: float,
        memory_limit: int,
        setup: Setup | None = None,
    ) -> None:
        self._rules, self._rubric, self._seed = rules, rubric, seed
        self._limits, self._may_shrink = (time_limit, memory_limit), setup is None
        self.fresh: list[ProgramTest] = []
        if setup:
            game = MadeGame(tuple(setup.deck.cards), tuple(setup.players))
            checker = Checker(setup, rubric, may_garble=False)
            self.tests = [ProgramTest(game, checker, deck_file=_bytes_of(setup, game))]
            return
        maker = GameMaker(rules, _SEED_OF_THE_SET_GAMES)
        by_files_given = maker.start_up_games()
        self.tests = list(map(self._test, (*maker.simple_games(), *by_files_given.values())))
        for given in START_UPS:
            test = self._test(by_files_given[DECK in given, PLAYERS in given])
            self.tests.append(test._replace(arguments=given, defaults=by_files_given[False, False]))
        self.tests += map(self._test, (*maker.varied_games(), maker.wide_symbols()))
        self.fresh += map(self._test, islice(GameMaker(rules, seed).simple_games(), _FRESH_GAMES))
        self.tests += self.fresh

    def _test(self, game: MadeGame) -> ProgramTest:
        return ProgramTest(game, Checker(game.setup(self._rules), self._rubric, may_garble=False))

    def run(self, sandbox: Sandbox, words: Sequence[str], test: ProgramTest) -> Ran:
        limits = Limits(*self._limits, test.checker.byte_limit)
        return run_program(sandbox, [*words, *test.arguments], test.files(), limits)

    def _attempt(self, test: ProgramTest, run: Runner) -> Attempt:
        return Attempt(test, run(test), *self._limits)

    def outcome(self, run: Runner, progress: Progress = ignore_progress) -> dict[str, Any]:
        """Return the fields of a `ProgramVerdict`, but for whose it is and its `command`."""
        attempts = list(self.attempts(run, progress))
        audits = self.audits(attempts)
        failed = [attempt for attempt in attempts if not attempt.passes]
        fields = self._fields(audits, no_difference())
        if failed:
            # A fault in an ordinary game would show in the special ones too, so it comes first.
            # A crash after a right report costs nothing, and so comes last.
            worst = min(failed, key=lambda one: (not one.has_wrong_output, bool(one.test.aim)))
            worst = self._shrunk(worst, run)
            # Many slips fit a few cards by chance, so a hint must also fit the longest game.
            longest = max(failed, key=lambda attempt: len(attempt.test.game.cards))
            fields |= worst.difference(charges(audits), longest.slips())
            fields["deck"], fields["players"] = (
                worst.test.game.card_lines,
                worst.test.game.player_lines,
            )
            fields["arguments"], fields["errors"] = list(worst.test.arguments), worst.error_lines
        return fields | {"passed": len(attempts) - len(failed), "failed": len(failed)}

    def zero(self, ending: Ending, errors: Sequence[str]) -> dict[str, Any]:
        """Like `outcome`, for a program that could not be run."""
        audits = [self._blank([Flaw(("start-up",), ending.reason, 0)])]
        difference = difference_at(1, None, None) | {"line": None, "cause": None}
        fields = self._fields(audits, difference) | ending._asdict()
        return fields | {"errors": list(errors)}

    def _fields(self, audits: Sequence[Audit], difference: Difference) -> dict[str, Any]:
        game = dict.fromkeys(("deck", "players", "arguments", "errors"))
        seed = self._seed if self.fresh else None
        counts = {"tests": len(self.tests), "passed": 0, "failed": 0, "seed": seed}
        return {**self._rubric.marks(audits), **difference, **game, **counts}

    def _blank(self, flaws: Sequence[Flaw]) -> Audit:
        """The tests that were not run must not lower the marks that there are to earn."""
        asked = {part for test in self.tests for part in test.checker.auditor.asked}
        return Audit(flaws, asked, shown=set(), situations=set())

    def audits(self, attempts: Sequence[Attempt]) -> list[Audit]:
        """Return the audits that give the marks."""
        fresh = [one for one in attempts if any(one.test is test for test in self.fresh)]
        counted = attempts[: len(attempts) - len(fresh)]
        passes_most = 2 * sum(attempt.passes for attempt in counted) > len(counted)
        if fresh and passes_most and not any(attempt.passes for attempt in fresh):
            counted = fresh
        crashes = []
        # A program that never ends well, such as one that waits for a key, says nothing by that.
        if any(attempt.ends_well for attempt in counted):
            crashes = [flaw for attempt in counted for flaw in attempt.crash_in_extra_credit()]
        return [*(attempt.audit for attempt in counted), self._blank(crashes)]

    def attempts(self, run: Runner, progress: Progress = ignore_progress) -> Iterator[Attempt]:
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
        if not self._may_shrink or failed.test.is_start_up:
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


def _bytes_of(setup: Setup, game: MadeGame) -> bytes:
    """Return the file that the deck was read from, if it still holds those cards."""
    file = Path(setup.deck.source)
    is_as_read = file.is_file() and read_deck(file).fingerprint == setup.deck.fingerprint
    return file.read_bytes() if is_as_read else file_of(game.card_lines)


def _is_like(test: ProgramTest, earlier: ProgramTest) -> bool:
    """Whether a program that loops in the earlier test is likely to in this one."""
    if earlier.is_start_up:
        return test.is_start_up
    return earlier.checker.auditor.situations - LACKS <= test.checker.auditor.situations
