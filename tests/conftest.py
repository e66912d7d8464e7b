import gc
import io
import os
import signal
from contextlib import suppress
from functools import cache
from itertools import groupby

import pytest
import typer.main
from hypothesis import HealthCheck, settings

from jackblack_db.cli import console, main
from jackblack_db.store.schema import migration
from jackblack_db.store.schema.families import HEAD
from tests.helpers import Done

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The suite runs thousands of commands in one process. As the program does, build its parser once,
# seldom look for garbage, and start no threads for BLAS.
typer.main.get_command = cache(typer.main.get_command)
gc.set_threshold(100_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A background job may start with Ctrl-C or hang-ups ignored, and passes that on to every program
# that it starts. The tests that send those would then wait in vain.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# Waiting for the disk takes a quarter of the time, so files are kept in memory if it has room.
with suppress(AttributeError, OSError):
    memory = os.statvfs("/dev/shm")
    if memory.f_bavail * memory.f_frsize > 2**32 and not memory.f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")

_SCHEMA = []
_REVISION = f"INSERT INTO alembic_version VALUES ('{HEAD}')"
_migrate = migration.upgrade


def _migrate_or_copy(connection):
    """Most tests start a new file. Copying the first one's schema saves them migrating."""
    is_new = not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar()
    if not (is_new and _SCHEMA):
        _migrate(connection)
        if is_new:
            made = "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid"
            _SCHEMA[:] = [*connection.exec_driver_sql(made).scalars(), _REVISION]
        return
    for statement in _SCHEMA:
        connection.exec_driver_sql(statement)


migration.upgrade = _migrate_or_copy


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as slow any test that needs a browser, and the middle cases of a `sampled` one."""
    for _, of_one_test in groupby(items, lambda item: item.nodeid.partition("[")[0]):
        cases = list(of_one_test)
        if "tab" not in getattr(cases[0], "fixturenames", ()):
            cases = cases[1:-1] if cases[0].get_closest_marker("sampled") else []
        for case in cases:
            case.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("JACKBLACK_DB", "JACKBLACK_DB_JOURNAL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command line in this process, and require the exit code `code`."""
    console.set_up()

    def run(*arguments, code=0, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        exit_code = main.run([str(argument) for argument in arguments])
        done = Done(*capsys.readouterr())
        assert exit_code == code, done.err
        return done

    return run


@pytest.fixture
def _always_compiled(monkeypatch):
    """For a test that plays many small jobs, which together repay compiling."""
    monkeypatch.setattr("jackblack_db.engine.loops._DRAWS_WORTH_COMPILING", 0)
