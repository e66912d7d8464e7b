"""Users' strategy files: loading them, their faults, and their runs once the file is gone."""

import hashlib
import sys
from functools import partial
from pathlib import Path

import pytest

import jackblack_db as api
from tests.helpers import DB, query, scalar, write

CHASE_22 = (
    'def decide(view):\n    return "hit" if view.total <= max(view.to_beat, 22) else "stand"\n'
)
AT_RANDOM = "def decide(view):\n    return view.random.choice(view.legal)\n"
LEAVES_A_MARK = 'open("mark", "w").close()\n' + AT_RANDOM
TABLES = {
    "jackblack": ("simulate", "--player=Ann=25"),
    "jackblack-drop": ("simulate", "--last-round=drop", "--player=Ann=25"),
    "doudizhu": ("doudizhu", "simulate", "--player=Ann=greedy", "--player=Bob=random"),
}
every_table = pytest.mark.parametrize("table", TABLES)


@pytest.fixture
def play(cli):
    def run(strategy, *options, table="jackblack", code=0):
        seat = f"--player=Me={strategy}"
        return cli(*TABLES[table], seat, "--trials=3", "--seed=1", *options, code=code)

    return run


def hands(run_id):
    return query("SELECT round_no, seat, total, card_count FROM hands WHERE run_id = ?", run_id)


@pytest.mark.parametrize("game", ["jackblack", "doudizhu"])
def test_the_starter_file_plays_and_is_not_overwritten(cli, play, game):
    cli("strategy", "new", game, "--output=mine.py")
    assert Path("mine.py").read_text() == cli("strategy", "new", game).out
    assert "Me (Strategy: mine.py)" in play("mine.py", table=game).out
    write("mine.py", "edited")
    assert "--force" in cli("strategy", "new", game, "--output=mine.py", code=2).err
    assert Path("mine.py").read_text() == "edited"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("my folder/ü [1].PY", CHASE_22),
        ("windows.py", CHASE_22.replace("\n", "\r\n").encode("utf-8-sig")),
        ("redirected.py", CHASE_22.encode("utf-16")),
        ("notepad.py", f"assert '€' == '\\u20ac'\n{CHASE_22}".encode("cp1252")),
        ("declared.py", f"# coding: sjis\nassert 'あ' == '\\u3042'\n{CHASE_22}".encode("sjis")),
        ("script.py", f"{CHASE_22}if __name__ == '__main__':\n    raise SystemExit\n"),
        ("moves.py", f"import os\nos.chdir('my folder')\n{CHASE_22}"),
        (
            "enum.py",
            "import enum\nDo = enum.Enum('Do', {'HIT': 'hit'}, type=str)\n"
            + CHASE_22.replace('"hit"', "Do.HIT"),
        ),
    ],
    ids=lambda value: value if str(value).lower().endswith(".py") else "",
)
def test_a_file_plays_however_it_was_written(play, name, content):
    Path("my folder").mkdir()
    play("chase-22", "--quiet")
    play(write(name, content), "--quiet")
    assert hands(2) == hands(1)


def test_each_file_imports_its_own_neighbours(cli):
    search_path = list(sys.path)
    for folder, limit in (("a", 18), ("b", 27)):
        Path(folder).mkdir()
        write(f"{folder}/limits.py", f"LIMIT = {limit}")
        decide = "decide = lambda view: 'hit' if view.total <= LIMIT else 'stand'"
        write(f"{folder}/mine.py", f"from limits import LIMIT\n{decide}")
    cli("simulate", "--player=A=a/mine.py", "--player=B=b/mine.py")
    cli("simulate", "--player=A=18", "--player=B=27")
    assert hands(1) == hands(2)
    assert sys.path == search_path


def test_two_seats_of_one_file_share_no_memory(cli):
    remembering = "seats = set()\ndef decide(view):\n    seats.add(view.seat)\n"
    write("mine.py", remembering + "    return 'stand' if len(seats) == 1 else seats")
    cli("simulate", "--player=A=mine.py", "--player=B=mine.py")


@every_table
def test_prints_go_to_standard_error(play, table):
    source = "print('loading')\n" + AT_RANDOM.replace("return", "print('thinking'); return")
    done = play(write("mine.py", source), "--quiet", table=table)
    assert done.out == "1\n"
    assert "loading\n" in done.err
    assert "thinking\n" in done.err


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def decide(view)\n", 'mine.py", line 1\n    def decide(view)\n'),
        ("import no_such_module\n", "No module named 'no_such_module'"),
        ("import sys\nsys.exit()\n", "line 2, in <module>\n    sys.exit()"),
        ("def Decide(view): pass\n", "defines no decide(view)"),
        ("", "defines no decide(view)"),
        ("def decide(): pass\n", "takes 0 positional arguments"),
        ("def decide(view): pass\n", "answered None, but the legal actions are hit, stand."),
        ("def decide(view): return 'Hit'\n", "answered 'Hit'"),
        ("def decide(view): return ['hit']\n", "answered ['hit']"),
        ("class Odd: __repr__ = None\ndef decide(view): return Odd()\n", "answered <Odd"),
        ("import sys\ndef decide(view): sys.exit(0)\n", "SystemExit: 0"),
        ("def decide(view): next(iter(()))\n", "StopIteration"),
        ("def decide(view): decide(view)\n", "RecursionError"),
        ("# \f\ndef decide(view):\n    view.totl\n", "line 3, in decide\n    view.totl\n"),
    ],
)
def test_a_faulty_file_is_explained_and_nothing_is_stored(play, source, cause):
    done = play(write("mine.py", source), code=2)
    assert cause in done.err
    assert "mine.py" in done.err
    assert "user_code.py" not in done.err
    assert not DB.exists() or scalar("SELECT count(*) FROM runs") == 0


@pytest.mark.parametrize(("table", "round_no", "seat"), [("jackblack", 5, 2), ("doudizhu", 1, 3)])
def test_a_late_failure_names_its_place_and_only_the_users_frames(play, table, round_no, seat):
    source = f"""\
def share(view):
    return 1 / ((view.trial_no, view.round_no) != (2, {round_no}))
def decide(view):
    return view.legal[int(share(view))]
"""
    error = play(write("mine.py", source), table=table, code=2).err
    assert f"of Me failed in trial 2, round {round_no}, seat {seat}." in error
    assert [line.strip() for line in error.splitlines() if "File" in line] == [
        'File "mine.py", line 4, in decide',
        'File "mine.py", line 2, in share',
    ]
    assert scalar("SELECT count(*) FROM draws") == 0


def test_a_file_edited_between_runs_is_read_again_and_told_apart(cli, play):
    sources = [CHASE_22, CHASE_22.replace("22", "28")]
    for source in sources:
        play(write("mine.py", source))
    assert hands(1) != hands(2)
    for run_id, source in enumerate(sources, 1):
        digest = hashlib.sha256(source.encode()).hexdigest()
        assert f"{digest}\n{source}" in cli("show", run_id, "--source").out
        assert source not in cli("show", run_id).out
        assert digest[:12] in cli("compare", 1, 2).out


def test_a_function_is_stored_with_its_name_and_source():
    def up_to(limit, view):
        return "hit" if view.total <= limit else "stand"

    run = api.simulate(api.open(), api.jackblack_setup(players={"A": partial(up_to, 20), "B": 25}))
    assert run.players[0].settings["strategy"] == "up_to()"
    assert "view.total <= limit" in run.players[0].settings["source"]


@every_table
def test_a_merged_run_needs_no_file_and_its_source_never_runs(cli, play, table):
    play(write("theirs.py", LEAVES_A_MARK), "--db=theirs.db", table=table)
    report = cli("report", 1, "--full", "--db=theirs.db").out
    Path("mark").unlink()
    Path("theirs.py").unlink()
    play(write("mine.py", AT_RANDOM), table=table)

    cli("merge", "theirs.db", "--verify")
    assert LEAVES_A_MARK in cli("show", 2, "--source").out
    assert cli("report", 2, "--full").out == report
    assert "theirs.py" in cli("report", 2, "--format=html").out
    assert "no strategy was asked again" in cli("verify", 2).out
    assert "theirs.py" in cli("compare", 1, 2).out
    cli("export", 2, "--format=json", "--output=exported")
    assert "view.random.choice" in Path("exported/players.json").read_text()
    assert not Path("mark").exists()


def test_stored_players_cannot_be_played_even_if_their_file_is_there(play):
    play(write("mine.py", LEAVES_A_MARK))
    Path("mark").unlink()
    stored = api.get_run(api.open(), 1).players
    with pytest.raises(api.InputError, match="Stored code is never run"):
        api.simulate(api.open(), api.jackblack_setup(players=stored))
    assert not Path("mark").exists()


def test_a_players_file_runs_no_code(cli):
    write("mine.py", LEAVES_A_MARK)
    files = write("deck", "N 9\n" * 9), write("players", "2\nAnn 25\nMe mine.py\n")
    assert "Code never runs from a players file" in cli("simulate", *files, code=2).err
    assert not Path("mark").exists()


OWN_SEAT = "seat = (SELECT max(seat) FROM players)"
LAST_ROUND = "round_no = (SELECT max(round_no) FROM rounds)"
CHANGES = [
    f"UPDATE draws SET card_no = card_no % 54 + 1 WHERE {OWN_SEAT} AND round_no = 2",
    f"UPDATE hands SET total = total + 1 WHERE {OWN_SEAT} AND {LAST_ROUND}",
    f"UPDATE hands SET card_count = card_count + 1 WHERE {OWN_SEAT} AND {LAST_ROUND}",
    f"UPDATE hands SET outcome = iif(outcome = 'win', 'loss', 'win') WHERE {LAST_ROUND}",
    f"DELETE FROM hands WHERE {OWN_SEAT} AND {LAST_ROUND}",
    f"DELETE FROM draws WHERE {LAST_ROUND}",
    "UPDATE trials SET round_count = round_count + 1 WHERE trial_no = 3",
    f"UPDATE players SET settings = json_set(settings, '$.source', 'pass') WHERE {OWN_SEAT}",
]
CHANGES_OF_PLAYS = [
    f"UPDATE doudizhu_plays SET cards = '3333333' WHERE {OWN_SEAT} AND play_no <= 3",
    f"UPDATE doudizhu_plays SET cards = '' WHERE {OWN_SEAT} AND {LAST_ROUND}",
    f"DELETE FROM doudizhu_plays WHERE play_no > 9 AND {LAST_ROUND}",
]


@every_table
def test_a_changed_row_fails_verify(cli, play, table):
    play(write("mine.py", AT_RANDOM), table=table)
    cli("verify", 1)
    sound = DB.read_bytes()
    for change in CHANGES + CHANGES_OF_PLAYS * (table == "doudizhu"):
        query(change)
        assert "is sound" not in cli("verify", 1, code=1).out, change
        DB.write_bytes(sound)


@pytest.mark.parametrize("size", [3, 9, 40])
def test_a_run_whose_last_rounds_were_dropped_verifies(cli, size):
    deck = write("deck", "".join(f"N {n % 9 + 2}\n" for n in range(size)))
    seats = (f"--player={name}={write('mine.py', AT_RANDOM)}" for name in "ABC")
    cli("simulate", deck, *seats, "--last-round=drop", "--trials=60", "--seed=1")
    assert {ending for (ending,) in query("SELECT ending FROM trials")} == {"dropped", "exhausted"}
    cli("verify")
