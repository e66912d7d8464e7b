"""Each saved query is right for the games that it names, and empty for the others."""

import sqlite3
from collections import Counter
from contextlib import closing

import pytest

import jackblack_db as api
from jackblack_db.store.schema.catalogue import load_catalogue
from tests.games.blackjack_shoes import play_stacked
from tests.helpers import DB, query
from tests.history.samples import store_every_game

QUERIES = load_catalogue().queries


def rows_of(name, run=""):
    with closing(sqlite3.connect(DB)) as connection:
        return connection.execute(QUERIES[name]["sql_for_run"], {"run": str(run)}).fetchall()


def test_a_query_has_rows_only_for_the_games_that_it_names():
    store_every_game(DB)
    for name, saved in QUERIES.items():
        named = saved["description"].partition(".")[0].removeprefix("Suits ").split(", ")
        for run_id, game in (
            query("SELECT id, game FROM runs") if ":run" in saved["sql_for_run"] else ()
        ):
            assert bool(rows_of(name, run_id)) == (named == ["every game"] or game in named), name


def test_split_hands_are_counted_apart():
    table = {"table": "casino", "rounds": 1500, "seed": 3}
    api.simulate(api.open(), api.blackjack_setup(["A:90000:1:basic"], **table))
    rounds = api.report(api.open(), rounds=True)["rounds"]
    seats, dealers = zip(*(played["hands"] for played in rounds), strict=True)
    hands = [hand for seat in seats for hand in seat.get("split_hands", [seat])]
    assert len(hands) > len(seats) + 20

    def is_bust(hand):
        return hand["total"] > 21

    lengths = sorted((len(hand["cards"]) for hand in (*hands, *dealers)), reverse=True)
    assert [len(cards.split()) for _, _, cards, _ in rows_of("longest_hands")] == lengths[:5]
    assert rows_of("bust_rates")[0] == (
        "A",
        pytest.approx(100 * sum(map(is_bust, hands)) / len(hands), abs=0.05),
    )
    standing = Counter(hand["total"] for hand in hands if not is_bust(hand))
    won = Counter(hand["total"] for hand in hands if hand["net_cents"] > 0)
    assert rows_of("winning_totals") == [(t, standing[t], won[t]) for t in sorted(standing)]
    last_cards = Counter(h["cards"][-1]["face"] for h in (*hands, *dealers) if is_bust(h))
    assert all(last_cards[face] == busts for face, busts in rows_of("busting_cards"))


def test_the_first_round_shows_each_split_hand():
    play_stacked("8T8T T 5T", table="casino")
    assert [(name, total, outcome) for name, _, total, outcome in rows_of("first_round")] == [
        ("A", 18, "loss"),
        ("A", 23, "loss"),
        ("Dealer", 20, None),
    ]
    assert rows_of("bust_rates") == [("A", 50), ("Dealer", 0)]
