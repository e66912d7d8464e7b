"""JackBlack with a target other than 31."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jackblack_db as api
from jackblack_db.games.jackblack import engine
from tests.classroom.mutants import SOLUTION, Mutant, run_here
from tests.helpers import query, rows_of, write
from tests.jackblack import model
from tests.jackblack.example import setup_of

cards = st.tuples(*[st.integers(4, 20) | st.sampled_from([32, 59, 60, 61, 64, 999])] * 2).map(
    sorted
)
DECK = ((9, 9), (7, 16), (12, 30), (15, 15))


@pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])
@pytest.mark.parametrize("target", [11, 32, 60])
@settings(max_examples=25)
@given(data=st.data(), symbols=st.sampled_from(["mixed", "uniform"]))
def test_the_loop_equals_the_model(compiled, target, data, symbols):
    deck = data.draw(st.lists(cards, min_size=1, max_size=30))
    max_hits = data.draw(st.lists(st.integers(1, target - 1), min_size=2, max_size=4))
    game = (deck, max_hits, symbols, "finish", 1, 3, target)
    assert rows_of(engine.play(setup_of(*game), compiled=compiled)) == model.play(*game)


def totals_of(max_hit, target):
    """Follow every sequence of cards that a player could draw."""
    totals, hands = Counter(), [[]]
    for hand in hands:
        total = sum(model.values_of(hand, "mixed", target))
        if total <= max_hit:
            hands += [[*hand, (0, *card)] for card in DECK]
        else:
            totals[total] += Fraction(1, len(DECK) ** len(hand))
    return totals


def first_seat_wins(ours, theirs, target):
    pairs = product(ours.items(), theirs.items())
    return sum(p * q for (a, p), (b, q) in pairs if model.outcomes_of([a, b], target)[0] == "win")


@pytest.mark.parametrize(("target", "max_hits"), [(11, [8, 6]), (21, [20, 14]), (45, [38, 33])])
def test_odds_and_best_equal_full_enumeration(target, max_hits):
    totals = {max_hit: totals_of(max_hit, target) for max_hit in range(1, target)}
    wins = {m: first_seat_wins(own, totals[max_hits[1]], target) for m, own in totals.items()}
    row, _ = api.odds(setup_of(DECK, max_hits, target=target))
    assert row["win"] == pytest.approx(wins[max_hits[0]])
    assert row["best_max_hit"] == max(wins, key=wins.get)
    assert list(row["totals"]) == list(range(1, target + 1))
    # The last seat knows the total to pass, and does best to hit until it has. Behind the target
    # itself it cannot win, and if the first seat is bust, any stand wins.
    first = totals[max_hits[0]]
    chasing = sum(
        chance
        * first_seat_wins(totals_of(total if total <= target else 0, target), {total: 1}, target)
        for total, chance in first.items()
    )
    _, best = api.odds(setup_of(DECK, [max_hits[0], "best"], target=target))
    assert best["win"] == pytest.approx(chasing)


@pytest.mark.parametrize("target", [11, 60])
def test_a_run_is_reported_checked_explained_and_verified(cli, target):
    write("players", f"2\nAnn {target - 1}\nBob {target // 2}\n")
    rules = ("--target", target)
    assert not cli("deck", "new", "--edge-cases", "--players=players", *rules, "-o", "deck").err
    source = SOLUTION.read_text("utf-8").replace("TARGET = 31", f"TARGET = {target}")
    theirs, _ = run_here(Mutant("", source).code, "deck", "players")
    ours = cli("simulate", "deck", "players", *rules).out
    assert ours.split() == theirs.split() == cli("report", "latest").out.split()
    assert f"TOTAL: {target + 1} (BUST)" in ours
    cli("check", write("out", theirs), "--deck=deck", "--players=players", *rules)
    assert "31" not in cli("explain", "--hand", "5, # 1/6, % 2/55", *rules).out
    rounds = range(1, ours.count("ROUND") + 1)
    explained = " ".join(" ".join(cli("explain", "latest", n).out.split()) for n in rounds)
    assert f"within {target}" in explained
    assert "within 31" not in explained
    cli("verify")


def test_a_sweep_over_targets_counts_what_stored_runs_do(cli):
    table = ("--player=A=15", "--player=B=best", "--trials=3", "--seed=1")
    rows = cli("sweep", *table, "--vary=target=21,40", "--format=json").json
    for target in (21, 40):
        cli("simulate", *table, "--target", target)
    wins = "SELECT sum(outcome = 'win') FROM hands GROUP BY run_id, seat ORDER BY run_id, seat"
    assert [row["wins"] for row in rows] == [count for (count,) in query(wins)]


def test_the_usual_target_is_stored_as_before(cli):
    cli("simulate", "--target=31")
    [(stored,)] = query("SELECT rules FROM runs")
    assert json.loads(stored) == {"symbols": "mixed", "last_round": "finish"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--target=10"], "11 to 60"),
        (["--target=61"], "11 to 60"),
        (["--target=21", "--player=A=21", "--player=B=5"], "1 to 20"),
        (["--target=21", "--player=A=chase-21", "--player=B=5"], "1 to 20"),
        (["--target=21"], "default players"),
    ],
)
def test_a_target_or_max_hit_out_of_range_is_refused(cli, arguments, message):
    assert message in cli("simulate", *arguments, code=2).err
