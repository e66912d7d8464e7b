"""Marking a class's transcripts."""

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

_STUDENT = ROOT / "tests/classroom/student.py"
_MISTAKES = (
    *("", "uniform drop", "stand", "top", "y", "fixed", "all-win", "tally-ties", "top y stand"),
    *("y fixed", "no-wrap", "always-low", "sum", "31-busts", "no-deal", "greedy", "ties-lose"),
    *("refill-backwards", "deal-is-hit", "sorted-words"),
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
