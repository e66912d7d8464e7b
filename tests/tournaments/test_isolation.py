"""No entrant is put out, or scores differently, through another's doing."""

import sys
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.execution import kernel
from jackblack_db.execution.entrant_process import attributes_used
from tests.helpers import DB, query, write
from tests.tournaments.samples import SMALL, figures, hitting_to, standings, write_class

BYSTANDER = """import decimal, math, os, random, numpy as np
random.seed(1)
def depth(n):
    return n and depth(n - 1)
def decide(view):
    depth(200), np.exp(-5000.0), np.log(np.zeros(1)), os.listdir("class"), print(end="")
    limit = math.floor(decimal.Decimal(251) / 10)
    return "hit" if view.total <= limit else "stand"
"""
MEDDLER = """import builtins, decimal, math, os, sys, warnings, numpy as np
def decide(view):
    np.seterr(all="raise"), warnings.simplefilter("error"), sys.setrecursionlimit(150)
    math.floor, builtins.print, decimal.getcontext().prec = int.bit_length, None, 1
    os.chdir("/"), sys.stdout.close()
    return "hit" if view.total <= 20 else "stand"
"""


def test_an_entrant_that_tampers_with_python_changes_nothing_for_another(cli):
    write_class("plain", ann=25, bob=20)
    write_class(ann=BYSTANDER, bob=MEDDLER, numpy="1 / 0")
    assert figures(standings(cli, "class", *SMALL)) == figures(standings(cli, "plain", *SMALL))


@pytest.mark.skipif(not kernel.landlock_version(), reason="needs Landlock")
def test_an_entrant_has_its_own_files_and_nobody_elses(cli, monkeypatch):
    monkeypatch.setenv("SCHOOL_TOKEN", "hunter2")
    marks, beside = Path(write("grades.csv", "12")).resolve(), "os.path.dirname(__file__)"
    spies = {
        "imports": "from ann import decide",
        "runs": f"exec(open({beside} + '/ann.py').read())",
        "borrows": f"open({beside} + '/ann_limit.txt')",
        "climbs": f"open({beside} + '/../grades.csv')",
        "reads": f"open({str(marks)!r})",
        "writes": f"open({str(marks)!r}, 'w')",
        "asks": "os.environ['SCHOOL_TOKEN']",
    }
    write_class(**{name: f"import os\n{line}\n{hitting_to(25)}" for name, line in spies.items()})
    reads = "import os\nLIMIT = int(open({}).read())\n" + hitting_to("LIMIT")
    write_class(ann=reads.format(f"{beside} + '/ann_limit.txt'"), bob=reads.format("'class/x.txt'"))
    write("class/ann_limit.txt", "25")
    write("class/x.txt", "25")
    rows = standings(cli, "class", 25, *SMALL)
    assert {name for name, row in rows.items() if row["status"] == "failed to load"} == set(spies)
    assert rows["ann"]["win_rate"] == rows["bob"]["win_rate"] == rows["25"]["win_rate"]
    assert marks.read_text() == "12"


def test_data_in_the_working_folder_is_the_users_until_it_is_allowed(cli):
    write_class(".", ann=f"LIMIT = int(open('limit.txt').read())\n{hitting_to('LIMIT')}")
    write("limit.txt", "25")
    done = cli("tournament", "ann.py", 20, 25, *SMALL, "--format=json")
    assert done.json[-1]["status"] == "failed to load"
    assert "--allow limit.txt" in done.err
    rows = standings(cli, "ann.py", 20, 25, *SMALL, "--allow=limit.txt")
    assert rows["ann"]["win_rate"] == rows["25"]["win_rate"]
    assert "Tournament 2 is sound" in cli("verify", "--tournament=2", "--strategy=ann.py").out
    write("limit.txt", "24")
    assert "has changed" in cli("verify", "--tournament=2", "--strategy=ann.py", code=2).err


@pytest.mark.slow
def test_a_student_with_a_folder_has_all_of_it(cli):
    lists = "import glob\nLIMIT = len(glob.glob(__file__[:-7] + '*'))\n" + hitting_to("LIMIT + 23")
    write_class("ann", main=lists)
    write("ann/anything", "")
    write_class("bob", main="from logic import decide\n", logic=25)
    rows = standings(cli, "ann", "bob", *SMALL)
    assert len({row["win_rate"] for row in rows.values()}) == 1
    checking = ("verify", "--tournament=1", "--strategy=ann", "--strategy=bob")
    assert "Tournament 1 is sound" in cli(*checking).out


def test_an_entrant_that_fills_memory_is_put_out(cli):
    fills = "def decide(view):\n    held = []\n    while len(held) < 900:\n"
    fills += "        held.append(b'x' * 2**20); __import__('time').sleep(0.001)\n"
    write_class(ann=25, bob=20, cy=fills)
    row = standings(cli, "class", *SMALL, "--memory-limit=200", "--time-limit=60")["cy"]
    assert (row["status"], row["line"]) == ("killed its process", 4)
    assert "200 MB" in row["reason"]


GAME = """import enum
import jackblack_db as jb
class Side(enum.Enum):
    LOW = 1
class Rules(jb.RuleSet):
    turns: int = jb.rule(3, "Turns for each seat.")
def play(trial):
    said = []
    for seat in trial.seats * trial.rules.turns:
        said.append(seat.choose(["odd", "even"], said=said, side=Side.LOW))
        seat.count("points", said[-1] == ("odd" if len(said) % 3 else "even"))
    trial.end_round()
def broken(view):
    return 1 / 0
def steady(view):
    return "odd" if getattr(view, "side", Side.LOW) is Side.LOW else "even"
GAME = jb.Game("parity", jb.playing_cards({"2": 2}), Rules, play=play, counters=["points"],
               goal="points", strategies={"broken": broken, "steady": steady})
"""


def test_a_games_own_strategy_is_put_out_and_views_arrive_as_they_are(cli):
    write("parity.py", GAME)
    counts = "len(view.said) + view.side.value + view.rules.turns"
    write_class(ann=f"def decide(view):\n    return 'odd' if ({counts}) % 3 else 'even'\n")
    rows = standings(cli, "class", "broken", "steady", "--game-file=parity.py", "--trials=30")
    assert (rows["broken"]["status"], rows["broken"]["code"]) == ("raised an error", "return 1 / 0")
    assert [rows[name]["average_points"] for name in ("ann", "steady")] == [3, 2]


def test_a_strategy_with_chance_and_memory_plays_as_it_does_in_a_sweep(cli):
    source = """turns = {}
def decide(view):
    turns[view.trial_no] = turns.get(view.trial_no, 0) + 1
    limit = 18 + turns[view.trial_no] % 4 + sum(c.value for c in view.seen) % 4
    return "hit" if view.total <= limit + view.random.randrange(4) else "stand"
"""
    write_class(ann=source)
    terms = ("--trials=150", "--seed=1", "--jobs=1", "--format=json")
    rows = cli("tournament", "class", 24, "--deck=small.deck", *terms).json
    players = ("--player=ann=class/ann.py", "--player=24=24", "--rotate-seats")
    swept = cli("sweep", "small.deck", *players, *terms).json
    assert {r["name"]: r["wins"] for r in rows} == {r["name"]: r["wins"] for r in swept}


@pytest.mark.parametrize(
    ("body", "attributes"),
    [
        ("return max(view.total, LIMIT)", ["total"]),
        ("return TABLE.get(view.total, helper(view))", ["get", "to_beat", "total"]),
        ("x = [c.value for c in view.cards]; x.sort(); return x", ["cards", "sort", "value"]),
        ("global LIMIT; LIMIT += 1", None),
        ("TABLE[view.total] = 1", None),
        ("alias = TABLE[0]; alias += [1]", None),
        ("TABLE.setdefault(1, 2)", None),
        ("decide.calls = 1", None),
        ("return next(COUNTER)", None),
        ("return random.random()", None),
        ("import time", None),
        ("return open('x').read()", None),
        ("return helper.__globals__", None),
        ("return remembering()", None),
    ],
)
def test_only_a_strategy_that_is_proved_pure_has_its_answers_kept(monkeypatch, body, attributes):
    monkeypatch.setattr("threading.active_count", lambda: 1)
    module = {}
    exec(
        "import random\nLIMIT, TABLE, COUNTER = 1, {0: []}, iter(range(9))\n"
        "def helper(view): return view.to_beat\ndef remembering(past=[]): past.append(1)\n"
        f"def decide(view): {body}",
        module,
    )
    assert attributes_used(module["decide"]) == attributes


def test_a_strategy_that_takes_its_view_as_a_tuple_is_asked_every_time(cli):
    write_class(ann="def decide(view):\n    return 'hit' if view[1] <= 25 else 'stand'\n")
    rows = standings(cli, "class", 25, 20, *SMALL)
    assert rows["ann"]["win_rate"] == rows["25"]["win_rate"]


def test_the_page_has_no_absolute_path(cli):
    folder = Path(write_class("my class", ann=25, bob="", cy="open(__file__ + '.gone')")).resolve()
    deck = f"--deck={Path('small.deck').resolve()}"
    page = cli("tournament", folder, 20, deck, "--trials=3", "--format=html").out
    assert "cy.py, line 1" in page
    assert Path.cwd().name not in page
    assert "my class/bob" not in page
    assert query("SELECT count(*) FROM tournament_entrants") == [(4,)]


def test_a_path_object_in_sys_path_does_no_harm(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, Path("lib")])
    write_class(ann=25)
    rows = api.tournament(DB, ["class", lambda view: "stand"], trials=1).rows
    assert [row["status"] for row in rows] == ["ranked", "ranked"]


@pytest.mark.slow
def test_a_long_history_reaches_an_entrant_whole(cli):
    write("parity.py", GAME.replace(", said=said, side=Side.LOW", ""))
    counts = "len(view.history) + 1 + (view.history[-1:] != tuple(view.history)[-1:])"
    write_class(ann=f"def decide(view):\n    return 'odd' if ({counts}) % 3 else 'even'\n")
    rows = standings(cli, "class", "steady", "--game-file=parity.py", "--turns=300", "--trials=1")
    assert rows["ann"]["average_points"] == 300


@pytest.mark.slow
def test_a_game_from_python_may_put_its_helpers_classes_in_a_view(monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    write("parity_sides.py", "import enum\nclass Side(enum.Enum):\n    LOW = 1\n")
    write("parity_game.py", GAME.replace("class Rules", "from parity_sides import *\nclass Rules"))
    write_class(ann="def decide(view):\n    return 'odd' if view.side.value else 'even'\n")
    rows = api.tournament(
        DB, ["class", "steady"], game=__import__("parity_game").GAME, trials=1
    ).rows
    assert [row["average_points"] for row in rows] == [2, 2]


OPTIONAL_DATA = """import os
FILE = os.path.splitext(__file__)[0] + "".join(reversed("txt.timil_"))
LIMIT = int(open(FILE).read()) if os.path.exists(FILE) else 5
""" + hitting_to("LIMIT")


def test_a_file_that_is_named_after_an_entrant_is_its_own_and_is_missed_when_it_goes(cli):
    write_class(ann=OPTIONAL_DATA, bob=25, cy=20)
    write("class/ann_limit.txt", "25")
    rows = standings(cli, "class", *SMALL)
    assert rows["ann"]["win_rate"] == rows["bob"]["win_rate"]
    Path("class/ann_limit.txt").unlink()
    assert "has changed" in cli("verify", "--tournament=1", "--strategy=class/ann.py", code=2).err


def test_a_tournament_that_noted_no_data_is_verified_with_each_students_folder(cli):
    for name, limit in (("ann", 25), ("bob", 20)):
        write_class(f"all/{name}", main=OPTIONAL_DATA.replace("txt.timil_", "txt.x") + f"# {name}")
        write(f"all/{name}/mainx.txt", str(limit))
    rows = standings(cli, "all/ann/main.py", "all/bob/main.py", *SMALL)
    assert rows["ann/main"]["win_rate"] > rows["bob/main"]["win_rate"]
    noted = "'$.data_files', '$.modules', '$.modules_sha256', '$.has_own_folder'"
    query(f"UPDATE tournament_entrants SET settings = json_remove(settings, {noted})")
    cli("db", "repair")  # It hashes the strategies again, as an upgrade does.
    checking = ("verify", "--tournament=1", "--strategy=all/ann", "--strategy=all/bob")
    assert "Tournament 1 is sound" in cli(*checking).out
