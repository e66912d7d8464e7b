"""A mark depends on the program alone: not on the seed, the buffering or the teacher's locale."""

import random
import shutil
import subprocess
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.classroom.exam import Exam
from jackblack_db.classroom.marks import USUAL_POINTS, Rubric
from jackblack_db.execution.programs import Ran
from jackblack_db.games.jackblack.rules import Rules
from tests.classroom.exports import CPP, PYTHON, RIGHT
from tests.classroom.mutants import Mutant, mutants, runner
from tests.helpers import write

RUBRIC = Rubric(False, False, USUAL_POINTS)
SEEDS = range(8)
CPP_SLIPS = {
    "none": ("", "", {}),
    "late crash": ("    return 0;", "    abort();", {}),
    "crash as the deck ends": ("deck[drawn++ % size]", "deck.at(drawn++)", {"last-round": 0}),
    "a symbol as one byte": (
        "in >> card.kind >> card.face;",
        "in >> card.kind; char one; if (card.kind == 'S') in >> one, card.face = one;"
        " else in >> card.face;",
        {"symbols": 0},
    ),
    "stands on the max hit": ("<= players[n].maxHit", "< players[n].maxHit", {"hitting": 0}),
}


@pytest.fixture(scope="module")
def exams():
    return [Exam(Rules(), RUBRIC, seed, time_limit=1, memory_limit=100) for seed in SEEDS]


def marks_by_seed(exams, run):
    """A game is run only once, however many of the exams have it."""
    ran, marks = {}, []

    def run_once(test):
        if (key := repr(test.files() | {"arguments": test.arguments})) not in ran:
            ran[key] = run(test)
        return ran[key]

    for exam in exams:
        found = RUBRIC.marks(exam.audits(list(exam.attempts(run_once))))
        marks.append(tuple(mark["score"] for mark in found["marks"]))
    return marks


def lost(verdict):
    return {m["part"]: m["score"] for m in verdict["marks"][:-1] if m["score"] < m["max_score"]}


@pytest.mark.slow
def test_seeds_differ_only_in_their_fresh_games(exams):
    sets = {repr([test.files() for test in exam.tests[: -len(exam.fresh)]]) for exam in exams}
    assert len(sets) == 1
    assert len({exam.fresh[0].game.cards for exam in exams}) == len(exams)
    faces = {card.face for test in exams[0].tests for card in test.game.cards}
    assert {"–", "¦"} <= faces


@pytest.mark.slow
@pytest.mark.parametrize("share", range(4))
def test_no_mutants_mark_depends_on_the_seed(exams, share):
    for mutant in mutants()[share::4]:
        assert len(set(marks_by_seed(exams, runner(mutant.code)))) == 1, mutant.change


@pytest.mark.slow
def test_a_program_that_has_the_set_games_by_heart_earns_next_to_nothing(exams):
    right, known = runner(Mutant("", RIGHT).code), {}
    for test in exams[0].tests:
        known[repr(test.files()), test.arguments] = right(test)

    def recite(test):
        return known.get((repr(test.files()), test.arguments), Ran(b"", b"", 1))

    assert [sum(marks) for marks in marks_by_seed(exams[:3], recite)] == [100.5, 0, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "score"),
    [
        ({"self.left.pop()": "(self.left.pop(), made_up())[1]"}, 10),
        ({"self.left.pop()": "made_up()", "not deck.was_reset:": "not number:"}, 10),
        ({"[deck.draw()] for": "[] for", "not deck.was_reset:": "not number:"}, 80),
        ({"self.left = list(cards)": "self.left = random.sample(cards, len(cards))"}, 90),
        ({"<= max_hit": "< 0", "not deck.was_reset:": "not number:"}, 40),
        ({"TIED": "TIDE"}, 95),
        ({"{', '.join(words)}": "{', '.join(words) or chr(0) * 999}"}, 100),
    ],
)
def test_only_what_is_shown_earns_marks(exams, changes, score):
    source = (
        "import random\nmade_up = lambda: read_card(['N', str(random.randint(1, 15))])\n" + RIGHT
    )
    for old, new in changes.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    for seed, exam in enumerate(exams[:4]):
        random.seed(seed)
        assert sum(marks_by_seed([exam], runner(Mutant("", source).code))[0][:-1]) == score


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize("slip", CPP_SLIPS)
def test_a_cpp_mark_depends_on_neither_seed_nor_buffering(slip):
    old, new, expected = CPP_SLIPS[slip]
    source = CPP.replace(old, new) if old else CPP
    unbuffered = source.replace("    ifstream deckFile", "setbuf(stdout, 0); ifstream deckFile")
    for number, text in enumerate((source, unbuffered)):
        subprocess.run(["g++", write("game.cpp", text), "-o", "game"], check=True)
        for seed in range(2 * number, 2 * number + 2):
            [verdict] = api.check_program("./game", seed=seed, time_limit=2)
            assert (lost(verdict), verdict["matches"]) == (expected, slip == "none")


def test_what_was_printed_before_a_crash_is_marked(hard):
    write("game.py", f"{RIGHT}import os\nos.abort()")
    [verdict] = api.check_program(f"{PYTHON} -E game.py", setup=hard)
    assert (verdict["score"], verdict["trouble"], verdict["matches"]) == (100, "crashed", False)


def test_a_given_deck_reaches_the_program_byte_for_byte(small, monkeypatch):
    monkeypatch.setenv("LC_ALL", "POSIX")
    data = Path(write("deck", Path("deck").read_bytes().replace(b"\n", b" \r\n"))).read_bytes()
    checks = f"import locale, sys\nassert open(sys.argv[1], 'rb').read() == {data!r}\n"
    write("game.py", f"{checks}assert locale.getencoding() == 'UTF-8'\n{RIGHT}")
    assert api.check_program(f"{PYTHON} game.py", setup=small)[0]["matches"]
    write(
        "game.py",
        RIGHT.replace('f"{face} ({low}', 'f"{face if face.isascii() else chr(63)} ({low}'),
    )
    assert lost(api.check_program(f"{PYTHON} game.py", setup=small)[0]) == {"symbols": 0}


def test_a_program_may_open_its_output_by_name(hard):
    write("game.py", f"import sys\nsys.stdout = open('/dev/stdout', 'w')\n{RIGHT}")
    assert api.check_program(f"{PYTHON} game.py", setup=hard)[0]["matches"]
