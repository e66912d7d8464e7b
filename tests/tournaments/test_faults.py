import shlex

import pytest

import jackblack_db as api
from tests.helpers import DB, query, write
from tests.tournaments.samples import SMALL, figures, hitting_to, standings, write_class

STANDS = '    return "stand"\n'


def failing(statement, when="view.trial_no == 23"):
    """A strategy whose line 4 is this statement."""
    return (
        f"import ctypes, os, sys\ndef decide(view):\n    if {when}:\n        {statement}\n{STANDS}"
    )


# Each has its source, status, trial, line, and a part of its reason.
FAULTS = {
    "raises": (failing("1 / 0"), "raised an error", 23, 4, "ZeroDivisionError"),
    "quits": (failing("sys.exit(0)"), "raised an error", 23, 4, "SystemExit"),
    "interrupts": (failing("raise KeyboardInterrupt"), "raised an error", 23, 4, "Interrupt"),
    "recurses": (failing("decide(view)"), "raised an error", 23, None, "RecursionError"),
    "illegal": (failing("return 'fold'"), "answered illegally", 23, 4, "'fold'"),
    "exits": (failing("os._exit(7)"), "killed its process", 23, 4, "code 7"),
    "kills": (failing("os.kill(os.getpid(), 9)"), "killed its process", 23, 4, "signal 9"),
    "segfaults": (failing("ctypes.string_at(0)"), "killed its process", 23, 4, "signal 11"),
    "loops": (failing("while True: pass"), "timed out", 23, 4, "0.5 s"),
    "loops_in_c": (failing("sum(range(10**15))"), "timed out", 23, 4, "0.5 s"),
    "early": (failing("[][0]", "True"), "raised an error", 1, 4, "IndexError"),
    "unclosed": ("x = 1\ndef decide(view:\n", "failed to load", None, 2, "SyntaxError"),
    "lacks": ("import no_such_module\n", "failed to load", None, 1, "no_such_module"),
    "asks": ("\nname = input()\n", "failed to load", None, 2, "EOFError"),
    "dies": ("import os\nos._exit(0)\n", "killed its process", None, 2, "code 0"),
    "empty": ("", "failed to load", None, None, "decide"),
    "binary": (b"\0\xff\xfe\x80" * 9, "failed to load", None, None, "binary.py"),
}


@pytest.mark.slow
def test_each_bad_entrant_is_put_out_and_the_rest_stand_as_if_it_had_never_entered(cli):
    write_class(ann=25, bob=20, cy=28)
    clean = standings(cli, "class", *SMALL)
    write_class(**{name: source for name, (source, *_) in FAULTS.items()})
    rows = standings(cli, "class", "--time-limit=0.5", *SMALL)
    assert figures(rows) == figures(clean)
    for name, (_, status, trial, line, reason) in FAULTS.items():
        row = rows[name]
        assert (row["status"], row["trial"], row["rank"], row["win_rate"]) == (
            status,
            trial,
            None,
            None,
        )
        assert reason in row["reason"]
        assert line is None or (row["file"], row["line"]) == (f"class/{name}.py", line)
    assert "trial 23" in cli(*shlex.split(rows["raises"]["command"])[1:], code=2).err
    text = cli("tournaments", "show", 2).out
    assert "raises raised an error in trial 23.\n" in text
    assert "  class/raises.py, line 4: 1 / 0\n" in text
    assert all(len(line) <= 80 for line in text.splitlines() if "jackblack-db" not in line)
    assert "Tournament 2 is sound" in cli("verify", "--tournament=2", "--strategy=class").out


@pytest.mark.slow
@pytest.mark.parametrize("length", ["--trials=1200", "--precision=0.4%"])
def test_one_that_fails_after_tables_were_saved_leaves_no_trace_in_them(cli, length):
    terms = ("class", 22, "--deck=small.deck", "--seed=1", "--seats=3", length)
    write_class(ann=25, bob=20)
    clean = standings(cli, *terms)
    write_class(abe=failing("1 / 0", "view.trial_no == 1100 and view.seat == 3"))
    rows = standings(cli, *terms)
    assert rows["abe"]["trial"] == 1100
    assert figures(rows) == figures(clean)


@pytest.mark.slow
def test_one_that_fails_only_beside_a_bad_entrant_is_let_back_in(cli):
    # Only Bad stands on its first card, and only later does it fail.
    after_bad = "view.trial_no == 20 and view.seat == 2 and 0 < view.to_beat <= 20"
    wary = failing("1 / 0", after_bad).replace(STANDS, hitting_to(25).split("\n", 1)[1])
    write_class(ann=24, bob=wary)
    clean = standings(cli, "class", "--jobs=1", *SMALL)
    write_class(bad=failing("1 / 0", "view.trial_no == 30 and view.seat == 1"))
    rows = standings(cli, "class", "--jobs=1", *SMALL)
    assert figures(rows) == figures(clean)


@pytest.mark.slow
def test_entrants_share_no_variables_and_what_they_print_is_dropped(cli):
    uses = "import helper\nprint('loaded')\n" + hitting_to("helper.LIMIT")
    meddles = (
        "import helper\ndef decide(view):\n    print('noise')\n    helper.LIMIT = 1\n" + STANDS
    )
    write_class(ann=uses, bob=meddles, helper="LIMIT = 25\n")
    done = cli("tournament", "class", 25, *SMALL, "--format=json")
    rates = {row["name"]: row["win_rate"] for row in done.json}
    assert rates.keys() == {"ann", "bob", "25"}
    assert rates["ann"] == rates["25"]
    assert "noise" not in done.err


@pytest.mark.slow
@pytest.mark.parametrize("early", ["import helper\n", ""], ids=["on loading", "in decide"])
def test_entrants_with_a_folder_of_their_own_on_the_path_each_get_their_own(cli, early):
    adds = "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/lib')\n" + early
    decide = hitting_to("helper.LIMIT").replace(":\n", ":\n    import helper\n")
    for name, limit in (("ann", 25), ("bob", 15)):
        write_class(name, **{name: adds + decide})
        write_class(f"{name}/lib", helper=f"LIMIT = {limit}\n")
    done = cli("tournament", "ann", "bob", 25, 15, *SMALL, "--format=json")
    rates = {row["name"]: row["win_rate"] for row in done.json}
    assert rates["ann"] == rates["25"] > rates["bob"] == rates["15"]
    assert "bob/bob.py adds to sys.path" in done.err


@pytest.mark.slow
def test_a_thread_that_kills_the_process_in_anothers_turn_is_traced_to_its_owner(cli):
    starts = "__import__('threading').Timer(0.1, lambda: os._exit(3)).start()"
    write_class(ann=25, cy=failing(starts, "view.trial_no == 20 and view.seat == 1"))
    write_class(
        bob=failing("__import__('time').sleep(0.3)", "view.trial_no == 20 and view.seat == 2")
    )
    rows = standings(cli, "class", *SMALL)
    assert [rows[name]["status"] for name in ("ann", "bob")] == ["ranked", "ranked"]
    assert (rows["cy"]["status"], rows["cy"]["line"]) == ("killed its process", 4)


@pytest.mark.slow
def test_a_slow_entrant_is_named(cli, monkeypatch):
    monkeypatch.setattr("jackblack_db.studies.tournaments.playing._SECONDS_BEFORE_CALLED_SLOW", 0.5)
    write_class(ann="import time\ntime.sleep(0.5)\n" + hitting_to(25))
    assert "ann is so slow" in cli("tournament", "class", 20, *SMALL).err


@pytest.mark.slow
def test_the_limit_is_for_each_decision_and_not_for_all_together(cli):
    pause = "__import__('time').sleep(0.2)"
    write_class(ann=failing(pause, "view.trial_no == 12 and view.seat == 1"), bob=20)
    assert standings(cli, "class", "--time-limit=1", *SMALL)["ann"]["status"] == "ranked"


def test_the_line_may_be_in_an_entrants_own_module(cli):
    write_class(ann="import sums\ndecide = sums.best\n", bob=20, cy=25)
    write("class/sums.py", "import json\nbest = lambda view: json.loads('{')\n")
    row = standings(cli, "class", *SMALL)["ann"]
    assert (row["file"], row["line"], row["code"]) == (
        "class/sums.py",
        2,
        "best = lambda view: json.loads('{')",
    )


@pytest.mark.slow
@pytest.mark.parametrize("when", ["True", "view.trial_no == 23"])
def test_with_too_few_left_nothing_is_stored(cli, when):
    write_class(ann=25, bob=failing("1 / 0", when))
    error = cli("tournament", "class", *SMALL, code=2).err
    assert "only 1 of the 2 entrants can play.\nbob raised an error: ZeroDivisionError" in error
    assert not DB.exists() or query("SELECT * FROM tournaments") == []


def test_a_fault_of_the_game_is_not_blamed_on_an_entrant(cli):
    source = cli("game", "new", "kuhn").out
    play = next(line for line in source.splitlines() if line.startswith("def play("))
    write("kuhn.py", source.replace(play, f"{play}\n    1 / 0"))
    write("first.py", "def decide(view):\n    return view.legal[0]\n")
    error = cli("tournament", "first.py", "random", "--game-file=kuhn.py", code=2).err
    assert "ZeroDivisionError" in error
    assert "kuhn.py" in error


def test_one_that_cannot_be_repeated_is_ranked_with_a_warning(cli):
    write_class(
        ann=25, bob="import random\ndef decide(view):\n    return random.choice(view.legal)\n"
    )
    assert "bob answered differently" in cli("tournament", "class", *SMALL).out
    assert "likely cause is bob" in cli("verify", "--tournament=1", "--strategy=class", code=1).out


def test_functions_are_guarded_too():
    def steady(view):
        return "hit" if view.total <= 25 else "stand"

    def fatal(_view):
        __import__("os")._exit(1)

    rows = api.tournament(DB, [steady, fatal, 25], trials=3).rows
    assert [(row["name"], row["status"]) for row in rows] == [
        ("25", "ranked"),
        ("steady", "ranked"),
        ("fatal", "killed its process"),
    ]
    assert rows[0]["wins"] == rows[1]["wins"]


def test_one_that_times_out_is_put_out_with_its_line(cli):
    write_class(ann=FAULTS["loops"][0], bob=FAULTS["illegal"][0])
    rows = standings(cli, "class", 20, 25, "--time-limit=0.5", *SMALL)
    found = [(rows[name]["status"], rows[name]["line"]) for name in ("ann", "bob")]
    assert found == [("timed out", 4), ("answered illegally", 4)]
