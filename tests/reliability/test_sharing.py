"""Several processes on one file."""

import signal
import sqlite3
from contextlib import closing

import pytest

import jackblack_db as api
from jackblack_db.engine.registry import game_named
from jackblack_db.store.file.checkpoints import checkpoint_if_due, has_wal_reset_bug
from jackblack_db.store.file.connection import driver_of
from tests.helpers import DB, finish, query, restore, scalar, start, wait_until
from tests.reliability.tools import ENDLESS, files_here, wal_bytes


def eight_writers():
    writers = [start("simulate", "--quiet") for _ in range(8)]
    return sorted(int(finish(writer).out) for writer in writers)


@pytest.mark.slow
def test_eight_writers_succeed_while_a_viewer_holds_a_cursor(cli):
    cli("simulate")
    with closing(sqlite3.connect(DB)) as viewer:
        cursor = viewer.execute("SELECT run_id FROM draws")
        cursor.fetchone()
        assert eight_writers() == list(range(2, 10))
        assert set(cursor) == {(1,)}
    cli("verify")


@pytest.mark.slow
@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_eight_first_uses_at_once_all_succeed(cli, monkeypatch, journal):
    monkeypatch.setenv("JACKBLACK_DB_JOURNAL", journal)
    assert eight_writers() == list(range(1, 9))
    assert scalar("PRAGMA journal_mode") == journal
    cli("verify")


@pytest.mark.slow
def test_every_kind_of_writer_waits_its_turn_and_says_so(cli):
    restore("0001")
    cli("simulate", "--db=other.db")
    commands = [
        "simulate",
        "sweep --vary=Dealer=20-21 --trials=2",
        "merge other.db",
        "delete 1 --yes",
        "db upgrade",
        "db compact",
    ]
    with closing(sqlite3.connect(DB)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        *patient, impatient = [start(*command.split()) for command in [*commands, "simulate"]]
        for process in (*patient, impatient):
            assert any(line.startswith("Waiting for another") for line in process.stderr)
        impatient.send_signal(signal.SIGINT)
        finish(impatient, code=130)
    for process in patient:
        finish(process)
    assert query("SELECT id FROM runs ORDER BY id") == [(2,), (4,), (5,)]
    assert "Sweep 1 is sound" in cli("verify").out


def test_reading_and_backing_up_during_a_write_see_only_whole_runs(cli):
    report = cli("simulate").out
    writer = start(*ENDLESS)
    try:
        wait_until(lambda: wal_bytes() > 1_000_000)
        assert [run["id"] for run in cli("runs", "--format=json").json] == [1]
        assert cli("db", "backup", "copy.db").err == ""
        assert writer.poll() is None
    finally:
        writer.kill()
        writer.communicate()
    assert cli("verify", "--db=copy.db").out.count("is sound") == 2
    assert report.endswith(cli("report", "latest", "--db=copy.db").out)


def test_a_file_keeps_the_journal_mode_that_it_was_given(cli, monkeypatch):
    cli("simulate")
    monkeypatch.setenv("JACKBLACK_DB_JOURNAL", "delete")
    cli("simulate")
    monkeypatch.delenv("JACKBLACK_DB_JOURNAL")
    cli("simulate")
    assert scalar("PRAGMA journal_mode") == "delete"
    monkeypatch.setenv("JACKBLACK_DB_JOURNAL", "off")
    assert "JACKBLACK_DB_JOURNAL must be" in cli("simulate", code=2).err


def test_a_report_that_stops_early_lets_go_of_the_file(cli):
    cli("simulate", "--trials=2")
    with api.open().reading() as connection:
        rounds = game_named("jackblack").report.round_texts(
            connection, api.get_run(api.open()), range(1, 9)
        )
        next(rounds)
    assert list(files_here()) == [DB.name]


@pytest.mark.parametrize(
    ("version", "is_affected"),
    [
        *(((3, 40, 1), True), ((3, 44, 5), True), ((3, 45, 9), True), ((3, 51, 2), True)),
        *(((3, 44, 6), False), ((3, 50, 7), False), ((3, 51, 3), False), ((3, 53, 0), False)),
    ],
)
def test_which_sqlites_have_the_wal_reset_bug(version, is_affected):
    assert has_wal_reset_bug(version) == is_affected


def test_a_checkpoint_never_runs_beside_a_write(cli):
    cli("simulate")
    assert "WAL-reset bug" in cli("db", "info").out
    with api.open().connected() as ours, closing(sqlite3.connect(DB)) as other:
        before = DB.stat().st_size
        ours.exec_driver_sql("CREATE TABLE large AS SELECT zeroblob(20000000)")
        other.execute("BEGIN IMMEDIATE")
        checkpoint_if_due(driver_of(ours), DB)
        assert DB.stat().st_size == before
        other.rollback()
        checkpoint_if_due(driver_of(ours), DB)
        assert DB.stat().st_size > 20_000_000


def test_compact_shrinks_a_file_that_a_viewer_has_open(cli, large):
    with closing(sqlite3.connect(DB)) as viewer:
        viewer.execute("SELECT * FROM runs").fetchall()
        cli("delete", 2, "--yes")
        assert cli("db", "compact").err == ""
        assert DB.stat().st_size + wal_bytes() < 1_500_000
