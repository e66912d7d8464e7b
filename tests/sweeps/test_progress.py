"""A sweep that is stopped, or in which a strategy fails, keeps what it has counted."""

import signal

import pytest

import jackblack_db as api
from jackblack_db.studies.sweeps.workers import process_count
from tests.helpers import DB, finish, query, scalar, start, wait_until, write

SETUPS = {
    "jackblack": lambda: api.jackblack_setup(seed=1, trials=130_000),
    "war": lambda: api.war_setup(seed=1, trials=60_000),
    "mahjong": lambda: api.mahjong_setup(seed=1, trials=130_000),
}


def stop_after(share):
    def progress(share_done):
        if share_done >= share:
            raise KeyboardInterrupt

    return progress


def figures(result):
    return [{k: v for k, v in row.items() if "command" not in k} for row in result.rows]


@pytest.mark.sampled
@pytest.mark.parametrize("game", SETUPS)
def test_one_point_goes_on_from_where_it_stopped(cli, game):
    setup, options = SETUPS[game](), {"rotate_seats": game == "jackblack", "jobs": 1}
    with pytest.raises(KeyboardInterrupt):
        api.sweep(api.open(), setup, {}, progress=stop_after(0.3), **options)
    assert 0.3 <= scalar("SELECT avg(trials) FROM sweep_progress") / setup.trials < 1
    assert "Sweep 1 is sound" in cli("verify").out
    cli("merge", DB, "--db=copy.db")

    unbroken = figures(api.sweep(api.open("whole.db"), setup, {}, **options))
    for db in (DB, "copy.db"):
        shares = []
        assert figures(api.resume_sweep(api.open(db), 1, progress=shares.append)) == unbroken
        assert min(shares) >= 0.3
        assert query("SELECT * FROM sweep_progress", db=db) == []


@pytest.mark.slow
def test_a_slow_strategy_is_saved_within_a_point_even_if_it_is_killed(cli):
    slow = "import os, time\ndef decide(view):\n    time.sleep(float(os.environ.get('NAP', 0)))\n"
    write("mine.py", slow + "    return view.legal[view.total > 20]")
    command = ("sweep", "--vary=Dealer=mine.py", "--trials=200", "--seed=1", "--format=json")
    cli("simulate")
    sweeping = start(*command, "--jobs=2", env={"NAP": "0.003"})
    try:
        wait_until(lambda: query("SELECT 1 FROM sweep_progress"))
    finally:
        sweeping.kill()
    finish(sweeping, code=-signal.SIGKILL)
    assert cli(*command, "--resume").json == cli(*command).json


def test_changed_progress_is_noticed(cli):
    with pytest.raises(KeyboardInterrupt):
        api.sweep(api.open(), SETUPS["mahjong"](), {}, jobs=1, progress=stop_after(0.1))
    query("UPDATE sweep_progress SET counts = json_set(counts, '$[0][0]', 999)")
    assert "sweep_progress with point_no 1 has other counts" in cli("verify", code=1).out
    query("UPDATE sweep_progress SET trials = 5")
    assert "Sweep 1 is damaged" in cli("mahjong", "sweep", "--resume", code=1).err


def test_progress_goes_when_a_merge_brings_the_finished_point(cli):
    with pytest.raises(KeyboardInterrupt):
        api.sweep(api.open(), SETUPS["mahjong"](), {}, jobs=1, progress=stop_after(0.1))
    cli("db", "backup", "other.db")
    cli("mahjong", "sweep", "--resume", "--db=other.db")
    cli("merge", "other.db")
    assert query("SELECT * FROM sweep_progress") == []


@pytest.mark.parametrize(
    "size", ["--trials=150 --jobs=1", "--trials=150 --jobs=2", "--precision=3%"]
)
def test_a_failing_strategy_costs_only_its_own_point(cli, size):
    write("bad.py", "def decide(view):\n    return 'stand' if view.trial_no < 20 else 1 / 0\n")
    failure = cli("sweep", "--vary=Dealer=20,bad.py,25", "--seed=1", *size.split(), code=2).err
    assert "1 point of 3 failed" in failure
    assert "failed in trial 20," in failure
    kept = cli("sweeps", "show", 1, "--format=json").json
    trials = scalar("SELECT trials FROM sweeps")
    alone = cli(
        "sweep", "--vary=Dealer=20,25", "--seed=1", "--trials", trials, "--format=json"
    ).json
    assert [row["wins"] for row in kept] == [row["wins"] for row in alone]


def test_a_sweep_in_which_every_point_fails_is_not_kept(cli):
    write("bad.py", "def decide(view):\n    return 'stand' if view.trial_no < 20 else 1 / 0\n")
    cli("sweep", "--vary=Dealer=bad.py", code=2)
    assert query("SELECT 1 FROM sweeps UNION SELECT 1 FROM sweep_progress") == []


@pytest.mark.slow
def test_ctrl_c_does_not_wait_for_a_sitting(cli):
    """Ten players' longest sitting takes minutes, so waiting for it would run out our patience."""
    players = [f"--player=P{n}:10000000:0.01:basic" for n in range(10)]
    table = ("blackjack", "sweep", "--table=casino", *players, "--jobs=2")
    cli(*table, "--rounds=10000", "--trials=2")
    sweeping = start(*table, "--vary=rounds=1,100000000", "--trials=2")
    wait_until(lambda: query("SELECT 1 FROM sweep_points WHERE sweep_id = 2"))
    sweeping.send_signal(signal.SIGINT)
    sweeping.wait(timeout=20)
    assert "--resume 2" in finish(sweeping, code=130).err


def test_windows_gets_no_more_processes_than_it_allows():
    assert [process_count(128, 128, system) for system in ("win32", "linux")] == [61, 128]
