"""A strategy is its file and the modules beside it, wherever it runs."""

import sys
from pathlib import Path

import pytest

from tests.helpers import finish, query, start, write
from tests.strategy.samples import BY_LIMIT, FILES, PLAYS_LIKE, outcomes, write_samples


@pytest.fixture(autouse=True)
def _samples(_in_empty_folder):
    write_samples()


def hands(run_id):
    return query("SELECT round_no, seat, total FROM hands WHERE run_id = ?", run_id)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_each_plays_like_its_built_in_twin_on_any_number_of_cores(cli, jobs):
    assert outcomes(cli, PLAYS_LIKE, f"--jobs={jobs}") == outcomes(cli, PLAYS_LIKE.values())


def test_two_packages_of_one_name_sit_at_one_table(cli):
    cli("simulate", "--player=A=low/mine.py", "--player=B=high/mine.py")
    cli("simulate", "--player=A=12", "--player=B=26")
    assert hands(1) == hands(2)


def test_two_seats_share_no_variable_of_a_helper(cli):
    write("memory.py", "seats = set()")
    asking = "import memory\ndef decide(view):\n    memory.seats.add(view.seat)\n"
    write("mine.py", asking + "    return 'stand' if len(memory.seats) == 1 else None")
    cli("simulate", "--player=A=mine.py", "--player=B=mine.py")


def test_a_workers_traceback_has_the_file_and_line_in_a_helper(cli):
    write("helper.py", "def limit(view):\n    return 20 // (view.trial_no < 140)\n")
    write("mine.py", "import helper\n" + BY_LIMIT.format("helper.limit(view)"))
    error = cli("sweep", "--vary=Dealer=mine.py", "--trials=150", "--jobs=2", code=2).err
    assert 'File "mine.py", line 3, in decide' in error
    assert 'File "helper.py", line 2, in limit\n    return 20 // (view.trial_no < 140)' in error


@pytest.mark.slow
def test_numbas_cache_works_again_and_follows_a_helper():
    compiled = "import numba\nfrom limits import LIMIT\n@numba.njit(cache=True)\n"
    write("mine.py", compiled + "def limit():\n    return LIMIT\n" + BY_LIMIT.format("limit()"))
    for limit, strategy in ((25, "mine.py"), (25, "mine.py"), (9, "mine.py"), (9, 9)):
        write("limits.py", f"LIMIT = {limit}")
        seats = f"--player=A={strategy}", "--player=B=20"
        finish(
            start(
                "simulate",
                *seats,
            )
        )
    assert hands(1) == hands(2) != hands(3) == hands(4)


def write_twins_with_data(source):
    """Two files with the same text, which read different limits from beside them."""
    for folder, limit in (("a", 12), ("b", 26)):
        Path(folder).mkdir()
        write(f"{folder}/limit.txt", str(limit))
        reading = (
            "import pathlib\nLIMIT = int(pathlib.Path(__file__).with_name('limit.txt').read_text())"
        )
        write(f"{folder}/mine.py", f"{reading}\n{source}")


def test_numbas_cache_does_not_carry_one_strategys_data_to_another(cli):
    compiled = "import numba\n@numba.njit(cache=True)\ndef limit():\n    return LIMIT\n"
    write_twins_with_data(compiled + BY_LIMIT.format("limit()"))
    assert outcomes(cli, ["a/mine.py", "b/mine.py"], "--jobs=1") == outcomes(cli, ["12", "26"])


def test_files_with_the_same_text_are_told_apart_by_their_data(cli):
    write_twins_with_data(BY_LIMIT.format("LIMIT"))
    cli("sweep", "--vary=Dealer=a/mine.py,b/mine.py", "--trials=3")
    assert "for lack of b/mine.py" in " ".join(
        cli("verify", "--sweep=1", "--strategy=a/mine.py").out.split()
    )
    assert (
        "is sound"
        in cli("verify", "--sweep=1", "--strategy=./b/mine.py", "--strategy=./a/mine.py").out
    )
    Path("a").rename("c")
    assert (
        "is sound" in cli("verify", "--sweep=1", "--strategy=c/mine.py", "--strategy=b/mine.py").out
    )


@pytest.mark.sampled
@pytest.mark.parametrize(
    "limit",
    [
        "pickle.loads(b'clib.numbers\\nLIMIT\\n.')",
        "pickle._loads(b'clib.numbers\\nLIMIT\\n.')",
        "importlib.import_module('lib.numbers').LIMIT",
        "int(importlib.resources.files('lib').joinpath('limit.txt').read_text())",
        "int(pkgutil.get_data('lib', 'limit.txt'))",
    ],
)
def test_libraries_find_a_strategys_modules_and_data_while_it_decides(cli, limit):
    for folder, number in (("low", "12"), ("high", "26")):
        write(f"{folder}/lib/limit.txt", number)
        write(
            f"{folder}/mine.py",
            "import importlib.resources, pickle, pkgutil, lib\n" + BY_LIMIT.format(limit),
        )
    cli("simulate", "--player=A=low/mine.py", "--player=B=high/mine.py")
    cli("simulate", "--player=A=12", "--player=B=26")
    assert hands(1) == hands(2)
    assert "lib" not in sys.modules


def test_modules_are_stored_shown_and_compared(cli):
    for limit in (12, 13):
        write("low/lib/numbers.py", f"LIMIT = {limit}\n")
        cli("simulate", "--player=A=20", "--player=B=low/mine.py", "--trials=2", "--seed=1")
    shown = cli("show", 1, "--source").out
    assert "# lib/numbers.py, used by B's low/mine.py\nLIMIT = 12\n" in shown
    assert FILES["low/lib/__init__.py"] in shown
    compared = " ".join(cli("compare", 1, 2).out.split())
    assert "B's strategy uses differ in runs 1 and 2: lib/numbers.py." in compared
    assert " B's win rate" in compared.split("Inputs")[0]

    query("UPDATE players SET settings = replace(settings, 'LIMIT = 12', 'LIMIT = 11')")
    assert "does not match its hash" in cli("verify", 1, code=1).out


def test_resume_refuses_an_edited_helper(cli):
    command = ("sweep", "--vary=Dealer=20,low/mine.py,high/mine.py", "--trials=3", "--seed=1")
    whole = cli(*command).out
    by_id = ("sweep", "--resume", 1, "--strategy=high/mine.py", "--strategy=low/mine.py")
    for again in (by_id, (*command, "--resume")):
        for table in ("sweep_counts", "sweep_points"):
            query(f"DELETE FROM {table} WHERE point_no > 1")
        write("low/lib/numbers.py", "LIMIT = 13\n")
        assert "lib/numbers.py" in cli(*again, code=2).err
        write_samples()
        assert cli(*again).out == whole


@pytest.mark.parametrize("helper", ["low/lib/numbers.py", "late/tables/limits.py"])
def test_no_output_lands_on_a_helper(cli, helper):
    vary = f"--vary=Dealer={Path(helper).parts[0]}/mine.py"
    assert helper in cli("sweep", vary, "--trials=2", "--output", helper, code=2).err
    assert Path(helper).read_text() == FILES[helper]


UNREPEATABLE = {
    "random": "import random\ndef decide(view):\n    return random.choice(view.legal)",
    "seeded once": "import random\nrandom.seed(1)\n" + BY_LIMIT.format("random.randint(15, 25)"),
    "numpy": "import numpy\n" + BY_LIMIT.format("numpy.random.default_rng().integers(15, 25)"),
    "memory": "seen = set()\n" + BY_LIMIT.format("(seen.add(view.trial_no) or 15 + 4 * len(seen))"),
}


@pytest.mark.sampled
@pytest.mark.parametrize("kind", UNREPEATABLE)
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_strategy_that_cannot_be_repeated_is_named(cli, kind, jobs):
    write("odd.py", UNREPEATABLE[kind])
    seats = ("--player=A=high/mine.py", "--player=B=odd.py")
    warned = cli("sweep", *seats, "--trials=150", f"--jobs={jobs}").err
    assert "Warning: odd.py answered differently" in warned
    assert "view.random" in warned
    assert "high/mine.py" not in warned


@pytest.mark.parametrize(
    "command",
    ["blackjack sweep --vary=Player=odd.py --rounds=500", "doudizhu sweep --vary=Player2=odd.py"],
)
def test_it_is_noticed_in_every_game(cli, command):
    write("odd.py", UNREPEATABLE["random"])
    assert "view.random" in cli(*command.split(), "--trials=2").err
    write("odd.py", "def decide(view):\n    return view.random.choice(view.legal)")
    assert "view.random" not in cli(*command.split(), "--trials=2").err


def test_memory_within_a_trial_gets_no_warning(cli):
    write(
        "mine.py",
        """
trial = asked = 0
def decide(view):
    global trial, asked
    trial, asked = view.trial_no, asked + 1 if view.trial_no == trial else 0
    return view.legal[asked % 2]
""",
    )
    assert outcomes(cli, ["mine.py"], "--jobs=1") == outcomes(cli, ["mine.py"], "--jobs=2")


def test_verify_gives_chance_as_the_likely_cause(cli):
    write("odd.py", UNREPEATABLE["random"])
    cli("sweep", "--vary=Dealer=20,odd.py", "--trials=20")
    found = " ".join(cli("verify", "--sweep=1", "--strategy=odd.py", code=1).out.split())
    assert "The likely cause is odd.py" in found
    assert "view.random" in found
    query("UPDATE sweep_counts SET wins = wins + 1 WHERE point_no = 1")
    assert "odd.py" not in cli("verify", "--sweep=1", "--strategy=odd.py", code=1).out
