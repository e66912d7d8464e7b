"""The Hi-Lo count through a shuffle in mid-round, and what is said of a martingale."""

from collections import Counter

import numpy as np
import pytest

import jackblack_db as api
from jackblack_db.engine.registry import game_named
from jackblack_db.stats.blocks import estimate_of
from tests.games.blackjack_shoes import classroom_setup
from tests.helpers import query

TAGS = {value: (value <= 6) - (value >= 10) for value in range(2, 12)}
RICH_MARTINGALE = "--player=A:1000000:martingale-1:basic"


@pytest.mark.parametrize("rounds", [300, 20_000], ids=["plain", "compiled"])
def test_the_count_at_each_bet_is_that_of_the_cards_out_of_the_shoe(rounds):
    players = ["A:1000000:hilo-1-2:basic", "B:1000000:1:basic"]
    api.simulate(api.open(), api.blackjack_setup(players, table="classroom", rounds=rounds, seed=1))
    values = dict(query("SELECT card_no, max_value FROM cards"))
    drawn = {}
    for round_no, card_no in query("SELECT round_no, card_no FROM draws"):
        drawn.setdefault(round_no, []).append(values[card_no])
    shoes = "SELECT round_no, cards_left, running_count, shuffled_after FROM blackjack_shoes"
    out, in_mid_round = [], 0
    for round_no, left, count, shuffled_after in query(shoes):
        out = [] if shuffled_after == 0 else out
        assert (left, count) == (52 - len(out), sum(map(TAGS.get, out)))
        out = drawn[round_no] + ([] if shuffled_after else out)
        in_mid_round += bool(shuffled_after)
    assert in_mid_round > rounds / 10


def test_a_view_has_every_card_that_is_out_of_the_shoe_but_the_hole_card():
    views = []

    def decide(view):
        views.append(view)
        return "hit" if view.total < 17 else "stand"

    api.simulate(
        api.open(),
        api.blackjack_setup([("A", 9000, 1, decide)], table="classroom", rounds=300, seed=1),
    )
    for view in views:
        assert len(view.seen) == 52 - view.cards_left - 1
        assert max(Counter(card.face for card in view.seen).values()) == 1
        assert view.running_count == sum(TAGS[card.max_value] for card in view.seen)


def test_the_page_has_a_row_for_each_count(cli):
    counter = ("--player=A:9000:hilo-1-2:basic", "--rounds=400", "--seed=1", "--quiet")
    cli("blackjack", "simulate", *counter)
    page = cli("report", 1, "--summary", "--format=html").out
    for (count,) in query("SELECT DISTINCT true_count FROM blackjack_shoes"):
        assert f"{count:+d}</td>" in page


def test_a_martingale_is_not_trusted_by_a_report_a_comparison_or_a_sweep(cli):
    table = (RICH_MARTINGALE, "--player=B:1000000:1:stand-on-21", "--rounds=100", "--trials=30")
    warning = "A's return has no interval"
    assert warning in cli("blackjack", "simulate", *table, "--seed=1").out
    compared = api.compare(api.open(), [1], measures=["return_per_unit_bet"])
    assert warning in " ".join(compared.notes)
    assert [row["verdict"] for row in compared.between] == [None]
    swept = cli("blackjack", "sweep", *table, "--seed=1").out
    assert warning in swept
    assert "best" not in swept
    assert warning not in cli("blackjack", "sweep", *table, "--max-bet=8").out


@pytest.mark.slow
@pytest.mark.parametrize(("max_bet", "is_trusted"), [(32, True), (1_000_000, False)])
def test_a_martingales_interval_covers_the_truth_unless_it_is_withheld(max_bet, is_trusted):
    """Every round has a full shoe, so the return on any system of bets is the exact one."""
    table = {"payout": "casino", "reshuffle": "every-round", "max_bet": max_bet, "rounds": 100}
    setup = classroom_setup(["A:1000000:martingale-1:basic"], trials=30, seed=1, **table)
    [exact] = api.odds(setup)
    assert (
        "has no interval" not in " ".join(api.sweep(api.open(), setup, {}).warnings)
    ) == is_trusted

    game, samples = game_named("blackjack"), 400
    sittings = game.engine.counter([setup], True)([range(n, n + 1) for n in range(30 * samples)])
    net_and_bet = np.array(sittings, float)[
        :, list(map(game.counting.counters.index, ("net_cents", "bet_cents")))
    ]
    covered = 0
    for sample in np.split(net_and_bet, samples):
        low, high = estimate_of(sample[None]).interval()
        covered += low < exact["return_per_unit_bet"] < high
    assert covered / samples > 0.92 if is_trusted else covered / samples < 0.6
