"""Each stated limit is refused before any work is done."""

import os
import shlex

import pytest

from tests.helpers import DB, write

THREE = "--player A=1 --player B=1 --player C=1"


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("simulate huge", "256 MiB"),
        ("simulate many", "10,000,000 cards"),
        ("simulate wide", "10,000 characters"),
        ("deck new --size 10000001", "10,000,000"),
        ("simulate --trials 1000000001", "1,000,000,000"),
        ("simulate --trials 10000000", "2,000,000,000"),
        (f"simulate --label {'x' * 101}", "100 characters"),
        (f"simulate --note {'x' * 10_001}", "10,000 characters"),
        (f"sweep {THREE} --vary A=1-30 --vary B=1-30 --vary C=1-12", "10,000"),
        (f"sweep {THREE} --vary A=1-30 --vary B=1-30 --trials 1000000000", "100,000,000,000,000"),
        (f"sweep {THREE} --vary A=1 --jobs 1025", "1,024"),
        ("war simulate --max-turns 1000001", "1,000,000"),
        ("war simulate --trials 10000000", "2,000,000,000"),
        ("blackjack simulate --rounds 100000001", "100,000,000"),
        ("blackjack simulate --rounds 100000000 --trials 4", "2,000,000,000"),
        ("blackjack simulate --player A:10000000.01:1:basic", "10000000.00"),
        ("mahjong simulate --trials 100000000", "2,000,000,000"),
        ("doudizhu simulate --trials 100000000", "2,000,000,000"),
    ],
    ids=lambda value: value[:40],
)
def test_too_much_is_refused(cli, command, limit):
    os.truncate(write("huge", ""), 256 * 2**20 + 1)
    write("many", "10000001\nN 5\n")
    write("wide", "N 5\nN " + "5" * 10_000)
    assert limit in cli(*shlex.split(command), code=2).err
    assert not DB.exists()


def test_too_many_runs_to_compare(cli, monkeypatch):
    monkeypatch.setattr("jackblack_db.studies.compare.comparing.MAX_RUNS_COMPARED", 2)
    for _ in range(3):
        cli("simulate")
    assert "the limit is 2" in cli("compare", 1, 2, 3, code=2).err
