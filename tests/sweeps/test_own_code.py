"""Users' strategies reach worker processes, and never run from the database."""

import os
import signal
from pathlib import Path

import pytest

import jackblack_db as api
from tests.helpers import finish, query, start, wait_until, write

TO_25 = 'def decide(view):\n    return "hit" if view.total <= 25 else "stand"\n'
SWEEP = ("sweep", "--vary=Dealer=25,mine.py", "--seed=1")
LONG = ("--trials=150", "--jobs=2")


def test_a_file_with_neighbours_classes_and_caches_is_played_in_other_processes():
    write("neighbour.py", "LIMIT = 25\n")
    write(
        "mine.py",
        """
import dataclasses, functools, os, pathlib
import neighbour

@dataclasses.dataclass
class Plan:
    limit: int

@functools.cache
def hits(total):
    pathlib.Path(f"pid-{os.getpid()}").touch()
    print("thinking")
    return total <= Plan(neighbour.LIMIT).limit

def decide(view):
    return "hit" if hits(view.total) else "stand"
""",
    )
    done = finish(sweeping := start(*SWEEP, *LONG, "--format=json"))
    assert done.json[0]["wins"] == done.json[2]["wins"]
    assert "thinking" in done.err
    assert list(Path().glob("pid-*"))
    assert not Path(f"pid-{sweeping.pid}").exists()


def test_functions_are_values_too_even_those_that_cannot_be_pickled():
    with Path("log").open("w") as file:

        def logging(view):
            return "hit" if file.write(".") and view.total <= 25 else "stand"

        values = [
            25,
            logging,
            *(lambda v, n=n: "hit" if v.total <= n else "stand" for n in (25, 9)),
        ]
        setup = api.jackblack_setup(seed=1, trials=40)
        rows = api.sweep(api.open(), setup, {"Dealer": values}, jobs=2).rows[::2]
    assert [row["wins"] == rows[0]["wins"] for row in rows] == [True, True, True, False]
    assert len({row["settings"]["Dealer"] for row in rows}) == 4


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_the_sweep_even_in_an_endless_strategy(number):
    write(
        "mine.py",
        "import os, time\ndef decide(view):\n"
        "    open(f'pid-{os.getpid()}', 'w').close()\n    time.sleep(600)\n",
    )
    sweeping = start("sweep", "--vary=Dealer=mine.py", *LONG)
    try:
        wait_until(lambda: list(Path().glob("pid-*")))
    finally:
        os.kill(sweeping.pid, number)
    # The workers share its pipes, so these close only when all have ended.
    finish(sweeping, code=130 if number == signal.SIGINT else -number)


def test_resuming_needs_the_same_file_named_again(cli):
    write("mine.py", TO_25)
    whole = cli(*SWEEP, "--trials=5").out
    for again in (
        ("sweep", "--resume", 1, "--strategy=mine.py"),
        (*SWEEP, "--trials=5", "--resume"),
    ):
        for table in ("sweep_counts", "sweep_points"):
            query(f"DELETE FROM {table} WHERE point_no = 2")
        assert "--resume 1 --strategy mine.py" in cli("sweeps", "show", 1).out
        assert "Stored code is never run" in cli("sweep", "--resume", code=2).err
        write("mine.py", TO_25.replace("25", "20"))
        assert "has changed" in cli(*again, code=2).err
        write("mine.py", TO_25)
        assert cli(*again).out == whole


def test_verify_says_what_it_could_not_replay(cli):
    write("mine.py", f"open('ran', 'w').close()\n{TO_25}")
    cli(*SWEEP, "--trials=5")
    Path("ran").unlink()
    query("UPDATE sweep_counts SET busts = busts + 1 WHERE point_no = 2")
    found = " ".join(cli("verify").out.split())
    assert "Sweep 1 was checked only in part: 16 rows match" in found
    assert "1 of its 2 points went unplayed, for lack of mine.py" in found
    assert not Path("ran").exists()
    assert "point_no 2" in cli("verify", "--sweep=1", "--strategy=mine.py", code=1).out
    query("UPDATE sweep_counts SET busts = busts - 1 WHERE point_no = 2")
    assert "is sound: 28 rows" in cli("verify", "--sweep=1", "--strategy=mine.py").out
