"""The classroom table."""

from dataclasses import replace

import numpy as np
import pytest

import jackblack_db as api
from tests.games.blackjack_shoes import classroom_setup, play_stacked, ranks_of
from tests.games.sampling import assert_mean
from tests.helpers import DB, query

DEALER_TABLE = [0.14582966, 0.13806318, 0.13482021, 0.17580648, 0.07362961, 0.04826546, 0.28358540]


@pytest.mark.parametrize(("payout", "edge"), [("casino", 0.056846), ("any-21", 0.004688)])
def test_the_house_edge_and_the_dealers_table_exactly(payout, edge):
    [odds] = api.odds(api.blackjack_setup(["A:1:1:stand-on-17"], table="classroom", payout=payout))
    assert odds["house_edge"] == pytest.approx(edge, abs=1e-6)
    ends = [list(chances.values()) for chances in odds["dealer_ends_by_upcard"].values()]
    overall = np.average(ends, axis=0, weights=[1] * 8 + [4, 1])
    assert overall == pytest.approx(DEALER_TABLE, abs=1e-8)


@pytest.mark.slow
def test_stored_rounds_match_the_references():
    setup = classroom_setup(
        ["A:1000000:1:stand-on-17"], rounds=30_000, seed=1, payout="casino", reshuffle="every-round"
    )
    api.simulate(api.open(), setup)
    report = api.report(api.open(), rounds=False)
    counts = report["analysis"]["dealer_ends_on"].values()
    for count, chance in zip(counts, DEALER_TABLE, strict=True):
        assert_mean([1] * count + [0] * (30_000 - count), chance)
    assert report["analysis"]["two_card_21_rate"] == pytest.approx(32 / 663, abs=0.005)
    nets = [net / 100 for (net,) in query("SELECT net_cents FROM blackjack_bets")]
    assert_mean(nets, -0.056846)
    [row] = report["tally"]
    assert row["final_bankroll_cents"] == 100_000_000 + round(100 * sum(nets))
    half_width = 1.96 * np.std(nets, ddof=1) / 30_000**0.5
    assert row["return_high"] - row["return_per_unit_bet"] == pytest.approx(half_width, rel=1e-3)


def stacked_round(player, dealer, payout, bet="10", strategy="stand-on-17"):
    ranks = player[0] + dealer[0] + player[1] + dealer[1] + player[2:] + dealer[2:]
    [played] = play_stacked(ranks, f"A:100:{bet}:{strategy}", table="classroom", payout=payout)
    assert list(map(ranks_of, played["hands"])) == [player, dealer]
    return played["hands"][0]["bankroll_cents"] - 10_000


@pytest.mark.parametrize(
    ("player", "dealer", "any_21", "casino"),
    [
        ("AK", "777", 1500, 1500),
        ("777", "AK", 1500, -1000),
        ("AK", "AQ", 1500, 0),
        ("777", "T65", 1500, 0),
        ("AK", "T9", 1500, 1500),
        ("777", "T9", 1500, 1000),
        ("777", "T6K", 1500, 1000),
        ("TK", "AK", -1000, -1000),
        ("TK", "T9", 1000, 1000),
        ("T8", "T9", -1000, -1000),
        ("T7", "A6", 0, 0),
        ("T7", "T6K", 1000, 1000),
        ("T6K", "T6K", -1000, -1000),
        ("A5T4", "AA9", -1000, -1000),
    ],
)
def test_every_payout(player, dealer, any_21, casino):
    assert [stacked_round(player, dealer, payout) for payout in ("any-21", "casino")] == [
        any_21,
        casino,
    ]


def test_a_half_cent_is_rounded_down():
    assert stacked_round("AK", "T9", "casino", bet="0.03") == 4


def test_basic_chooses_as_it_did_in_the_first_release():
    def stands(total, is_soft, shows):
        if is_soft:
            return total >= 19 or (total == 18 and shows not in (9, 10))
        return total >= 17 or (total >= 13 and shows <= 6) or (total == 12 and 4 <= shows <= 6)

    for row in api.blackjack_chart(classroom_setup()):
        kind, total = row.pop("hand").split()
        for shows, code in enumerate(row.values(), 2):
            if kind != "pair":
                assert (code[-1] in "Ss") == stands(int(total), kind == "soft", shows)


def test_an_empty_deck_is_reshuffled_from_the_cards_off_the_table():
    players = [f"P{n}:99:1:stand-on-21" for n in range(10)]
    api.simulate(api.open(), classroom_setup(players, rounds=2, seed=1))
    first, second = (
        [card["card_no"] for hand in played["hands"] for card in hand["cards"]]
        for played in api.report(api.open())["rounds"]
    )
    assert len(first) + len(second) > 52
    assert len(set(second)) == len(second)
    assert set(first) | set(second) == set(range(1, 53))


def test_the_report_says_whom_the_payout_favours(cli):
    classroom = "blackjack", "simulate", "--table=classroom"
    assert "favours the player, by about 2.5%; --table casino" in cli(*classroom).out
    assert "favours" not in cli(*classroom, "--payout=casino").out
    assert api.odds(classroom_setup())[0]["house_edge"] == pytest.approx(-0.025, abs=0.001)


def test_a_player_stakes_what_is_left_and_leaves_at_nothing():
    api.simulate(
        api.open(), classroom_setup(["A:2.50:1:stand-on-21"], rounds=300, trials=30, seed=1)
    )
    assert query("SELECT DISTINCT ending FROM trials") == [("broke",)]
    bets = "SELECT DISTINCT bet_cents = min(100, bankroll_cents - net_cents) FROM blackjack_bets"
    assert query(bets) == [(1,)]
    [row] = api.report(api.open())["tally"]
    assert (row["final_bankroll_cents"], row["net_cents"]) == (0, -30 * 250)
    assert row["return_low"] < row["return_per_unit_bet"] < row["return_high"]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["A:100:0:basic"], "The bet of A must be"),
        (["A:100:-5:basic"], "The bet of A must be"),
        (["A:100:0.001:basic"], "whole cents"),
        (["A:100:100.01:basic"], "more than the bankroll"),
        (["A:nan:1:basic"], "The bankroll of A must be"),
        (["A:100:martingale:basic"], "martingale-AMOUNT"),
        (["A:100:hilo-1-x:basic"], "The bet of A must be"),
        (["A:100:1:missing.csv"], "Cannot read missing.csv"),
        (["A:100:1:martingale"], "A strategy is"),
        (["A:100:1:stand-on-22"], "A strategy is"),
        (["A:100:1:person"], "blackjack play"),
        (["A:100:1"], "NAME:BANKROLL:BET:STRATEGY"),
        (["Dealer:100:1:basic"], "taken by the dealer"),
        (["A:100:1:basic"] * 2, "used twice"),
        ([f"P{n}:100:1:basic" for n in range(11)], "1 to 10 players"),
    ],
)
def test_bad_players_store_nothing(cli, players, cause):
    options = [f"--player={player}" for player in players]
    assert cause in cli("blackjack", "simulate", *options, code=2).err
    assert not DB.exists()


def test_basic_goes_by_the_dealers_first_card():
    """Hard 16 stands against 2 to 6, so the card that follows it tells which card was looked at."""
    api.simulate(api.open(), classroom_setup(["A:9000:1:basic"], rounds=900, seed=1))
    sixteens = [
        (dealer["cards"][0]["max_value"] <= 6, len(player["cards"]) == 2)
        for player, dealer in (played["hands"] for played in api.report(api.open())["rounds"])
        if sorted(card["min_value"] for card in player["cards"][:2]) in ([6, 10], [7, 9])
    ]
    assert set(sixteens) == {(True, True), (False, False)}


def test_a_missing_dealer_is_refused():
    setup = api.blackjack_setup(["A:100:1:basic", "B:100:1:basic"])
    with pytest.raises(api.InputError, match="dealer is missing"):
        api.simulate(api.open(), replace(setup, players=setup.players[:-1]))
