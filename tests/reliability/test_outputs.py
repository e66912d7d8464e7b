"""Writing a file loses nothing else."""

import errno
import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.cli.console import is_closed_pipe
from tests.helpers import DB, PROGRAM, finish, scalar, write
from tests.reliability.tools import files_here, signalled_after


def shell(line):
    line = f'J() {{ {shlex.quote(PROGRAM)} "$@"; }}; {line}'
    done = subprocess.run(["bash", "-c", line], capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.sampled
@pytest.mark.parametrize(
    "command",
    [
        "odds my.deck -o my.deck",
        "odds my.deck -o sub/../my.deck",
        "odds my.deck -o soft",
        "odds soft -o hard",
        "odds my.deck -o ~/my.deck",
        "odds -o defaultDeck.data",
        "sweep my.deck players --vary A=5 -o players",
        "sweep --vary Dealer=5 --db new.db -o new.db",
        "sweep --vary Dealer=5 --db new.db -o new.db-wal",
        "compare --deck my.deck --by seat -o my.deck",
        "report 1 -o to-journal",
        "odds -o jackblack.db-shm",
        "db backup jackblack.db-journal",
        "db backup to-journal --force",
        "db backup jackblack.db-wal --db runs.csv",
        "export 1 -o . --force --db runs.csv",
        "simulate --quiet --db jackblack.db-wal",
        "simulate --quiet --db old",
        "report 1 -o loop",
        "simulate --quiet --db loop",
        "sweep --vary Dealer=5 -o nowhere/out",
    ],
)
def test_no_output_lands_on_an_input_or_a_database(cli, monkeypatch, tmp_path, command):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("my.deck", "defaultDeck.data"):
        write(name, "N 5\nN 9\n")
    write("players", "A 20\nB 25\n")
    for db in (DB, "runs.csv", "old-journal"):
        cli("simulate", "my.deck", "--db", db)
    Path("sub").mkdir()
    Path("hard").hardlink_to("my.deck")
    for link, target in {"soft": "my.deck", "to-journal": f"{DB}-journal", "loop": "loop"}.items():
        Path(link).symlink_to(target)
    before = files_here()
    cli(*command.split(), code=2)
    assert files_here() == before


@pytest.mark.sampled
@pytest.mark.parametrize("place", ["/dev/stdout", "/dev/fd/3", "log"])
@pytest.mark.parametrize("redirection", [">>", ">"])
def test_an_open_file_is_added_to(cli, place, redirection):
    cli("simulate")
    write("log", "old\n")
    shell(f"{{ echo a; J sql 'select 7 n' -o {place} 3>&1; echo z; }} {redirection} log")
    assert Path("log").read_text() == "old\n" * (redirection == ">>") + "a\nn\n7\nz\n"


@pytest.mark.parametrize("mode", [0o600, 0o664])
@pytest.mark.parametrize(
    "command", ["report 1 -o runs.csv", "db backup runs.csv --force", "export 1 -o . --force"]
)
def test_a_replaced_file_keeps_its_mode(cli, command, mode):
    cli("simulate")
    Path(write("runs.csv", "old")).chmod(mode)
    cli(*command.split())
    assert Path("runs.csv").read_bytes() != b"old"
    assert Path("runs.csv").stat().st_mode & 0o777 == mode


def test_a_forced_export_leaves_one_runs_tables_and_the_users_files(cli):
    cli("war", "simulate", "--max-turns=3")
    cli("simulate")
    for format in ("csv", "json", "parquet"):
        cli("export", 1, "-o", "out", "--format", format)
    write("out/doudizhu_plays.csv", "my own")
    for format in ("csv", "parquet", "csv"):
        cli("export", 2, "-o", "out", "--force", "--format", format)
        cli("export", 2, "-o", "fresh", "--force", "--format", format)
    out, fresh = ({path.name for path in Path(name).iterdir()} for name in ("out", "fresh"))
    assert out - fresh == {"doudizhu_plays.csv"}
    assert {"runs.csv", "runs.parquet"} < fresh < out


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_terminated_export_leaves_no_hidden_file(cli, number):
    cli("simulate")
    finish(signalled_after("SELECT hands.run_id", number, "export", 1, "-o", "out"), code=-number)
    assert list(Path("out").iterdir()) == []


def test_the_longest_names_and_lines_work(cli):
    cli("simulate", write("deck", "N 5".ljust(10_000) + "\r\n"))
    for command, letter in ((("report", 1, "-o"), "r"), (("db", "backup"), "b")):
        cli(*command, letter * 255)
        assert Path(letter * 255).stat().st_size
    assert "too long" in cli("report", 1, "-o", "x" * 256, code=2).err


@pytest.mark.slow
def test_closed_streams():
    assert shell("J simulate 2>&- >report").returncode == 0
    assert "FINAL TALLY" in Path("report").read_text()
    assert "Cannot write to standard output" in shell("J runs >&-").stderr
    assert "Nothing was deleted" in shell("J delete 1 <&-").stderr
    assert scalar("SELECT count(*) FROM runs") == 1


def test_only_windows_calls_a_closed_pipe_an_invalid_argument():
    error = OSError(errno.EINVAL, os.strerror(errno.EINVAL))
    assert (is_closed_pipe(error, "win32"), is_closed_pipe(error, "linux")) == (True, False)


def test_the_api_keeps_a_backup_off_the_side_files(cli):
    cli("simulate")
    with pytest.raises(api.InputError, match="side file"):
        api.backup(api.open(), f"{DB}-journal")
