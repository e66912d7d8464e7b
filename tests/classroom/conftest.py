import pytest

import jackblack_db as api
from tests.helpers import write
from tests.jackblack import example

SIX_ROUNDS = (
    "N 1|N 1|N 2|S & 2 9|N 12|N 6|S % 22 23|N 15|N 15|N 9|N 8|N 6|N 11|N 12|N 5|N 15|N 15|N 15|"
    "N 12|N 12|N 12|S + 1 15|N 15|S + 1 15|N 9|N 15|N 6|N 15|S @ 12 26|N 15|N 9|N 12|N 11|N 4|"
    "N 15|N 15|N 15|W immediately"
)


@pytest.fixture
def small():
    """The course's example, as the files `deck` and `players`."""
    return api.jackblack_setup(write("deck", example.DECK), write("players", example.PLAYERS))


@pytest.fixture
def hard():
    """Six rounds that meet the common slips, as the files `deck` and `players`."""
    write("deck", "38\n" + SIX_ROUNDS.replace("|", "\n") + "\n")
    return api.jackblack_setup("deck", write("players", "3\nAnn 20\nBob 26\nCy 23\n"))
