"""`check --run`, on real processes."""

import csv
import shlex
import sys
from pathlib import Path

import pytest

import jackblack_db as api
from tests.classroom.mutants import SOLUTION
from tests.helpers import write

SOURCE = SOLUTION.read_text("utf-8")
PYTHON = f"{shlex.quote(sys.executable)} -S"
FILES = ("--deck", "deck", "--players", "players")


def program(name, old="", new=""):
    assert old in SOURCE
    return f"{PYTHON} {write(name, SOURCE.replace(old, new) if old else SOURCE)}"


def scores(verdict):
    return {mark["part"]: mark["score"] for mark in verdict["marks"]}


def test_a_right_program_passes_and_the_users_files_are_left_alone(cli):
    own = {"defaultDeck.data": "1\nN 5\n", "defaultPlayers.data": "mine", "testDeck.data": "too"}
    for name, text in own.items():
        write(name, text)
    [verdict] = cli("check", "--run", program("game.py"), "--format=json").json
    assert (verdict["score"], verdict["max_score"], verdict["deck"]) == (100, 100, None)
    assert verdict["passed"] == verdict["tests"] > 60
    assert {path.name: path.read_text() for path in Path().iterdir()} == own | {"game.py": SOURCE}


@pytest.mark.slow
def test_a_failure_comes_with_a_small_game_and_a_command_that_repeats_it(cli):
    command = program("game.py", "<= max_hit", "< max_hit")
    [verdict] = cli("check", "--run", command, "--format=json", code=1).json
    assert (verdict["cause"], verdict["slips"]) == ("hit-or-stand", ["stands-on-max-hit"])
    assert len(verdict["deck"]) < 12
    again = cli(*shlex.split(verdict["command"])[1:], code=1).out
    for line in (*verdict["deck"], *verdict["players"], verdict["expected"], verdict["got"]):
        assert f" {line}\n" in again
    files = (
        write("deck", "\n".join(verdict["deck"])),
        write("players", "\n".join(verdict["players"])),
    )
    assert verdict["expected"] in cli("simulate", *files).out.splitlines()


@pytest.mark.slow
def test_a_program_that_needs_its_arguments_loses_only_the_start_up(cli):
    command = program("game.py", "len(sys.argv) > position and Path", "Path")
    [verdict] = api.check_program(command, seed=1)
    assert (verdict["cause"], verdict["arguments"], verdict["score"]) == ("start-up", [], 90)
    assert verdict["expected"] == "No deck file provided. Using default deck file instead."
    assert verdict["errors"][-1].startswith("IndexError")
    assert scores(verdict)["start-up"] == 0


@pytest.mark.slow
def test_last_terms_solution_fails_a_new_target(cli):
    [old] = api.check_program(program("old.py"), seed=2, target=45)
    assert (old["matches"], old["slips"]) == (False, ["usual-target"])
    assert old["command"].endswith("--seed 2 --target 45")
    cli("check", "--run", program("new.py", "TARGET = 31", "TARGET = 45"), "--target=45")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("source", "trouble", "reason"),
    [
        ("raise ValueError('no')", "crashed", "exit code 1"),
        ("import os; os.abort()", "crashed", "Abort"),
        ("input()", "crashed", "exit code 1"),
        ("while True: pass", "looping", "time limit, 2 s"),
        ("while True: print('Hit!' * 999)", "looping", "output limit"),
        ("import sys\nwhile True: sys.stderr.write('!' * 9999)", "looping", "output limit"),
    ],
)
def test_a_program_that_does_not_end_well_is_reported_as_that(small, source, trouble, reason):
    [verdict] = api.check_program(f"{PYTHON} {write('game.py', source)}", setup=small, time_limit=2)
    assert (verdict["trouble"], verdict["score"]) == (trouble, 0)
    assert reason in verdict["reason"]


@pytest.mark.slow
def test_a_program_that_always_loops_is_not_run_on_every_deck():
    [verdict] = api.check_program("sh -c 'sleep 60'", time_limit=0.05, seed=1)
    assert (verdict["trouble"], verdict["passed"], verdict["max_score"]) == ("looping", 0, 100)
    assert verdict["failed"] <= 4


def test_a_class_gets_a_row_and_a_page_each(cli, hard):
    for name in ("ann", "bob b", "cy"):
        Path("class", name).mkdir(parents=True)
    program("class/ann/game.py")
    program("class/bob b/game.py", "WINNER", "<b>Winner")
    marking = ("check", "--run", f"{PYTHON} {{}}/game.py", "class", *FILES)
    done = cli(*marking, "--format=csv", "--feedback=pages", code=1)
    rows = csv.DictReader(done.out.splitlines())
    assert [(row["file"], row["score"], row["results_score"]) for row in rows] == [
        ("class/ann", "100", "10"),
        ("class/bob b", "95", "5"),
        ("class/cy", "0", "0"),
    ]
    pages = {path.stem: path.read_text("utf-8") for path in Path("pages").iterdir()}
    assert set(pages) == {"ann", "bob b", "cy"}
    assert "&lt;b&gt;Winner" in pages["bob b"]
    assert "class/bob" not in pages["ann"]
    assert "nothing was handed in" in pages["cy"]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--run", ""], "needs a command"),
        (["--run", "python3 'game.py"], "No closing quotation"),
        (["--run", "make && ./game"], "with no shell"),
        (["--run", "deck"], "Write it as ./deck"),
        (["--run", "./deck"], "Permission denied"),
        (["--run", "python3 {}"], "name the folder"),
        (["--run", "./game", "--auto"], "not both"),
        (["--build", " "], "needs a command"),
        (["--auto"], "No work was found"),
        (["--run", "true", "--time-limit=0"], "must be above 0"),
        (["--run", "python3 deck", "--output=deck"], "Write to another file"),
    ],
)
def test_bad_usage_is_no_verdict(cli, small, arguments, message):
    assert message in cli("check", *arguments, code=2).err


@pytest.mark.slow
def test_a_crash_that_loses_all_the_output_costs_one_part(cli):
    buffered = "import io, os, sys\nsys.stdout = io.StringIO()"
    source = SOURCE.replace("import sys", buffered).replace("self.was_reset = True", "os.abort()")
    source += "    sys.__stdout__.write(sys.stdout.getvalue())\n"
    [verdict] = api.check_program(f"{PYTHON} {write('game.py', source)}", seed=4)
    assert (verdict["score"], scores(verdict)["last-round"]) == (90, 0)
    assert "Flush its output" in verdict["reason"]


@pytest.mark.slow
def test_a_program_that_never_starts_is_shown_no_deck(cli):
    shown = cli("check", "--run", f"{PYTHON} nosuch.py", code=1).out
    assert "No such file" in shown
    assert "Deck file" not in shown
