"""Every figure of every game, worked out again in Python from the report's own rounds."""

from collections import Counter
from statistics import fmean

import pytest

import jackblack_db as api


def played(setup):
    """The hands by seat, the rounds, and every figure that the report or a comparison gives."""
    database = api.open()
    runs = [api.simulate(database, setup) for _ in "12"]
    report = api.report(database, runs[0], rounds=True)
    figures = {(None, name): value for name, value in report["analysis"].items()}
    figures |= {(row["name"], name): row[name] for row in report["tally"] for name in row}
    for row in api.compare(database, runs).measures:
        known = figures.setdefault((row["player"], row["measure"]), row["value"])
        assert known == pytest.approx(row["value"])
    hands = [hand for played in report["rounds"] for hand in played["hands"]]
    return hands, report["rounds"], figures


def of(name, hands):
    return [hand for hand in hands if hand["name"] == name]


def outcomes(name, hands):
    own, found = of(name, hands), {}
    for outcome, plural in (("win", "wins"), ("tie", "ties"), ("loss", "losses")):
        found[name, plural] = sum(hand["outcome"] == outcome for hand in own)
        found[name, f"{outcome}_rate"] = found[name, plural] / len(own)
    return found


def assert_figures(figures, expected):
    assert {key: figures[key] for key in expected} == pytest.approx(expected)


def test_jackblack():
    hands, _, figures = played(api.jackblack_setup(trials=3, seed=1))
    won, lost = ([h["cards"] for h in hands if h["outcome"] == way] for way in ("win", "loss"))
    expected = outcomes("JackBlack", hands) | {
        ("Dealer", "bust_rate"): fmean(hand["total"] > 31 for hand in of("Dealer", hands)),
        (None, "average_hits_per_hand"): fmean(len(hand["cards"]) - 1 for hand in hands),
        (None, "average_cards_in_winning_hands"): fmean(map(len, won)),
        (None, "average_cards_in_losing_hands"): fmean(map(len, lost)),
    }
    for kind, count in Counter(card["kind"] for cards in won for card in cards).items():
        expected[None, f"average_{kind}_cards_in_winning_hands"] = count / len(won)
    assert_figures(figures, expected)


def test_blackjack():
    table = ["A:500:3:stand-on-12", "B:500:7:stand-on-19"]
    hands, rounds, figures = played(
        api.blackjack_setup(table, table="classroom", rounds=40, trials=3, seed=1)
    )
    dealer, own = of("Dealer", hands), of("B", hands)
    net, bet = (sum(hand[key] for hand in own) for key in ("net_cents", "bet_cents"))
    naturals = (h["total"] == 21 and len(h["cards"]) == 2 for h in hands if h["name"] != "Dealer")
    expected = outcomes("B", hands) | {
        ("B", "bust_rate"): fmean(hand["total"] > 21 for hand in own),
        ("B", "return_per_unit_bet"): net / bet,
        ("B", "final_bankroll_cents"): 50_000 + net // 3,
        (None, "rounds"): len(rounds),
        (None, "dealer_bust_rate"): fmean(hand["total"] > 21 for hand in dealer),
        (None, "two_card_21_rate"): fmean(naturals),
    }
    assert_figures(figures, expected)
    ends = figures[None, "dealer_ends_on"]
    assert [ends["17"], ends["bust"]] == [
        sum(min(h["total"], 22) == n for h in dealer) for n in (17, 22)
    ]


def test_war():
    _, rounds, figures = played(api.war_setup(3, trials=12, seed=1, max_turns=200))
    games = [[turn for turn in rounds if turn["trial_no"] == n] for n in range(1, 13)]
    holders = [[hand["name"] for hand in game[-1]["hands"] if hand["total"]] for game in games]
    won = [game for game, left in zip(games, holders, strict=True) if len(left) == 1]
    assert 0 < len(won) < 12
    expected = {
        ("Player2", "win_rate"): holders.count(["Player2"]) / 12,
        ("Player2", "losses"): sum("Player2" not in left for left in holders),
        (None, "average_turns_in_finished_games"): fmean(map(len, won)),
        (None, "longest_finished_game"): max(map(len, won)),
        (None, "average_wars_in_finished_games"): fmean(sum(t["wars"] for t in g) for g in won),
        (None, "turn_limit_rate"): 1 - len(won) / 12,
        (None, "cycle_rate"): 0,
    }
    assert_figures(figures, expected)


def test_mahjong():
    hands, _, figures = played(api.mahjong_setup(trials=9, seed=1))
    expected = {}
    for name in ("East", "North"):
        own = of(name, hands)
        flowers = sum(card["kind"] == "flower" for hand in own for card in hand["cards"])
        expected[name, "average_shanten"] = fmean(hand["total"] for hand in own)
        expected[name, "average_flowers"] = flowers / 9
    assert_figures(figures, expected)
    east = Counter(str(hand["total"]) for hand in of("East", hands))
    assert figures[None, "shanten_of_14_tiles"] == east
    assert sum(figures[None, "shanten_of_13_tiles"].values()) == 27


def test_doudizhu():
    hands, rounds, figures = played(api.doudizhu_setup(trials=21, seed=1, policy="random"))
    winners = [h["name"] for h in hands if len(h["cards"]) == 20 and h["total"] == 0]
    plays = [play["pattern"] for deal in rounds for play in deal["plays"] if play["cards"]]
    expected = outcomes("Player3", hands) | {
        ("Player2", "wins_as_landlord"): winners.count("Player2"),
        (None, "landlord_wins"): len(winners),
        (None, "peasant_wins"): 21 - len(winners),
        (None, "landlord_win_rate"): len(winners) / 21,
        (None, "average_plays_per_game"): len(plays) / 21,
    }
    assert_figures(figures, expected)
    assert +Counter(figures[None, "patterns"]) == Counter(plays)
