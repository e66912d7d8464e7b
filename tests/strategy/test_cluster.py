"""A real Dask scheduler and two worker processes, on loopback."""

import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from tests.helpers import DB, finish, free_port, start, wait_until, write

SWEEP = ("sweep", "--vary=Dealer=21-28", "--trials=60000", "--seed=3", "--format=json")


@pytest.fixture
def dask(tmp_path):
    """Starts `dask` commands, and ends them after the test."""
    processes = []

    def launch(*arguments):
        command = [Path(sys.executable).with_name("dask"), *arguments, "--host=127.0.0.1"]
        local_only = ["--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        processes.append(subprocess.Popen([*command, *local_only], stderr=subprocess.DEVNULL))
        return processes[-1]

    yield launch
    for process in processes:
        process.kill()
        process.wait()


def test_a_sweep_survives_the_death_of_a_worker_with_the_same_counts(cli, dask):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    dask("scheduler", f"--port={port}")
    options = ("--nthreads=1", "--no-nanny", "--local-directory=.")
    workers = [dask("worker", address, f"--name={name}", *options) for name in ("doomed", "spared")]
    with Client(address, timeout=60) as client:
        client.wait_for_workers(2, timeout=60)
        [doomed] = [
            a for a, w in client.scheduler_info()["workers"].items() if w["name"] == "doomed"
        ]
        sweeping = start(*SWEEP, "--scheduler", address)
        wait_until(lambda: client.processing([doomed])[doomed])
        workers[0].kill()
        on_cluster = finish(sweeping).json
        assert len(client.nthreads()) == 1
    assert on_cluster == cli(*SWEEP).json


def test_every_game_and_a_users_strategy_count_the_same_on_a_cluster(cli):
    write("mine.py", "def decide(view):\n    return view.random.choice(view.legal)\n")
    sweeps = [
        "sweep --vary=Dealer=mine.py,chase",
        "war sweep --vary=players=2-3 --max-turns=50",
        "blackjack sweep --vary=Player=basic,mine.py",
        "mahjong sweep",
        "doudizhu sweep --vary=Player1=random,mine.py",
    ]
    local_only = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **local_only) as cluster:
        for sweep in sweeps:
            command = (*sweep.split(), "--trials=31", "--seed=2", "--format=json")
            on_cluster = cli(*command, "--scheduler", cluster.scheduler_address).json
            assert on_cluster == cli(*command, "--jobs=1").json


@pytest.mark.parametrize(("doomed", "cause"), [(0, "The work failed"), (1, "No worker is left")])
def test_the_death_of_the_scheduler_or_of_every_worker_is_explained(dask, doomed, cause):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    options = ("--nthreads=1", "--no-nanny", "--local-directory=.")
    processes = dask("scheduler", f"--port={port}"), dask("worker", address, *options)
    with Client(address, timeout=60) as client:
        client.wait_for_workers(1, timeout=60)
        sweeping = start(*SWEEP, "--trials=9000000", "--scheduler", address)
        wait_until(lambda: any(client.processing().values()))
    processes[doomed].kill()
    printed = finish(sweeping, code=1).err
    assert (cause in printed, "--resume 1" in printed) == (True, True)


def test_an_unreachable_scheduler_is_a_clear_error(cli):
    failure = cli(*SWEEP, f"--scheduler=tcp://127.0.0.1:{free_port()}", code=1)
    assert "Cannot reach the Dask scheduler" in failure.err
    assert not DB.exists()
