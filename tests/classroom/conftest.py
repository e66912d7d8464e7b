import pytest

import jackblack_db as api
from tests.helpers import write
from tests.jackblack import example


@pytest.fixture
def small():
    """The course's example, as the files `deck` and `players`."""
    return api.jackblack_setup(write("deck", example.DECK), write("players", example.PLAYERS))


@pytest.fixture
def hard():
    """An edge-case deck and its players, as the files `deck` and `players`."""
    players = api.read_players(write("players", "3\nAnn 20\nBob 26\nCy 23\n"))
    write("deck", "".join(api.deck_lines(api.edge_case_deck(players))))
    return api.jackblack_setup("deck", "players")
