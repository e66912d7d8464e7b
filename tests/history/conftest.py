import shutil
from contextlib import chdir

import pytest

from jackblack_db.cli.main import run
from tests.helpers import write


@pytest.fixture(scope="session")
def _history_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("history")
    ann_and = ["--player", "Ann=24", "--player"]
    with chdir(folder):
        for arguments in (
            [*ann_and, "Bob=27", "--trials=10", "--seed=1", "--label=ten", "--tag=a"],
            [*ann_and, "Cy=5", "--trials=2", "--seed=1", "--tag=a", "--tag=b, c"],
            [write("small.deck", "N 9\nW fig\nS = 2 12\nN 15"), "--note=x"],
        ):
            assert run(["simulate", *arguments, "--quiet", "--db=jackblack.db"]) == 0
    return folder


@pytest.fixture
def history(_history_folder, tmp_path):
    """Runs 1 to 3, of 10, 2 and 1 trials. The last has a deck of its own."""
    shutil.copytree(_history_folder, tmp_path, dirs_exist_ok=True)
