from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest

import jackblack_db as api
from jackblack_db.engine.rules import rule
from jackblack_db.games.jackblack.rules import Rules
from tests.helpers import DB, write
from tests.jackblack import model
from tests.jackblack.example import setup_of

DECKS = [
    ((9, 9), (9, 9), (7, 16), (12, 12)),
    ((6, 13), (8, 22), (15, 15)),
    ((10, 40), (64, 70), (11, 11)),
]


@cache
def enumerated_totals(deck, max_hit, symbols):
    """Follow every sequence of cards that the player could draw."""
    totals = Counter()
    hands = [[]]
    for hand in hands:
        total = sum(model.values_of(hand, symbols))
        if total <= max_hit:
            hands += [[*hand, (0, *card)] for card in deck]
        else:
            totals[min(total, 32)] += Fraction(1, len(deck) ** len(hand))
    return totals


def enumerated_outcomes(deck, max_hits, symbols):
    outcomes = [Counter() for _ in max_hits]
    for ends in product(*(enumerated_totals(deck, m, symbols).items() for m in max_hits)):
        totals, chances = zip(*ends, strict=True)
        for seat, outcome in enumerate(model.outcomes_of(list(totals))):
            outcomes[seat][outcome] += prod(chances)
    return outcomes


def best_replies(deck, rivals, symbols):
    wins = {m: enumerated_outcomes(deck, [m, *rivals], symbols)[0]["win"] for m in range(1, 31)}
    return [max_hit for max_hit, win in wins.items() if win == max(wins.values())]


@pytest.mark.parametrize("symbols", ["mixed", "uniform"])
@pytest.mark.parametrize("deck", DECKS)
def test_odds_equal_full_enumeration(deck, symbols):
    max_hits = [24, 30, 8]
    rows = api.odds(setup_of(deck, max_hits, symbols))
    for row, outcomes in zip(rows, enumerated_outcomes(deck, max_hits, symbols), strict=True):
        totals = enumerated_totals(deck, row["max_hit"], symbols)
        assert row["totals"] == pytest.approx({total: totals[total] for total in range(1, 32)})
        expected = [outcomes["win"], outcomes["tie"], outcomes["loss"], totals[32]]
        assert [row[key] for key in ("win", "tie", "loss", "bust")] == pytest.approx(expected)
    assert rows[0]["best_max_hit"] == best_replies(deck, max_hits[1:], symbols)[0]


@pytest.mark.parametrize("deck", DECKS)
def test_equilibria_equal_full_enumeration(deck):
    rows = api.equilibria(setup_of(deck, [1, 1]))
    assert [row["players"] for row in rows] == list(range(2, 11))
    stable = [m for m in range(1, 31) if m in best_replies(deck, [m], "mixed")]
    assert rows[0]["max_hits"] == stable


def test_the_command_prints_each_format_and_stores_nothing(cli):
    printed = cli("odds", "--format=json")
    assert "file provided" not in printed.err
    dealer = printed.json[0]
    assert dealer["win"] + dealer["tie"] + dealer["loss"] == pytest.approx(1)
    text = cli("odds").out
    assert f"{dealer['win']:.6f}" in text
    assert "finite deck differs slightly" in " ".join(text.split())
    assert "totals_31" in cli("odds", "--format=csv").out
    assert not DB.exists()


def test_a_deck_of_too_many_states_is_sent_to_sweep(cli):
    deck = write("deck", "".join(f"S # 1 {high}\n" for high in range(1, 32)))
    assert "jackblack-db sweep" in cli("odds", deck, code=2).err
    rows = cli("sweep", deck, "--vary=Dealer=25", "--trials=3", "--format=json").json
    assert [row["win_exact"] for row in rows] == [None, None]


def test_a_stored_deck_has_the_odds_of_its_file(cli):
    deck = write("deck", "N 9\nN 12\nS # 7 16\n")
    table = ("--player=A=best", "--player=B=chase", "--format=json")
    cli("simulate", deck)
    stored = cli("odds", "--stored-deck", api.read_deck(deck).fingerprint[:12], *table).json
    assert stored == cli("odds", deck, *table).json


@pytest.mark.parametrize(
    ("table", "answer"),
    [
        # On one card each, a 20 meets a 16 a quarter of the time. A second card always busts.
        ([1, 1], "P0 and P1 win equally often: 25.00% of rounds each. Nobody would win more"),
        ([16, 1], "P1 wins most often: 50.00% of rounds. Nobody would win more"),
        ([30, 30], "Nobody ever wins a round outright. With best play, P0 would gain most"),
    ],
)
def test_the_page_opens_with_who_wins_and_who_could_gain(table, answer):
    setup = setup_of([(16, 16), (20, 20)], table)
    assert answer in api.odds_page(setup, api.odds(setup))


@dataclass(frozen=True)
class RulesWithJokers(Rules):
    jokers: int = rule(0, "A rule that the solver has never heard of.", added=True)


@pytest.fixture
def with_jokers(monkeypatch):
    """Give the game one more rule, and return a function that makes a setup with it."""
    monkeypatch.setattr(Rules, "read", RulesWithJokers.read)
    monkeypatch.setattr(Rules, "declared", RulesWithJokers.declared)
    monkeypatch.setattr(Rules, "jokers", 0, raising=False)

    def make_setup(table, jokers):
        setup = setup_of(DECKS[0], table, seed=1, trials=3)
        return replace(setup, rules={**setup.rules, "jokers": jokers})

    return make_setup


EXACT_ANSWERS = {
    "odds": ([20, 25], api.odds),
    "equilibria": ([20, 25], api.equilibria),
    "a max hit's grid": ([20, 25], lambda setup: api.strategy_grid(setup, "P1")),
    "best's grid": ([20, "best"], lambda setup: api.strategy_grid(setup, "P1")),
    "playing best": ([20, "best"], lambda setup: api.simulate(api.open(), setup)),
}


@pytest.mark.parametrize(("table", "answer"), EXACT_ANSWERS.values(), ids=EXACT_ANSWERS)
def test_a_rule_that_the_solver_does_not_know_is_refused(with_jokers, table, answer):
    assert answer(with_jokers(table, jokers=0))
    with pytest.raises(api.InputError, match="no exact figure with --jokers 2"):
        answer(with_jokers(table, jokers=2))


def test_a_sweep_gives_a_note_and_no_exact_figure_for_an_unknown_rule(cli, with_jokers):
    for jokers in (0, 2):
        api.sweep(api.open(), with_jokers([20, 25], jokers), {"P0": [20, 21]}, jobs=1)
    known, unknown = (cli("sweeps", "show", sweep, "--format=json").json for sweep in (1, 2))
    assert None not in [row["win_exact"] for row in known]
    assert [row["win_exact"] for row in unknown] == [None] * 4
    shown = cli("sweeps", "show", 2, "--full").out
    assert "no exact figure with --jokers 2" in " ".join(shown.split())
