"""Signals and full disks in the middle of every kind of write."""

import resource
import shutil
import signal
import sqlite3
import subprocess
from pathlib import Path

import pytest

from jackblack_db.store.file import connection
from jackblack_db.store.schema.families import HEAD
from tests.helpers import DB, finish, query, restore, scalar, start, wait_until
from tests.reliability.tools import ENDLESS, contents, python, signalled_after, wal_bytes

SIGNALS = {signal.SIGINT: 130, signal.SIGTERM: -signal.SIGTERM, signal.SIGKILL: -signal.SIGKILL}
each_signal = pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)


def stop(process, number, when):
    try:
        wait_until(lambda: when() or process.poll() is not None)
    finally:
        process.send_signal(number)
    return finish(process, code=SIGNALS[number])


@each_signal
def test_a_stopped_run_leaves_no_trace(cli, number):
    cli("simulate")
    before = contents()
    assert stop(start(*ENDLESS), number, when=lambda: wal_bytes() > 3_000_000).out == ""
    assert cli("verify").out.count("is sound") == 2
    assert contents() == before
    assert cli("simulate", "--quiet").out == "2\n"


@pytest.mark.slow
@each_signal
@pytest.mark.parametrize(
    ("command", "statement"),
    [
        ("merge other.db", "INSERT OR FAIL INTO draws"),
        ("delete 1 2 --yes", "DELETE FROM runs"),
        ("db upgrade", "CREATE TABLE wars"),
    ],
)
def test_a_stopped_change_leaves_the_file_as_it_was(cli, number, command, statement):
    restore("0001" if command == "db upgrade" else HEAD)
    cli("simulate", "--db=other.db")
    before = contents()
    finish(signalled_after(statement, number, *command.split()), code=SIGNALS[number])
    assert contents() == before
    cli(*command.split())
    assert contents() != before
    cli("verify")


def test_a_first_use_killed_while_making_the_tables_can_be_retried(cli):
    finish(signalled_after("CREATE TABLE hands", signal.SIGKILL, "simulate"), code=-signal.SIGKILL)
    assert cli("simulate", "--quiet").out == "1\n"


_SIGNAL_IN_MID_VACUUM = """
import os, sys
from sqlalchemy import Engine, event
from jackblack_db.__main__ import main

number = int(sys.argv.pop(1))

@event.listens_for(Engine, "before_cursor_execute")
def arm(connection, cursor, statement, *rest):
    if statement == "VACUUM":
        cursor.connection.set_progress_handler(lambda: os.kill(os.getpid(), number), 100_000)

main()
"""


@pytest.mark.slow
@each_signal
def test_a_stopped_compact_loses_nothing(cli, large, number):
    before = cli("report", 2).out
    finish(python(_SIGNAL_IN_MID_VACUUM, int(number), "db", "compact"), code=SIGNALS[number])
    assert cli("report", 2).out == before
    assert query("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.slow
@each_signal
def test_a_stopped_sweep_keeps_its_finished_points_and_resumes(cli, number):
    cli("simulate")
    sweeping = start("sweep", "--vary=Dealer=24-30", "--trials=40000", "--jobs=1")
    printed = stop(sweeping, number, when=lambda: query("SELECT 1 FROM sweep_points"))
    assert ("sweep --resume 1" in printed.err) == (number == signal.SIGINT)
    kept = query("SELECT * FROM sweep_counts")
    assert 0 < len(kept) < 7 * 400
    cli("sweep", "--resume")
    assert set(kept) < set(query("SELECT * FROM sweep_counts"))
    assert "Sweep 1 is sound: 2,828 rows" in cli("verify").out


def test_ctrl_c_stops_a_query_that_would_never_end(cli):
    cli("simulate")
    # More rows than a table measures before it prints, and then a search that finds none.
    counting = (
        "WITH n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i < 1600"
    )
    process = start("sql", counting)
    assert stop(process, signal.SIGINT, when=process.stdout.readline).err == ""


_INTERRUPT_IN_A_CALLBACK = """
import signal, sys
from sqlalchemy import Engine, event
from jackblack_db.__main__ import main

class Finalised:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def swallow():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        pass

lose = {"finaliser": Finalised, "swallowed": swallow}[sys.argv.pop(1)]
event.listen(Engine, "after_cursor_execute", lambda *call: "INTO runs" in call[2] and bool(lose()))
main()
"""


@pytest.mark.parametrize("place", ["finaliser", "swallowed"])
def test_an_interrupt_that_python_drops_still_stops_the_run(cli, place):
    cli("simulate")
    assert finish(python(_INTERRUPT_IN_A_CALLBACK, place, "war", "simulate"), code=130).err == ""
    assert scalar("SELECT count(*) FROM runs") == 1


def file_size_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["simulate --trials=500", "merge other.db", "delete 1 2 --yes", "db compact", "db upgrade"],
)
def test_a_write_that_the_disk_refuses_changes_nothing(cli, command):
    restore("0001" if command == "db upgrade" else HEAD)
    cli("simulate", "--trials=20", "--db=other.db")
    before = contents()
    # Just the room that SQLite's index of the -wal file takes.
    failure = finish(start(*command.split(), preexec_fn=file_size_limit(32_768)), code=1)
    assert "disk" in failure.err.splitlines()[-1]
    assert contents() == before
    cli(*command.split())


@pytest.mark.slow
def test_a_sweep_that_the_disk_refuses_can_be_resumed(cli):
    cli("simulate")
    sweep = ("sweep", "--vary=Dealer=1-30", "--vary=JackBlack=25-26", "--trials=200")
    assert "disk" in finish(start(*sweep, preexec_fn=file_size_limit(200_000)), code=1).err
    cli("sweep", "--resume")
    assert scalar("SELECT count(*) FROM sweep_points") == 120
    cli("verify")


@pytest.fixture
def small_disk():
    Path("disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=2200k", "tmpfs", "disk"]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user cannot mount a small file system")
    yield Path("disk")
    subprocess.run(["umount", "--lazy", "disk"], check=True)


def test_a_disk_that_is_really_full(cli, small_disk, large):
    # The disk has room for one small file and a little work, but not for two files.
    cli("simulate", "--db=small.db")
    db = Path(shutil.copy("small.db", small_disk / DB))
    before = contents(db)
    assert "Free some disk space" in cli(*ENDLESS, "--db", db, code=1).err
    assert "No space" in cli("export", 2, "--output", small_disk, code=1).err
    assert "disk is full" in cli("db", "backup", small_disk / "copy.db", code=1).err
    assert (list(small_disk.iterdir()), contents(db)) == ([db], before)
    assert cli("simulate", "--quiet", "--db", db).out == "2\n"


@pytest.mark.parametrize("method", ["close", "rollback"])
def test_ctrl_c_while_a_connection_is_given_up_logs_no_traceback(cli, caplog, monkeypatch, method):
    cli("simulate")

    def interrupted(connection):
        getattr(sqlite3.Connection, method)(connection)
        raise KeyboardInterrupt

    opened = connection.connect(DB, "mode=ro")
    monkeypatch.setattr(type(connection.driver_of(opened)), method, interrupted)
    with pytest.raises(KeyboardInterrupt):
        opened.close()
    assert caplog.records == []
