"""A real Dask scheduler and two worker processes, on loopback."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from tests.helpers import DB, ROOT, finish, free_port, start, wait_until, write
from tests.strategy.samples import PLAYS_LIKE, outcomes, write_samples

pytestmark = pytest.mark.slow
SWEEP = ("sweep", "--vary=Dealer=21-28", "--trials=60000", "--seed=3", "--format=json")


@pytest.fixture
def dask(tmp_path):
    """Starts `dask` commands, and ends them after the test."""
    processes = []

    def launch(*arguments, **options):
        command = [Path(sys.executable).with_name("dask"), *arguments, "--host=127.0.0.1"]
        local_only = ["--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        processes.append(
            subprocess.Popen([*command, *local_only], stderr=subprocess.DEVNULL, **options)
        )
        return processes[-1]

    yield launch
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def cluster_of(dask):
    """Starts a scheduler and one worker with two threads, in a folder with no strategy in it."""

    def launch(**options):
        port = free_port()
        address = f"tcp://127.0.0.1:{port}"
        Path("elsewhere").mkdir()
        dask("scheduler", f"--port={port}", cwd="elsewhere")
        arguments = ("--nthreads=2", "--no-nanny", "--local-directory=.")
        dask("worker", address, *arguments, cwd="elsewhere", **options)
        with Client(address, timeout=60) as client:
            client.wait_for_workers(1, timeout=60)
        return f"--scheduler={address}"

    return launch


def test_strategies_with_modules_and_globals_count_the_same_in_a_workers_threads(cli, cluster_of):
    write_samples()
    assert outcomes(cli, PLAYS_LIKE, cluster_of()) == outcomes(cli, PLAYS_LIKE.values())


@pytest.mark.parametrize(
    ("file", "added", "theirs"),
    [
        ("jackblack_db/version.py", "__version__ = '9.9'", "jackblack-db 9.9"),
        ("jackblack_db/core/shuffle.py", "# edited", "(code "),
        ("jackblack_db/version.py", "import sys; sys.version_info = (3, 99, 0)", "Python 3.99"),
        ("jackblack_db/studies/sweeps/cluster_worker.py", "del installation", "an older"),
    ],
)
def test_a_worker_with_other_code_is_refused(cli, cluster_of, file, added, theirs):
    shutil.copytree(ROOT / "jackblack_db", "other/jackblack_db")
    write(f"other/{file}", f"{(ROOT / file).read_text()}\n{added}\n")
    scheduler = cluster_of(env=os.environ | {"PYTHONPATH": str(Path("other").resolve())})
    refusal = cli(*SWEEP, scheduler, code=1).err
    assert theirs in refusal.splitlines()[-2]
    assert "restart it" in refusal
    assert not DB.exists()


def test_ctrl_c_frees_a_worker_that_is_stuck_or_says_how_to(cli, cluster_of):
    scheduler, mark = cluster_of(), Path("started").resolve()

    def stopped_in(statement):
        mark.unlink(missing_ok=True)
        write(
            "stuck.py", f"import time\ndef decide(view):\n open({str(mark)!r}, 'w')\n {statement}"
        )
        sweeping = start("sweep", "--vary=Dealer=stuck.py", scheduler)
        wait_until(mark.exists)
        sweeping.send_signal(signal.SIGINT)
        return finish(sweeping, code=130).err

    assert "worker" not in stopped_in("while True: pass")
    write_samples()
    finish(start("sweep", "--vary=Dealer=low/mine.py", "--trials=2", scheduler))
    assert "start `dask worker` again" in stopped_in("time.sleep(600)")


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
