"""Marking a class's transcripts, and a student's program."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import (
    PROGRAM,
    ROOT,
    Cost,
    Result,
    measure,
    output_of,
    side_by_side,
    write_deck,
)
from jackblack_db.classroom.exam import Exam
from jackblack_db.classroom.marks import USUAL_POINTS, Rubric
from jackblack_db.games.jackblack.rules import Rules
from tests.classroom.mutants import SOLUTION, first_failed_test, mutants

_STUDENT = ROOT / "tests/classroom/student.py"
_MISTAKES = (
    *("", "uniform drop", "stand", "top", "y", "fixed", "all-win", "tally-ties", "top y stand"),
    *("y fixed", "no-wrap", "always-low", "sum", "31-busts", "no-deal", "greedy", "ties-lose"),
    *("refill-backwards", "deal-is-hit", "word-missing"),
)
_ENCODINGS = ("utf-8", "utf-16")


def _check(path: str) -> Cost:
    # Exit code 1 says only that a transcript differs.
    command = '"$0" check "$1" --deck deck --players players; test $? -le 1'
    return measure("sh", "-c", command, PROGRAM, path)


def marking(repeats: int) -> Iterator[Result]:
    """The one transcript is correct, and so the cheapest; the class makes every kind of mistake."""
    write_deck("deck", 800)
    Path("players").write_text("4\nAnn 25\nBob 21\nCy 18\nDi 24\n", "utf-8")
    Path("class").mkdir()
    for number, mistakes in enumerate(_MISTAKES):
        text = output_of(sys.executable, _STUDENT, "deck", "players", *mistakes.split())
        for encoding in _ENCODINGS:
            Path(f"class/{number}-{encoding}.txt").write_text(text, encoding)
    cost = side_by_side(
        {"one": lambda: _check("class/0-utf-8.txt"), "class": lambda: _check("class")}, 3 * repeats
    )
    work = f"`check` on {len(_MISTAKES) * len(_ENCODINGS)} transcripts of an 800-card deck"
    yield Result(work, cost["class"].seconds / cost["one"].seconds, "× one", 3)


def programs(repeats: int) -> Iterator[Result]:
    """`check --run` on a right solution, and the share of that solution's mutants that it fails."""
    shutil.copy(SOLUTION, "game.py")
    exam = Exam(Rules(), Rubric(False, True, USUAL_POINTS), seed=1, time_limit=1, memory_limit=100)
    write_deck("deck", 60)
    Path("players").write_text("2\nAnn 25\nBob 21\n", "utf-8")
    command = (sys.executable, "game.py")
    bare = f'for n in $(seq {len(exam.tests)}); do "$@" deck players; done'
    cost = side_by_side(
        {
            "bare": lambda: measure("sh", "-c", bare, "sh", *command),
            "check": lambda: measure(PROGRAM, "check", "--seed=1", "--run", shlex.join(command)),
        },
        repeats,
    )
    work = f"`check --run`, {len(exam.tests)} games"
    yield Result(work, cost["check"].seconds, "s", 15)
    yield Result(work, cost["check"].seconds / cost["bare"].seconds, "× as many bare runs")
    every = mutants()
    caught = sum(first_failed_test(exam, mutant) is not None for mutant in every)
    yield Result(f"`check --run` on {len(every)} mutants", 100 * caught / len(every), "% caught")


def classes(repeats: int) -> Iterator[Result]:
    """Every third student has a slip. A short program leaves the marking's own cost in view."""
    output_of("g++", "-O1", SOLUTION.with_suffix(".cpp"), "-o", "right")
    slip = SOLUTION.with_suffix(".cpp").read_text("utf-8").replace('"aeiou"', '"aeiouy"')
    Path("wrong.cpp").write_text(slip, "utf-8")
    output_of("g++", "-O1", "wrong.cpp", "-o", "wrong")
    for size in (30, 300):
        for number in range(size):
            folder = Path(f"class{size}", f"Student {number}_{number}_assignsubmission_file")
            folder.mkdir(parents=True)
            shutil.copy("right" if number % 3 else "wrong", folder / "JackBlack")

    def mark(size: int, *options: str) -> Cost:
        command = '"$0" check --run ./JackBlack --feedback pages "$@"; test $? -le 1'
        return measure("sh", "-c", command, PROGRAM, f"class{size}", *options)

    jobs = {"30": lambda: mark(30), "300": lambda: mark(300), "one": lambda: mark(30, "--jobs=1")}
    cost = side_by_side(jobs, repeats)
    work = "`check --run` on 300 compiled programs, with feedback"
    yield Result(work, cost["300"].seconds / cost["30"].seconds, "× 30 of them", 11)
    yield Result("The same on 30", cost["30"].seconds, "s")
    yield Result("The same on 30", cost["30"].seconds / cost["one"].seconds, "× on one core")
