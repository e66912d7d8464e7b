import shutil

import pytest

import jackblack_db as api
from tests.helpers import DB


@pytest.fixture(scope="session")
def _large_file(tmp_path_factory):
    database = api.open(tmp_path_factory.mktemp("large") / "large.db")
    api.simulate(database, api.jackblack_setup())
    api.simulate(database, api.jackblack_setup(trials=1_000, seed=1))
    return database.path


@pytest.fixture
def large(_large_file):
    """The database starts with a small run 1, and a run 2 of about 8 MB."""
    return shutil.copyfile(_large_file, DB)
