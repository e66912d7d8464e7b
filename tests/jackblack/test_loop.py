import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import jackblack_db as api
from jackblack_db.games.jackblack import engine
from tests.helpers import query, rows_of
from tests.jackblack import model
from tests.jackblack.example import setup_of

plain_cards = st.integers(1, 16).map(lambda value: (value, value))
symbol_cards = st.tuples(st.integers(3, 12), st.integers(3, 20)).map(sorted)
huge_cards = st.tuples(*[st.sampled_from([5, 31, 32, 33, 63, 64, 65, 999])] * 2).map(sorted)
decks = st.lists(plain_cards | symbol_cards | huge_cards, min_size=1, max_size=40)
tables = st.lists(st.integers(1, 30), min_size=2, max_size=10)
seeds = st.none() | st.integers(0, 2**63 - 1)


@pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])
@pytest.mark.parametrize("last_round", ["finish", "drop"])
@pytest.mark.parametrize("symbols", ["mixed", "uniform"])
@settings(max_examples=40)
@given(deck=decks, max_hits=tables, seed=seeds)
@example(deck=[(2, 4), (2, 6)] * 20, max_hits=[30, 30], seed=None).via("hands of many symbols")
@example(deck=[(16, 16)] * 8, max_hits=[20, 30], seed=None).via("every round all bust")
@example(deck=[(10, 10)] * 6, max_hits=[25, 25], seed=None).via("exact exhaustion")
@example(deck=[(1, 1)], max_hits=[30] * 10, seed=1).via("310 cards from a deck of one")
def test_loop_equals_the_model(compiled, symbols, last_round, deck, max_hits, seed):
    game = (deck, max_hits, symbols, last_round, seed, 1 if seed is None else 3)
    assert rows_of(engine.play(setup_of(*game), compiled=compiled)) == model.play(*game)


@pytest.mark.parametrize("draws_per_batch", [7, 300])
def test_rows_do_not_depend_on_the_batch_size(monkeypatch, draws_per_batch):
    monkeypatch.setattr(engine, "DRAWS_PER_BATCH", draws_per_batch)
    game = ([(n, n + n % 3) for n in range(1, 16)] * 2, [22, 26], "mixed", "finish", 5, 20)
    assert rows_of(engine.play(setup_of(*game))) == model.play(*game)


def test_earlier_symbols_take_the_high_value_first():
    setup = setup_of([(7, 17), (40, 40), (6, 9), (10, 20), (3, 3)], [28, 1])
    assert [row[-1] for row in rows_of(engine.play(setup))["draws"][:4]] == [7, 9, 10, 3]
    setup = setup_of([(5, 15), (40, 40), (5, 15), (11, 11)], [30, 1])
    assert [row[-1] for row in rows_of(engine.play(setup))["draws"][:3]] == [15, 5, 11]


def test_a_seed_gives_these_cards_for_good():
    # Every card busts at once, so the draws are the shuffled deck in order.
    setup = setup_of([(99, 99)] * 10, [1, 1], seed=2024, trials=2)
    api.simulate(api.open(), setup)
    order = [card_no for (card_no,) in query("SELECT card_no FROM draws")]
    assert order == [7, 2, 9, 3, 5, 1, 4, 6, 10, 8, 7, 1, 8, 6, 9, 2, 5, 10, 4, 3]


def test_a_large_run_is_stored_exactly_as_played():
    setup = api.jackblack_setup(trials=150, seed=3)
    api.simulate(api.open(), setup)
    for table, rows in rows_of(engine.play(setup)).items():
        assert [row[1:] for row in query(f"SELECT * FROM {table}")] == rows
    assert query("PRAGMA foreign_key_check") == []
