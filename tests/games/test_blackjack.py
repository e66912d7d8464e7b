from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from math import perm

import numpy as np
import pytest

import jackblack_db as api
from jackblack_db.games.blackjack import rules
from jackblack_db.games.blackjack.seats import StrategySeat
from jackblack_db.games.blackjack.sitting import Sitting
from tests.games.sampling import assert_mean
from tests.helpers import DB, query

COPIES = Counter(rules.VALUE_OF.values())
DEALER_TABLE = [0.14582966, 0.13806318, 0.13482021, 0.17580648, 0.07362961, 0.04826546, 0.28358540]


def view_of(hand, dealer_shows):
    upcard = rules.DECK.cards[(dealer_shows - 2) % 13]
    return rules.BlackjackView((), rules.total(hand), rules.is_soft(hand), upcard)


def final_hands(hits):
    """Every way that a hand can end, as sorted values, with the number of orders that reach it."""
    finished, growing = Counter(), Counter({(): 1})
    while growing:
        longer = Counter()
        for hand, orders in growing.items():
            if len(hand) >= 2 and (rules.total(hand) >= 21 or not hits(hand)):
                finished[hand] = orders
                continue
            for value in COPIES:
                if hand.count(value) < COPIES[value]:
                    longer[tuple(sorted((*hand, value)))] += orders
        growing = longer
    return finished


@cache
def dealer_hands():
    hands = final_hands(rules.dealer_hits)
    counts = np.array([[hand.count(value) for value in COPIES] for hand in hands])
    by_ending = defaultdict(list)
    for index, hand in enumerate(hands):
        total = rules.total(hand)
        by_ending[min(total, 22), total == 21 and len(hand) == 2].append(index)
    return list(hands), np.array(list(hands.values())), counts, sorted(by_ending.items())


def chances_of_dealer_endings(held=()):
    """For a dealer's hand of each kind, the chance of it and of the cards `held` in one order."""
    hands, orders, counts, by_ending = dealer_hands()
    chances = orders / np.array([float(perm(52, n)) for n in range(53)])[counts.sum(1) + len(held)]
    for column, (value, copies) in enumerate(COPIES.items()):
        ways = np.array([float(perm(copies, n + held.count(value))) for n in range(5)])
        chances *= ways[counts[:, column]]
    return {hands[indexes[0]]: chances[indexes].sum() for _, indexes in by_ending}


def test_the_dealers_table_exactly():
    assert list(chances_of_dealer_endings().values()) == pytest.approx(DEALER_TABLE, abs=1e-8)


def test_both_house_edges_exactly():
    strategy = rules.strategy_named("stand-on-17")
    edges = {"casino": 0, "any-21": 0}
    for hand, orders in final_hands(lambda hand: strategy(view_of(hand, 10)) == "hit").items():
        for dealer, chance in chances_of_dealer_endings(hand).items():
            for payout in edges:
                edges[payout] -= orders * chance * rules.net_win(100, hand, dealer, payout)
    assert edges == pytest.approx({"casino": 5.6846, "any-21": 0.4688}, abs=0.0001)


def test_stored_rounds_match_the_references():
    setup = api.blackjack_setup(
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
    ranks = [player[0], dealer[0], player[1], dealer[1], *player[2:], *dealer[2:]]
    cards = ["23456789TJQKA".index(rank) + 1 for rank in ranks]
    seat = StrategySeat({"bankroll": "100", "bet": bet, "strategy": strategy})
    hands = Sitting([seat], lambda _: cards, rules.Rules(payout=payout)).play_round()
    assert [len(hand.cards) for hand in hands] == [len(player), len(dealer)]
    return seat.bankroll - 10_000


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


@pytest.mark.parametrize(
    ("hand", "stands_against"),
    [
        ([10, 7], range(1, 11)),
        ([10, 6], range(2, 7)),
        ([10, 2, 1], range(2, 7)),
        ([10, 2], range(4, 7)),
        ([9, 2], []),
        ([1, 8], range(1, 11)),
        ([1, 7], range(1, 9)),
        ([1, 6], []),
    ],
)
def test_the_basic_strategy(hand, stands_against):
    assert [card for card in range(1, 11) if rules.basic(view_of(hand, card)) == "stand"] == list(
        stands_against
    )


def test_an_empty_deck_is_reshuffled_from_the_cards_off_the_table():
    shuffled = []
    seats = [
        StrategySeat({"bankroll": "99", "bet": "1", "strategy": "stand-on-21"}) for _ in range(10)
    ]
    sitting = Sitting(seats, lambda cards: shuffled.append(cards) or cards, rules.Rules())
    first, second = ([card for hand in sitting.play_round() for card in hand.cards] for _ in "12")
    assert shuffled[:2] == [list(range(1, 53)), sorted(first)]
    assert len(set(second)) == len(second)


def test_a_player_stakes_what_is_left_and_leaves_at_nothing():
    api.simulate(
        api.open(), api.blackjack_setup(["A:2.50:1:stand-on-21"], rounds=999, trials=30, seed=1)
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
    api.simulate(api.open(), api.blackjack_setup(["A:9000:1:basic"], rounds=900, seed=1))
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
