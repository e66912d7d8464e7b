"""What `--db` may name, and where the file may be."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import tracemalloc
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import DB, ROOT, finish, query, restore, scalar, write
from tests.reliability.tools import files_here, python

COMMANDS = [
    "simulate",
    "report 1",
    "sweep --vary=Dealer=20 --trials=1",
    "merge good.db",
    "delete 1 --yes",
    "db upgrade",
    "db compact",
    "db backup copy.db",
    "blackjack play",
]

# Another user may not be able to read this checkout or its Python. So the command is first
# rehearsed, to import all that it needs, and the migrations are copied to a public place.
AS_ORDINARY_USER = """
import contextlib, io, os, pathlib, sys
import jackblack_db.studies.sweeps.kind
from jackblack_db.cli.main import run
from jackblack_db.store.schema import migration

_, public, *arguments = sys.argv
migration.shipped_folder = lambda name: pathlib.Path(public, name)
with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
    run([*arguments, "--db", "rehearsal.db"])
os.chdir("/")
if os.geteuid() == 0:
    os.setgid(65534)
    os.setuid(65534)
sys.exit(run(arguments))
"""


def copy_with_pending_wal(statement, target, suffixes=("", "-wal", "-shm")):
    """The files as a crash would leave them, with the statement's effect only in the -wal."""
    with closing(sqlite3.connect(DB, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = wal")
        connection.execute(statement)
        for suffix in suffixes:
            shutil.copyfile(f"{DB}{suffix}", f"{target}{suffix}")
    DB.unlink()


def another_programs(name):
    query("CREATE TABLE runs (x)", db=name)


def another_programs_with_wal(name):
    copy_with_pending_wal("CREATE TABLE runs (x)", name)


def newer(name):
    query("UPDATE alembic_version SET version_num = '9999'", db=restore("0001", name))


def newer_with_wal(name):
    restore("0001")
    copy_with_pending_wal("UPDATE alembic_version SET version_num = '9999'", name, ("", "-wal"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (another_programs, "another program's database"),
        (another_programs_with_wal, "another program's database"),
        (newer, "newer release"),
        (newer_with_wal, "newer release"),
        (lambda name: write(name, "my notes\n" * 100), "not a SQLite database"),
        (lambda name: write(name, "\n"), "not a SQLite database"),
        (os.mkdir, "is a folder"),
        (os.mkfifo, "no ordinary file"),
    ],
)
def test_what_is_not_ours_is_refused_with_its_bytes_unchanged(cli, make, cause):
    cli("simulate", "--db=good.db")
    make("other")
    before = files_here()
    for command in COMMANDS:
        assert cause in cli(*command.split(), "--db=other", code=2).err
    assert cause in cli("merge", "other", "--db=good.db", code=2).err
    assert {name: data for name, data in files_here().items() if name in before} == before


@pytest.mark.parametrize(
    "command",
    [
        "report 1",
        "runs",
        "show 1",
        "compare 1 2",
        "sql SELECT(1)",
        "verify",
        "sweeps",
        "browse",
        "edit 1 --note=x",
        "export 1 -o out",
        "deck export 1",
        "db info",
        *COMMANDS[4:8],
    ],
)
def test_a_mistyped_path_makes_no_file(cli, command):
    assert "no database at typo.db" in cli(*command.split(), "--db=typo.db", code=2).err
    assert list(Path().iterdir()) == []


def test_a_missing_folder_is_named(cli):
    assert "folder nowhere does not exist" in cli("simulate", "--db=nowhere/x.db", code=2).err


@pytest.mark.parametrize("name", ["50%25 ?a=b#c.db", "карты 牌.db", "file:x", "~x.db", "\udcff.db"])
def test_an_odd_path_is_that_very_file(cli, name):
    cli("simulate", "--quiet", "--db", name)
    cli("report", 1, "--db", name)
    assert list(files_here()) == [name]


def test_the_newest_runs_id_is_not_used_again(cli):
    cli("simulate")
    cli("delete", "latest", "--yes")
    cli("db", "compact")
    assert cli("simulate", "--quiet").out == "2\n"


def test_deleting_a_large_run_holds_none_of_it_and_compact_frees_the_space(cli, large):
    cli("delete", 2, "--dry-run")
    tracemalloc.start()
    cli("delete", 2, "--yes")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3_000_000 < 7_000_000 < DB.stat().st_size
    cli("db", "compact")
    assert sum(map(len, files_here().values())) < 1_500_000
    cli("verify")


def test_a_damaged_file_is_a_clear_error(cli, large):
    os.truncate(DB, 5_000_000)
    assert "restore it from a backup" in cli("report", 2, code=1).err


@pytest.fixture
def public_folder():
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "migrations", Path(folder, "migrations"))
        for path in (Path(folder), *Path(folder).rglob("*")):
            path.chmod(0o755)
        yield Path(folder)


def as_ordinary_user(public_folder, *arguments, code=0):
    query("UPDATE runs SET label = 'new' WHERE id = 1", db=restore("0001", "rehearsal.db"))
    done = finish(python(AS_ORDINARY_USER, public_folder, *arguments), code)
    Path("rehearsal.db").unlink()
    return done


@pytest.mark.slow
@pytest.mark.parametrize(
    ("revision", "side_files"),
    [("0004", ()), ("0001", ()), ("0004", ("-wal",)), ("0004", ("-wal", "-shm"))],
)
def test_a_read_only_folder_can_be_reported_from(cli, public_folder, revision, side_files):
    expected = cli("report", 1, "--db", restore(revision, Path("expected.db"))).out
    restore(revision)
    db = public_folder / "locked.db"
    relabel = "UPDATE runs SET label = 'new' WHERE id = 1"
    if side_files:
        copy_with_pending_wal(relabel, db, ("", *side_files))
    else:
        query(relabel)
        shutil.copyfile(DB, db)
    before = {path: path.read_bytes() for path in public_folder.glob("*.db*")}
    for path in before:
        path.chmod(0o444)
    public_folder.chmod(0o555)

    assert as_ordinary_user(public_folder, "report", "new", "--db", db).out == expected
    refusal = as_ordinary_user(public_folder, "delete", 1, "--yes", "--db", db, code=1)
    assert "read-only" in refusal.err
    assert {path: path.read_bytes() for path in public_folder.glob("*.db*")} == before


def test_a_source_with_runs_still_in_its_wal_is_merged_whole_and_unchanged(cli):
    restore("0004")
    copy_with_pending_wal("UPDATE runs SET label = 'new' WHERE id = 1", "other.db", ("", "-wal"))
    before = files_here()
    cli("merge", "other.db")
    assert scalar("SELECT label FROM runs WHERE id = 1") == "new"
    assert before.items() <= files_here().items()


@pytest.mark.slow
def test_a_wheel_carries_its_migrations_data_and_templates():
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir=dist", ROOT]
    subprocess.run(build, check=True, capture_output=True)
    installed = Path("100% installed").resolve()
    with zipfile.ZipFile(next(Path("dist").iterdir())) as wheel:
        wheel.extractall(installed)
    script = """
import jackblack_db as api
api.simulate(api.open(), api.jackblack_setup(api.new_deck()))
api.simulate(api.open(), api.jackblack_setup())
print(api.__file__, *api.render_report(api.open(), format="html"))
"""
    printed = finish(python(script, env=os.environ | {"PYTHONPATH": str(installed)})).out
    assert printed.startswith(str(installed))
    assert "<h1>JackBlack, run 2</h1>" in printed
