import shlex
import shutil
import signal
from contextlib import suppress
from pathlib import Path

import pytest
from distributed import LocalCluster

import jackblack_db as api
from tests.helpers import DB, finish, processes_under, query, scalar, start, wait_until, write
from tests.tournaments.samples import SMALL, figures, hitting_to, standings, write_class

# While the file `held/hold` exists, it says so in its own folder and waits in a later table.
HELD = """import os, time
def decide(view):
    while view.trial_no == 35 and view.seat == 2 and os.path.exists("held/hold"):
        open("waiting", "w").close()
        time.sleep(0.1)
    return "hit" if view.total <= 24 else "stand"
"""
# Tables that end in quick succession are saved together, so the first one is made to take a while.
UNHURRIED = """import os, time
def decide(view):
    if view.trial_no == 39 and view.round_no == 1 and os.path.exists("held/hold"):
        time.sleep(0.6)
    return "stand"
"""
TERMS = ("class", *SMALL, "--time-limit=600")


def stop_part_way(how=signal.SIGINT, code=130):
    write_class(ann=UNHURRIED, bob=20, zed=HELD)
    for folder in ("held", "tmp"):
        Path(folder).mkdir()
    write("held/hold", "")
    temporary = {"TMPDIR": str(Path("tmp").resolve())}
    process = start("tournament", *TERMS, "--jobs=1", "--allow=held", env=temporary)
    try:
        wait_until(lambda: any(Path("tmp").glob("*/waiting")))
        wait_until(lambda: scalar("SELECT count(wins) FROM tournament_seats"))
        assert processes_under("tmp")
    finally:
        process.send_signal(how)
        done = finish(process, code)
    wait_until(lambda: not processes_under("tmp") and not any(Path("tmp").iterdir()))
    Path("held/hold").unlink()
    return done


@pytest.mark.slow
@pytest.mark.parametrize(("how", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_tournament_leaves_nothing_running_and_resumes(cli, how, code):
    stopped = stop_part_way(how, code)
    shown = cli("tournaments", "show", 1, "--format=json")
    assert {(row["status"], row["rank"]) for row in shown.json} == {("unfinished", None)}
    assert query("SELECT DISTINCT status FROM tournament_results") == [("unfinished",)]
    resume = "jackblack-db tournament --resume 1 --strategy class"
    assert resume in shown.err
    assert how == signal.SIGKILL or f"{resume} --allow held" in stopped.err
    assert resume in cli("tournament", "--resume", code=2).err

    unbroken = figures(standings(cli, *TERMS, "--db=unbroken.db"))
    cli("db", "backup", "copy.db")
    assert figures(standings(cli, *shlex.split(resume)[2:])) == unbroken
    assert figures(standings(cli, *TERMS, "--resume", "--db=copy.db")) == unbroken
    assert "finished already" in cli("tournament", *TERMS, "--resume").err


def test_a_changed_entrant_cannot_resume_but_a_moved_one_can(cli):
    stop_part_way()
    shutil.copytree("class", "moved")
    write("moved/stranger.py", "1 / 0")
    write("class/bob.py", hitting_to(21))
    assert (
        "'bob' is missing from what was named, or has changed"
        in cli("tournament", *TERMS, "--resume", code=2).err
    )
    assert "No stored tournament" in cli("tournament", *TERMS, 22, "--resume", code=2).err
    rows = standings(cli, "--resume", 1, "--strategy=moved")
    assert {name: row["status"] for name, row in rows.items()} == dict.fromkeys(
        ("ann", "bob", "zed"), "ranked"
    )


@pytest.mark.slow
def test_a_merge_copies_a_tournament_and_brings_it_up_to_date(cli):
    stop_part_way()
    cli("tournaments", "edit", 1, "--label=week3", "--tag=a", "--note=Kept")
    cli("tournament", 20, 25, "--label=week3", "--db=main.db")
    merged = cli("merge", DB, "--db=main.db")
    assert "Added 1 tournament" in merged.out
    assert "'week3-" in merged.err
    finished = standings(cli, *TERMS, "--resume")
    assert "Brought 1 tournament up to date" in cli("merge", DB, "--verify", "--db=main.db").out
    assert "Added 0 tournaments; 1 already here" in cli("merge", DB, "--db=main.db").out
    copy = api.tournament_report("main.db", 2)
    assert (copy.rows, copy.tournament.tags, copy.tournament.note) == (
        list(finished.values()),
        ["a"],
        "Kept",
    )


def test_it_is_listed_labelled_and_deleted_with_its_deck(cli):
    write_class(ann=25)
    first = cli("tournament", "class", 20, *SMALL, "--label=one", "--tag=a", "--note=Hello").out
    assert cli("tournaments", "show", "one").out == first
    assert "already has the label" in cli("tournament", 20, 25, "--label=one", code=2).err
    assert scalar(
        "SELECT settings ->> 'source' FROM tournament_entrants WHERE name = 'ann'"
    ) == hitting_to(25)
    [listed] = cli("tournaments", "--tag=a", "--format=json").json
    assert (listed["label"], listed["entrants"], listed["played"]) == ("one", 2, 2)
    assert cli("tournaments", "--game=doudizhu", "--format=json").json == []
    cli("tournaments", "delete", "one", "--yes")
    assert query("SELECT * FROM tournament_seats") == query("SELECT * FROM decks") == []


def test_verify_never_runs_stored_code(cli, monkeypatch):
    write_class(ann="# Mine.\n" + hitting_to(25))
    cli("tournament", "class", 20, 22, *SMALL)
    monkeypatch.setattr("jackblack_db.execution.guard.Sandbox", None)
    assert "4 of its 6 tables went unplayed" in cli("verify").out
    cli("tournaments", "show", 1)
    assert cli("tournaments", "tables", 1).err == ""
    write("class/ann.py", hitting_to(25))
    assert "not give these counts: class/ann.py" in cli("tournaments", "tables", 1).err
    assert "has changed" in cli("verify", "--tournament=1", "--strategy=class/ann.py", code=2).err


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        "UPDATE tournament_seats SET wins = wins + 1 WHERE table_no = 3",
        "UPDATE tournament_seats SET by_block = replace(by_block, '[', '[1,') WHERE table_no = 3",
        "UPDATE tournament_seats SET by_block = 'x'",
        "UPDATE tournament_seats SET seat = 3 - seat",
        "UPDATE tournament_seats SET wins = NULL WHERE table_no = 1",
        "DELETE FROM tournament_seats WHERE table_no = 6",
        "DELETE FROM tournament_entrants WHERE entrant_no = 3",
        "UPDATE tournament_entrants SET max_hit = 21 WHERE entrant_no = 1",
        "UPDATE tournament_entrants SET max_hit = 'x'",
        "UPDATE tournament_entrants SET status = 'timed out' WHERE entrant_no = 1",
        "UPDATE tournament_standings SET rank = 1",
        "UPDATE tournament_standings SET win_low = win_low + 0.001",
        "DELETE FROM tournament_standings WHERE entrant_no = 2",
        "UPDATE tournaments SET seed = 2",
        "UPDATE tournaments SET trials = 41",
        "UPDATE tournaments SET seats = 3",
        "UPDATE tournaments SET rules = '[1]'",
        "UPDATE tournaments SET time_limit = 'x'",
        "DELETE FROM cards WHERE card_no = 2",
    ],
)
def test_verify_catches_a_change_and_nothing_else_crashes_on_it(cli, change):
    write_class()
    cli("tournament", 10, 20, 25, *SMALL)
    assert "Tournament 1 is sound: 15 rows" in cli("verify").out
    query(change)
    assert "Tournament 1 FAILS" in cli("verify", code=1).out
    cli("merge", DB, "--verify", "--db=other.db", code=1)
    with suppress(api.DamagedError):
        api.tournament_report(DB)


def test_repair_names_a_damaged_tournament_and_clears_what_a_deleted_one_left(cli):
    for _ in range(2):
        cli("tournament", 20, 25, "--trials=1")
    query("DELETE FROM tournaments WHERE id = 1")
    query("DELETE FROM tournament_seats WHERE tournament_id = 2 AND entrant_no = 1")
    report = cli("db", "repair", code=1).out
    assert "left of the deleted tournament 1" in report
    assert "Tournament 2 is damaged" in report


@pytest.mark.slow
def test_a_cluster_gives_the_same_standings_and_outlives_a_fatal_entrant(cli):
    fatal = (
        "import os\ndef decide(view):\n    return os._exit(1) if view.trial_no == 20 else 'stand'\n"
    )
    write_class(ann=25, bob=20, cy=fatal)
    where = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **where) as cluster:
        rows = standings(cli, "class", 22, *SMALL, f"--scheduler={cluster.scheduler_address}")
    assert (rows["cy"]["status"], rows["cy"]["line"]) == ("killed its process", 3)
    assert figures(rows) == figures(standings(cli, "class", 22, *SMALL))
