"""Dou Dizhu's loop, plain and compiled, against the oracle."""

from array import array
from collections import Counter
from functools import cache
from random import Random

import pytest

import jackblack_db as api
from jackblack_db.games.doudizhu import engine, game
from jackblack_db.games.doudizhu.play_table import PLAY_COUNT, complete_table, search_plays
from jackblack_db.games.doudizhu.plays import plays_in
from tests.games import doudizhu_oracle as oracle

TRIALS, SEED = 40, 2**40
TABLES = ["greedy greedy greedy", "random random random", "greedy random greedy"]

each_table = pytest.mark.parametrize("policies", TABLES)
each_speed = pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])


def setup_of(strategies, **rules):
    players = dict(zip("ABC", strategies, strict=True))
    return api.doudizhu_setup(players, trials=TRIALS, seed=SEED, **rules)


@cache
def expected(policies, bidding=False):
    return oracle.play_run(policies.split(), TRIALS, SEED, bidding)


def rows_of(batches):
    tables = {}
    for batch in batches:
        for name, columns in batch.tables.items():
            for row in zip(*columns.values(), strict=True):
                tables.setdefault(name, []).append(dict(zip(columns, row, strict=True)))
    return tables


def counts_in(tables, trial_nos):
    """What a sweep should count of these trials, in the order in which it lists the counts."""
    counts = Counter()
    for hand in tables["hands"]:
        if hand["round_no"] in trial_nos:
            seat, has_won = hand["seat"], hand["outcome"] == "win"
            side = "landlord" if hand["card_count"] == 20 else "peasant"
            counts[seat, "wins" if has_won else "losses"] += 1
            counts[seat, f"games_as_{side}"] += 1
            counts[seat, f"wins_as_{side}"] += int(has_won)
            if side == "landlord":
                counts.update(["games", "won" if has_won else "lost"])
    turns = [turn for turn in tables["doudizhu_plays"] if turn["round_no"] in trial_nos]
    counts["plays"] = len([turn for turn in turns if turn["cards"]])
    keys = [(seat, name) for seat in oracle.SEATS for name in game.COUNTING.counters]
    return [counts[key] for key in (*keys, *game.COUNTING.table_counters)]


@pytest.mark.sampled
@each_table
@each_speed
@pytest.mark.parametrize("bidding", [False, True])
def test_the_rows_are_the_oracles(policies, compiled, bidding, monkeypatch):
    monkeypatch.setattr(engine, "_DEALS_PER_BATCH", 17)
    tables, _ = expected(policies, bidding)
    setup = setup_of(policies.split(), bidding=bidding)
    assert rows_of(engine.play(setup, compiled=compiled)) == tables


@each_table
@each_speed
def test_the_counts_are_the_oracles(policies, compiled):
    tables, _ = expected(policies)
    counts = game.count(setup_of(policies.split()), compiled, [range(13), range(13, TRIALS)])
    assert list(counts) == [counts_in(tables, range(1, 14)), counts_in(tables, range(14, 41))]


@pytest.mark.parametrize("bidding", [False, True])
def test_a_users_strategy_is_shown_the_oracles_views(bidding):
    shown = []

    def decide(view):
        shown.append(view._replace(random=None))
        play = oracle.greedy(view)
        assert view.basic == (play.cards if play else "pass")
        return view.basic

    tables, views = expected("greedy random greedy", bidding)
    setup = setup_of([decide, "random", decide], bidding=bidding)
    assert rows_of(engine.play(setup, compiled=True)) == tables
    assert shown == [view for view in views if view.seat != 2 and len(view.legal) > 1]


def test_the_complete_table_gives_each_hand_the_plays_that_it_holds():
    table, chance, found = complete_table(), Random(1), memoryview(array("H", [0]) * PLAY_COUNT)
    hands = ["".join(chance.sample(oracle.FACES, 20)) for _ in range(200)]
    for hand in map(oracle.packed, [*hands, "333444", "KKKAAA34", "2222BR34", "AAA22234"]):
        count = search_plays(table.arrays, hand, found)
        assert [table.plays[number] for number in found[:count]] == plays_in(hand)


def test_there_is_room_for_every_play():
    _pass, *plays = complete_table().plays
    assert len(plays) == PLAY_COUNT


@pytest.mark.parametrize(
    ("hands", "turns"),
    [
        ("3456799 8 TT", "34567 - - 99"),
        ("3K 578888 6A", "3 5 - K"),
        ("2KK3 46666 A", "3 4 - K 6666"),
        ("333599A 4446KKQ 7", "33399 444KK - - 6 - A - - 5"),
    ],
)
def test_the_oracles_greedy_policy_follows_the_manual(hands, turns):
    held = dict(enumerate(hands.split(), 1))
    played = oracle.play_out(held, 1, dict.fromkeys(held, oracle.greedy))
    assert " ".join(play.cards if play else "-" for _, play in played) == turns
