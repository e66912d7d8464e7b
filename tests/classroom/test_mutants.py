"""`check --run` and the hard deck, against every small change to a right solution."""

import random
import re
from pathlib import Path
from string import ascii_lowercase

import pytest

import jackblack_db as api
from jackblack_db.classroom.exam import Exam
from jackblack_db.classroom.marks import USUAL_POINTS, Rubric
from jackblack_db.games.jackblack.rules import Rules
from tests.classroom.mutants import (
    SOLUTION,
    Mutant,
    first_failed_test,
    mutants,
    run_here,
    runner,
)
from tests.helpers import write

RIGHT = Mutant("none", SOLUTION.read_text("utf-8"))
# A deck that catches one of these lets many more pass. They need one that ends just as a round
# does, and so never starts again.
NEED_ANOTHER_DECK = (
    "while not deck.was_reset:",
    "while len(deck.left) >= 0 and (not deck.was_reset):",
    "while len(deck.left) > -1 and (not deck.was_reset):",
)
# Each of these decides otherwise something that the handout leaves open.
LEFT_OPEN = re.compile(
    r"  ->  .*(counts else -?1|\(low, high\) if|sum\(best\) <=|if kind == 'W':$|sorted\(words)"
)


@pytest.fixture(scope="module")
def exam():
    # Extra credit is required, so that a change to it counts like any other.
    return Exam(Rules(), Rubric(False, True, USUAL_POINTS), seed=7, time_limit=1, memory_limit=100)


@pytest.fixture(scope="module")
def failures(exam, tmp_path_factory):
    """The first test that each mutant fails, or None."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("mutants"))
        return {mutant: first_failed_test(exam, mutant) for mutant in mutants()}


def random_card(chance):
    low = chance.randint(1, 15)
    word = "".join(chance.choices(ascii_lowercase, k=low))
    return chance.choice([f"N {low}", f"W {word}", f"S # {low} {low + chance.randint(1, 12)}"])


def random_files(chance):
    """A deck that lasts more than a round, and a table. They owe nothing to the exam's own."""
    seats = [f"P{n} {chance.randint(1, 30)}" for n in range(chance.randint(2, 4))]
    cards = [random_card(chance) for _ in range(chance.randint(12, 20) * len(seats))]
    return ["\n".join([str(len(lines)), *lines]) for lines in (cards, seats)]


def without_free_lines(text):
    """Drop the result of a round in which all bust, which may be anything that names nobody."""
    return re.sub(r"(?m)^TIED: \.\n", "", text)


@pytest.mark.slow
def test_a_loop_is_stopped_even_if_the_first_try_to_stop_it_is_lost():
    source = """
import time

def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass

try:
    spin(10)
except BaseException:
    spin(10)
"""
    assert run_here(Mutant("", source).code) == ("", "looping")


@pytest.mark.slow
def test_a_mutant_passes_only_if_it_plays_like_the_solution(exam, failures):
    assert first_failed_test(exam, RIGHT) is None
    survivors = [mutant for mutant, test in failures.items() if not test]
    assert (len(failures), len(survivors)) == (290, 26), "Update docs/verification.md."
    survivors = [mutant for mutant in survivors if not LEFT_OPEN.search(mutant.change)]
    assert len(survivors) == 20
    chance, right = random.Random(1), RIGHT.code
    for _ in range(150):
        files = list(map(write, ("defaultDeck.data", "defaultPlayers.data"), random_files(chance)))
        arguments = chance.choice([files, files, files[:1], [], ["x", files[1]], [files[0], "y"]])
        expected = run_here(right, *arguments)
        for mutant in survivors:
            out, trouble = run_here(mutant.code, *arguments)
            assert (without_free_lines(out), trouble) == expected, mutant.change


@pytest.mark.slow
@pytest.mark.parametrize("max_hits", [(25, 27), (15, 29), (20, 26, 23, 18)], ids=str)
def test_the_hard_deck_catches_every_mutant_that_one_deck_can(failures, max_hits):
    players = [api.Player(name, most) for name, most in zip("DBCA", max_hits, strict=False)]
    write("deck", "".join(api.deck_lines(api.edge_case_deck(players))))
    write("players", "".join([f"{len(players)}\n", *(f"{p.name} {p.max_hit}\n" for p in players)]))
    setup = api.jackblack_setup("deck", "players")

    def passes(mutant):
        out, trouble = run_here(mutant.code, "deck", "players")
        return not trouble and api.check_text(setup, out, require_extra_credit=True)["matches"]

    # No deck tests what happens without one.
    in_play = [mutant for mutant, test in failures.items() if test and not test.is_start_up]
    missed = [mutant.change.split("  ->  ")[1] for mutant in in_play if passes(mutant)]
    assert sorted(missed) == sorted(NEED_ANOTHER_DECK)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "part"),
    [
        ("file instead.", "file.", "start-up"),
        ("self.left.pop()", "self.left.pop(0)", "dealing"),
        ('"aeiou"', '"aeio"', "word-values"),
        ("sum(values) <= TARGET", "sum(values) < TARGET", "symbols"),
        ("int(fields[3])", "int(fields[4])", "symbols"),
        ("<= max_hit", "< max_hit", "hitting"),
        ("total <= TARGET and", "total < TARGET and", "results"),
        ("leaders[0]", "leaders[1]", "results"),
        ("list(self.cards)", "self.cards[::-1]", "last-round"),
        ("len(self.left) == 0", "False", "last-round"),
        ("len(deck.left) > 0", "True", "last-round"),
        ("ties[name] += 1", "losses[name] += 1", "tally"),
        ("FINAL TALLY", "FINAL SCORES", "tally"),
        ("GAME ANALYSIS", "GAME ANALYSYS", "analysis"),
        ("len(hand) - 1", "len(hand)", "analysis"),
        ("join(words)", "join(words[1:])", "extra-credit"),
        ("join(words)", "join([words[0], *words[1:]])", "extra-credit"),
        ('f"{face} ({low}', "f\"{face.encode()[:1].decode(errors='replace')} ({low}", "symbols"),
        ("name = sys.argv[position]", "pass", "start-up"),
    ],
)
def test_a_slip_costs_its_own_part_and_is_shown_on_a_small_deck(exam, old, new, part):
    assert RIGHT.source.count(old) == 1
    mutant = Mutant(new, RIGHT.source.replace(old, new))
    verdict = exam.outcome(runner(mutant.code))
    lost = {mark["part"]: mark["status"] for mark in verdict["marks"] if mark["status"] != "right"}
    # A program that fails at every winner never shows the extra credit's averages at work.
    assert [name for name in lost if (name, lost[name]) != ("extra-credit", "not-shown")] == [part]
    assert len(verdict["deck"]) < 12
    if part != "start-up":
        for name, key in (("testDeck.data", "deck"), ("testPlayers.data", "players")):
            Path(name).write_text("\n".join([str(len(verdict[key])), *verdict[key]]))
        right, wrong = (run_here(one.code, *verdict["arguments"])[0] for one in (RIGHT, mutant))
        assert right != wrong
        assert "ROUND 2" in right


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "score"),
    [
        ({"    show_analysis(hits, won, lost)\n    show_extra_credit(won)\n": ""}, 85),
        ({'    print("FINAL TALLY")': "    return"}, 75),
        ({'print("FINAL TALLY")': "names = []"}, 90),
        ({"while len(deck.left) > 0 and not deck.was_reset": "while False"}, 10),
        ({"TOTAL:": "Sum:"}, 95),
        ({"{name}: ": "{name} - "}, 95),
        ({"LOSSES:": "LOST:"}, 95),
        ({"def main():": "print('Aces are missing by default')\ndef main():"}, 100),
        ({"hand.append(deck.draw())": "hand.append(deck.draw()); assert len(hand) < 13"}, 90),
        ({"number += 1": "number += 1; assert number < 100"}, 90),
        ({"    main()": "    main(); raise EOFError"}, 100),
    ],
)
def test_unfinished_or_reworded_work_keeps_what_it_has_earned(exam, changes, score):
    source = RIGHT.source
    for old, new in changes.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    verdict = exam.outcome(runner(Mutant("", source).code))
    *parts, _extra_credit = verdict["marks"]
    assert sum(mark["score"] for mark in parts) == score, parts


@pytest.mark.slow
def test_the_game_that_is_shown_is_one_that_cost_marks():
    source = RIGHT.source.replace(" if counts else 0", "")
    lenient = Exam(Rules(), Rubric(False, False, USUAL_POINTS), 1, 1, 100)
    verdict = lenient.outcome(runner(Mutant("", source).code))
    assert (verdict["score"], verdict["trouble"]) == (85, "crashed")
    assert "losing hands" in verdict["expected"]
