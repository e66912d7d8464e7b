"""Dou Dizhu's loop, plain and compiled, against the oracle."""

from collections import Counter
from functools import cache

import pytest

import jackblack_db as api
from jackblack_db.games.doudizhu import engine, game
from jackblack_db.games.doudizhu.loop import PLAY_COUNT, complete_table
from tests.games import doudizhu_oracle as oracle

TRIALS, SEED = 40, 2**40
TABLES = ["greedy greedy greedy", "random random random", "greedy random greedy"]

each_table = pytest.mark.parametrize("policies", TABLES)
each_speed = pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])


def setup_of(strategies):
    return api.doudizhu_setup(dict(zip("ABC", strategies, strict=True)), trials=TRIALS, seed=SEED)


@cache
def expected(policies):
    return oracle.play_run(policies.split(), TRIALS, SEED)


def rows_of(batches):
    tables = {}
    for batch in batches:
        for name, columns in batch.tables.items():
            rows = zip(*columns.values(), strict=True)
            tables.setdefault(name, []).extend(dict(zip(columns, r, strict=True)) for r in rows)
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
def test_the_rows_are_the_oracles(policies, compiled, monkeypatch):
    monkeypatch.setattr(engine, "_DEALS_PER_BATCH", 17)
    tables, _ = expected(policies)
    assert rows_of(engine.play(setup_of(policies.split()), compiled=compiled)) == tables


@each_table
@each_speed
def test_the_counts_are_the_oracles(policies, compiled):
    tables, _ = expected(policies)
    counts = game.count(setup_of(policies.split()), compiled, [range(13), range(13, TRIALS)])
    assert list(counts) == [counts_in(tables, range(1, 14)), counts_in(tables, range(14, 41))]


@each_speed
def test_a_users_strategy_is_shown_the_oracles_views(compiled):
    shown = []

    def decide(view):
        shown.append(view._replace(random=None))
        play = oracle.greedy(view)
        return play.cards if play else "pass"

    tables, views = expected("greedy random greedy")
    assert rows_of(engine.play(setup_of([decide, "random", decide]), compiled=compiled)) == tables
    assert shown == [view for view in views if view.seat != 2 and len(view.legal) > 1]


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
