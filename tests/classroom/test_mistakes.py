"""`check` on the output of a program that plays wrongly."""

import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

import jackblack_db as api
from tests.classroom import student
from tests.helpers import write
from tests.jackblack import example

FILES = ("--deck", "deck", "--players", "players")
SLIPS = {
    "uniform drop": ("symbol-value", 5, "Cy", "the other edition (--edition course)"),
    "uniform": (
        *("symbol-value", 5, "Cy"),
        "the other edition (--symbols uniform --last-round finish)",
    ),
    "drop": ("last-round", 6, None, "the other edition (--symbols mixed --last-round drop)"),
    "stand": ("hit-or-stand", 1, "Ann", "standing on the max hit"),
    "top": ("card", 1, "Ann", "reading the deck from the top of the file"),
    "y": ("word-value", 1, "Ann", "y as a vowel"),
    "no-plus": ("word-value", 1, "Ann", "a word's value without its +1"),
    "no-deal": ("card", 1, "Ann", "no opening deal"),
    "fixed": ("symbol-value", 2, "Bob", "a symbol's value fixed when drawn"),
    "all-win": ("result", 3, None, "ties counted as wins"),
    "first-wins": ("result", 3, None, "ties counted as wins"),
    "tally-ties": ("tally", None, "Ann", "ties counted as wins"),
}
OTHER_MISTAKES = {
    "no-wrap": ("word-value", 1, "Ann", "5 x 2 + 6 = 16, and 16 mod 16 + 1 = 1"),
    "sum": ("total", 1, "Ann", "1 + 15 + 4 + 11 = 31, not 30"),
    "31-busts": ("total", 1, "Ann", "31 is not"),
    "greedy": ("hit-or-stand", 1, "Bob", "stands on 27, which is above the max hit of 26"),
    "always-low": ("symbol-value", 3, "Ann", "15 + 12 = 27"),
    "least-bust": ("result", 4, None, "Everyone is over 31"),
    "refill-backwards": ("last-round", 6, "Ann", "starts again in the same order"),
    "ties-lose": ("tally", None, "Ann", "Of 6 rounds, Ann won"),
    "deal-is-hit": ("analysis", None, None, "hits / 18 hands"),
}


def verdict_on(setup, *mistakes):
    return api.check_text(setup, student.output("deck", "players", *mistakes))


def place_of(verdict):
    return verdict["cause"], verdict["round"], verdict["player"]


def test_the_program_without_mistakes_prints_the_courses_example(small):
    assert student.output("deck", "players") == example.OUTPUT
    assert api.check_text(small, example.OUTPUT, exact=True)["matches"]


@pytest.mark.parametrize("slip", SLIPS)
def test_a_known_slip_is_placed_and_named(hard, slip):
    right, wrong = (student.output("deck", "players", *m).split("\n") for m in ([], slip.split()))
    verdict = verdict_on(hard, *slip.split())
    assert (*place_of(verdict), verdict["hint"]) == SLIPS[slip]
    assert verdict["hint_fails_at"] is None
    index = verdict["line"] - 1
    assert right[:index] == wrong[:index]
    assert (verdict["expected"], verdict["got"]) == (right[index], wrong[index])


@pytest.mark.parametrize("mistake", OTHER_MISTAKES)
def test_any_other_mistake_is_placed_and_gets_no_hint(hard, mistake):
    *place, arithmetic = OTHER_MISTAKES[mistake]
    verdict = verdict_on(hard, mistake)
    assert (*place_of(verdict), verdict["hint"]) == (*place, None)
    assert arithmetic in verdict["reason"]


@pytest.mark.parametrize(
    ("mistakes", "slips"),
    [
        ("y stand", "y-as-vowel stands-on-max-hit"),
        ("top y fixed", "deck-from-top y-as-vowel symbol-fixed"),
        ("uniform drop stand all-win", "other-edition stands-on-max-hit ties-as-wins"),
    ],
)
def test_several_slips_are_all_named(hard, mistakes, slips):
    write("deck", "".join(api.deck_lines(api.new_deck(400, (1, 1, 1), seed=3))))
    verdict = verdict_on(api.jackblack_setup("deck", hard.players), *mistakes.split())
    assert (set(verdict["slips"]), verdict["hint_fails_at"]) == (set(slips.split()), None)


@pytest.mark.parametrize(
    ("mistakes", "slips"),
    [
        ("top y", "deck-from-top y-as-vowel"),
        ("top y fixed", "deck-from-top y-as-vowel symbol-fixed"),
        ("top y stand fixed", "deck-from-top y-as-vowel stands-on-max-hit symbol-fixed"),
    ],
)
def test_slips_that_all_show_in_the_first_hand_are_all_named(mistakes, slips):
    # Read from the top, A's hand opens with yes and two symbols, and y as a vowel makes yes 6.
    # Fixed as they come, the symbols make 6 + 12 + 4 = 22, which is the max hit. Chosen afresh,
    # they make 6 + 2 + 20 = 28. So each of the slips changes A's line.
    write("deck", "8\nW yes\nN 15\nS # 2 12\nS % 4 20\nN 9\nN 8\nN 10\nN 11\n")
    setup = api.jackblack_setup("deck", write("players", "2\nA 22\nB 5\n"))
    verdict = verdict_on(setup, *mistakes.split())
    assert (verdict["round"], verdict["player"]) == (1, "A")
    assert (set(verdict["slips"]), verdict["hint_fails_at"]) == (set(slips.split()), None)


@pytest.mark.parametrize(
    ("mistake", "cards", "max_hit"),
    [
        # The best is 20 + 9 + 1 = 30. Lowered in turn, they make 1 + 14 + 9.
        ("lowering", ["S # 1 20", "S % 9 14", "S & 1 9"], 29),
        # The best is 1 + 11 + 19 = 31. Raised in turn, they make 9 + 11 + 1.
        ("raising", ["S + 1 9", "N 11", "S ! 1 19"], 20),
    ],
)
def test_changing_symbols_one_at_a_time_is_named(mistake, cards, max_hit):
    write("deck", "\n".join(["4", cards[2], cards[1], "N 5", cards[0]]))
    setup = api.jackblack_setup("deck", write("players", f"2\nA {max_hit}\nB 1\n"))
    verdict = verdict_on(setup, mistake)
    assert verdict["player"] == "A"
    assert f"{mistake} symbols one at a time" in verdict["hint"]


def test_a_class_has_each_slip_counted_once_for_each_file_that_shows_it(cli, hard):
    Path("class").mkdir()
    for number, slips in enumerate(["y", "y stand", "drop", "uniform drop", "y", ""]):
        write(f"class/{number}.txt", student.output("deck", "players", *slips.split()))
    table = cli("check", "class", *FILES, code=1).out.split("Commonest slips")[1]
    counts = {hint: int(files) for hint, files in re.findall(r"(?m)^(.*\S) +(\d+)$", table)}
    assert counts == {"y-as-vowel": 3, "other-edition": 2, "stands-on-max-hit": 1}


def test_a_hint_says_how_far_it_goes(hard):
    verdict = verdict_on(hard, "y", "deal-is-hit")
    lines = student.output("deck", "players", "y", "deal-is-hit").split("\n")
    assert verdict["hint"] == "y as a vowel"
    assert lines[verdict["hint_fails_at"] - 1].startswith("Average number of hits")


def test_slips_that_fit_equally_well_are_both_offered():
    cards = [api.Card("symbol", "#", *ends) for ends in [(1, 40), (9, 9), (2, 9)]]
    write("deck", "".join(api.deck_lines(api.Deck(cards))))
    setup = api.jackblack_setup("deck", write("players", "2\nA 1\nB 1\n"), edition="course")
    hint = verdict_on(setup, "fixed", "drop")["hint"]
    assert hint.startswith("the other edition (--edition standard); or else a symbol's value fixed")


def test_a_wrong_symbol_is_blamed_for_the_hit_that_it_caused():
    # Mixed, the first two cards make 31. All low they make 17, and the third turns them low anyway.
    write("deck", "4\nN 14\nS & 2 16\nS # 20 20\nS % 15 16\n")
    setup = api.jackblack_setup("deck", write("players", "2\nA 18\nB 5\n"))
    assert place_of(verdict_on(setup, "uniform")) == ("symbol-value", 1, "A")


@pytest.mark.parametrize(("words", "named"), [("school.", "shallow"), ("shallow, school, x.", "x")])
def test_a_word_too_few_or_too_many_is_named(small, words, named):
    verdict = api.check_text(small, example.OUTPUT.replace("shallow, school.", words))
    assert verdict["cause"] == "analysis"
    assert f"'{named}'" in verdict["reason"]


def test_a_crash_as_the_deck_runs_out(cli, hard):
    command = [sys.executable, student.__file__, "deck", "players", "crash"]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    [verdict] = cli("check", write("out", done.stdout), *FILES, "--format=json", code=1).json
    assert (*place_of(verdict), verdict["trouble"]) == ("last-round", 6, None, "crashed")
    assert (verdict["got"], verdict["hint"]) == ("Traceback (most recent call last):", None)


def test_a_game_that_never_ends(small):
    endless = "\n".join(islice(student.lines("deck", "players", "endless"), 500))
    verdict = api.check_text(small, endless)
    assert (*place_of(verdict), verdict["trouble"]) == ("last-round", 3, None, "looping")


@pytest.mark.parametrize("edition", ["standard", "course"])
@pytest.mark.parametrize("seed", range(4))
def test_what_simulate_prints_matches_exactly(cli, edition, seed):
    write("deck", "".join(api.deck_lines(api.new_deck(5 + 60 * seed, (1, 1, 2), seed))))
    strategies = [f"{9 * seed + 1}", "chase-18", "27", "best" if seed == 1 else "chase"]
    table = [*(f"--player=P{n}={s}" for n, s in enumerate(strategies)), f"--edition={edition}"]
    printed = cli("simulate", "deck", *table).out
    assert "matches" in cli("check", "-", "--deck=deck", *table, "--exact", stdin=printed).out
