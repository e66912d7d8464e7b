"""What a comparison counts as a test, where it draws the line, and what it says differs."""

import pytest

import jackblack_db as api
from tests.helpers import query, write

DECK = api.new_deck(24, seed=1)


def store(ann, seed=1, deck=DECK, **others):
    table = {"Ann": ann, **(others or {"Bob": 25})}
    return api.simulate(api.open(), api.jackblack_setup(deck, table, seed=seed, trials=40))


def compare(*runs, measure="win_rate"):
    return api.compare(api.open(), runs, measures=[measure])


def test_a_lone_test_is_beyond_chance_just_when_its_interval_excludes_0():
    first, p_values = store(25), []
    for seed in range(10, 15):
        _, row = compare(first, store(26, seed), measure="average_hits_per_hand").measures
        excludes_0 = not row["difference_low"] <= 0 <= row["difference_high"]
        assert row["verdict"] == ("beyond chance" if excludes_0 else "could be chance")
        p_values.append(row["p_value"])
    assert any(0.025 < p < 0.05 for p in p_values)
    assert any(0.05 < p < 0.1 for p in p_values)


def test_each_run_is_tested_even_if_another_has_the_same_figures():
    first, second, again = store(23), store(26), store(26)
    assert compare(first, second, again).tests == 2 * compare(first, second).tests == 4


def test_players_whose_figures_agree_by_luck_are_tested_apart():
    runs = [api.simulate(api.open(), api.doudizhu_setup(trials=30, seed=n)) for n in (4, 5)]
    found = compare(*runs)
    before, after = ([row["value"] for row in found.measures[n : n + 3]] for n in (0, 3))
    assert len(set(zip(before, after, strict=True))) < 3
    assert found.tests == 3


def test_a_rate_never_seen_still_has_an_interval():
    never = compare(store(1), measure="bust_rate").measures[0]
    assert never["value"] == never["low"] == 0 < never["high"]


def test_a_deck_differs_by_its_cards_and_not_its_name():
    first = store(23)
    assert compare(first, store(23, deck=api.Deck(DECK.cards, "renamed"))).inputs == {}
    assert list(compare(first, store(23, deck=api.new_deck(24, seed=2))).inputs) == ["deck"]


def test_only_a_changed_source_is_noted():
    first, same, changed = (
        store(write("mine.py", f"def decide(view): return {action!r}"))
        for action in ("hit", "hit", "stand")
    )
    noted = [note for note in compare(first, same, changed).notes if "source" in note]
    assert noted == ["The source of Ann's strategy differs in runs 1 and 3."]


def store_with_module(action, bob=25):
    write("helper.py", f"ACTION = {action!r}")
    strategy = write("mine.py", "import helper\ndef decide(view): return helper.ACTION")
    return store(strategy, Bob=bob)


def age_to_release_0_2(run):
    """Make it as revision 0014 leaves a run of that release."""
    aged = "json_set(json_remove(settings, '$.modules_sha256'), '$.modules', NULL)"
    query(f"UPDATE players SET settings = {aged} WHERE run_id = ? AND seat = 1", run.id)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_modules_that_an_old_release_did_not_store_are_not_said_to_differ(cli, order):
    age_to_release_0_2(store_with_module("stand"))
    store_with_module("stand", bob=12)
    found = compare(*order)
    assert [note for note in found.notes if "modules" in note] == [
        "Run 1 was stored without the modules that Ann's strategy "
        "imports, so they cannot be compared."
    ]
    assert list(found.inputs) == ["seat 2"]
    assert "Bob's win rate" in cli("compare", *order).out.splitlines()[0]


def test_modules_still_differ_between_the_runs_that_stored_them(cli):
    age_to_release_0_2(store_with_module("stand"))
    store_with_module("stand")
    store_with_module("hit", bob=12)
    assert list(compare(1, 2, 3).inputs) == ["seat 1", "seat 2"]
    assert compare(2, 3).notes[-1].endswith("differ in runs 2 and 3: helper.py.")
    assert "Ann's win rate" in cli("compare", 2, 3).out.splitlines()[0]


@pytest.mark.parametrize(("trials", "by_round"), [(29, True), (30, False)])
def test_rounds_stand_in_for_trials_only_while_those_are_too_few(trials, by_round):
    options = {"rounds": 3, "reshuffle": "every-round", "trials": trials, "seed": 1}
    run = api.simulate(api.open(), api.blackjack_setup(["Ann:900:1:basic"], **options))
    assert any("rounds count as independent" in note for note in compare(run).notes) == by_round
