import io

import pytest
from hypothesis import HealthCheck, settings

from jackblack_db.cli import console, main
from tests.helpers import Done

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
