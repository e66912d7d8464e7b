"""What marks one student's work: a saved output, or a program that is built and run."""

import shlex
import sys
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from jackblack_db.classroom.exam import USUAL_TIME_LIMIT, Exam
from jackblack_db.classroom.marks import USUAL_POINTS, Rubric
from jackblack_db.classroom.verdicts import Checker, Ending
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import claim_input
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.text import printable
from jackblack_db.execution import commands
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.projects import Recipe, is_program_file, is_source
from jackblack_db.execution.rosters import Work
from jackblack_db.execution.submissions import UnusableWorkError, files_in
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.studies.markings.keeping import whose
from jackblack_db.studies.markings.storage import Terms

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class TranscriptMarker:
    """Marks what a program printed for the one game of the `setup`."""

    rules: Rules
    rubric: Rubric
    setup: Setup | None

    def __getstate__(self) -> Record:
        """A worker that is no fork works out the rest again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def checker(self) -> Checker:
        assert self.setup
        return Checker(self.setup, self.rubric)

    @property
    def terms(self) -> Terms:
        settings = {
            "exact": self.rubric.exact,
            "require_extra_credit": self.rubric.require_extra_credit,
        }
        players = {"players": self._players} if self.setup else {}
        deck, points = self.setup.deck if self.setup else None, dict(self.rubric.points)
        return Terms("jackblack", None, 1, self.rules.stored(), points, players | settings, deck)

    @property
    def _players(self) -> list[str]:
        players = self.setup.players if self.setup else ()
        return [f"{player.name}={strategy_text(player)}" for player in players]

    def with_seed(self, seed: int | None) -> Self:
        return self

    def arguments(self) -> list[str]:
        words = ["--deck", self.setup.deck.source] if self.setup else []
        words += [word for player in self._players for word in ("--player", player)]
        for rule in Rules.declared():
            value = getattr(self.rules, rule.name)
            if not rule.is_shorthand and value != getattr(Rules(), rule.name):
                words += [rule.option, str(value)]
        words += ["--exact"] * self.rubric.exact
        words += ["--require-extra-credit"] * self.rubric.require_extra_credit
        for part, points in self.rubric.points.items():
            if points != USUAL_POINTS[part]:
                words += ["--points", f"{part}={points:g}"]
        return words

    def verdict(self, work: Work, progress: Progress = ignore_progress) -> Record:
        if work.file == STANDARD_INPUT:
            # In a notebook, standard input has no binary buffer.
            return self.verdict_on(getattr(sys.stdin, "buffer", sys.stdin).read(self._most_read))
        try:
            return whose(work) | self.checker.verdict(self._transcript_in(work))
        except UnusableWorkError as error:
            zero = self.checker.verdict(b"", Ending(error.trouble, str(error)))
            return whose(work) | zero | dict.fromkeys(("line", "cause", "expected"))

    def is_a_program(self, work: Work) -> bool:
        """Whether it has source files, and no saved output."""
        files = [] if work.problem else files_in(work.path)
        if not any(map(is_source, files)):
            return False
        texts = (file for file in files if not is_program_file(file))
        return not any(self.checker.read(self._start_of(file)).has_report for file in texts)

    def verdict_on(self, text: str | bytes) -> Record:
        data = text.encode(errors="replace") if isinstance(text, str) else text
        return _nobodys(STANDARD_INPUT) | self.checker.verdict(data)

    @property
    def _most_read(self) -> int:
        return self.checker.byte_limit + 1

    def _transcript_in(self, work: Work) -> bytes:
        if work.problem:
            raise UnusableWorkError(work.problem)
        files = files_in(work.path) if work.path.is_dir() else [work.path]
        if len(files) > 1:
            texts = (file for file in files if not is_program_file(file))
            files = [file for file in texts if self.checker.read(self._start_of(file)).has_report]
        if len(files) != 1:
            raise UnusableWorkError(f"No work was found: {len(files)} of its files hold a report.")
        return self._start_of(files[0])

    def _start_of(self, path: Path) -> bytes:
        claim_input(path)
        try:
            with path.open("rb") as file:
                return file.read(self._most_read)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error


@dataclass(frozen=True)
class ProgramMarker(TranscriptMarker):
    """Runs a program on many games, or on that of the `setup`.

    The students in `with_own_folders` named one file, and what lies beside it is theirs too.
    """

    recipe: Recipe
    seed: int
    time_limit: float
    confinement: Confinement
    with_own_folders: frozenset[str] = frozenset()

    @cached_property
    def exam(self) -> Exam:
        limits = self.time_limit, self.confinement.memory_limit
        return Exam(self.rules, self.rubric, self.seed, *limits, self.setup)

    @property
    def terms(self) -> Terms:
        terms, (build, run) = super().terms, self.recipe
        settings = {"build": build, "run": shlex.join(run) if run else "as recognised"}
        settings |= {"time_limit": f"{self.time_limit:g} s"}
        settings |= {"memory_limit": f"{self.confinement.memory_limit} MB"}
        seed, tests = None if self.setup else self.seed, len(self.exam.tests)
        return terms._replace(seed=seed, trials=tests, settings=settings | terms.settings)

    def with_seed(self, seed: int | None) -> Self:
        return self if seed in (None, self.seed) else replace(self, seed=seed or 0)

    def arguments(self, recipe: Recipe | None = None) -> list[str]:
        build, run = recipe or self.recipe
        words = ["--build", build] if build else []
        words += ["--run", shlex.join(run)] if run else ["--auto"] * (not build)
        words += [] if self.setup else ["--seed", str(self.seed)]
        if self.time_limit != USUAL_TIME_LIMIT:
            words += ["--time-limit", f"{self.time_limit:g}"]
        return [*words, *self.confinement.arguments(), *super().arguments()]

    def verdict(self, work: Work | None, progress: Progress = ignore_progress) -> Record:
        """With no `work`, mark the program in the working folder."""
        recipe = self.recipe
        try:
            if work is None:
                program = commands.own_program(recipe)
            else:
                has_own = work.student in self.with_own_folders
                program = commands.students_program(recipe, work, has_own_folder=has_own)
            with commands.built(program, self.confinement) as (sandbox, words):
                outcome = self.exam.outcome(partial(self.exam.run, sandbox, words), progress)
        except UnusableWorkError as error:
            outcome = self.exam.zero(Ending(error.trouble, str(error)), error.output)
        words = ["jackblack-db", "check", *self.arguments()]
        if work and commands.has_placeholder(recipe):
            words[2:] = self.arguments(commands.with_work(recipe, Path(work.file)))
            # Work that was unpacked has no path that lasts, so the student names their own.
            if work.is_exported or not Path(work.file).exists():
                words[2:] = ["YOUR_WORK", *self.arguments()]
        named = whose(work) if work else _nobodys(shlex.join(recipe.run or ()) or "The program")
        return named | outcome | {"command": printable(shlex.join(words))}


def _nobodys(file: str) -> dict[str, Any]:
    return {"student": None, "student_id": None, "file": printable(file), "source_hash": None}
