"""The casino table: each rule on a stacked shoe, and what holds over many rounds."""

from collections import Counter
from statistics import pstdev

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.play import engine
from tests.games.blackjack_shoes import play_stacked, ranks_of
from tests.helpers import DB, query, rows_of, scalar, write

HANDS = "SELECT cards, actions, stake_cents, net_cents FROM blackjack_hands"
MIXED_TABLE = [
    "Ann:100000:hilo-1-2-4:basic",
    "Bob:40:martingale-1.01:basic",
    "Cy:9.99:3.33:stand-on-17",
]


def casino(ranks, player="A:1000:10:basic", **rules):
    """The player's hands as ranks, actions, stake and net; then the dealer's ranks."""
    [played] = play_stacked(ranks, player, table="casino", **rules)
    hands = [
        ("".join(face[:-1] for face in cards.replace("10", "T").split()), actions, stake, net)
        for cards, actions, stake, net in query(HANDS)
    ]
    assert sum(len(hand["cards"]) for hand in played["hands"]) == len(ranks.replace(" ", ""))
    assert played["hands"][0]["net_cents"] == sum(hand[-1] for hand in hands)
    return hands, ranks_of(played["hands"][-1])


# A shoe is the player's card, the dealer's, the player's, the hole card, and then those drawn.
@pytest.mark.parametrize(
    ("rules", "shoe", "hands", "dealer"),
    [
        ({}, "A6K5", [("AK", "", 1000, 1500)], "65"),
        ({"natural_pays": "6:5"}, "A6K5", [("AK", "", 1000, 1200)], "65"),
        ({}, "AAKQ", [("AK", "", 1000, 0)], "AQ"),
        ({}, "6K5A", [("65", "", 1000, -1000)], "KA"),
        ({"surrender": "late"}, "TA6K", [("T6", "", 1000, -1000)], "AK"),
        ({}, "T76 2 K", [("T6K", "hit", 1000, -1000)], "72"),
        ({}, "T68A", [("T8", "stand", 1000, 1000)], "6A"),
        ({"soft_17": "hit"}, "T68A 2", [("T8", "stand", 1000, -1000)], "6A2"),
        ({}, "665T 2 K", [("652", "double", 2000, 2000)], "6TK"),
        ({"double": "none"}, "665T 9 2", [("659", "hit stand", 1000, 1000)], "6T2"),
        ({"double": "9-11"}, "564T 9 2", [("549", "double", 2000, 0)], "6T2"),
        ({"double": "10-11"}, "564T 9 2", [("549", "hit stand", 1000, 0)], "6T2"),
        ({"double": "9-11"}, "A67T 2", [("A7", "stand", 1000, 0)], "6T2"),
        ({}, "263T 6 9 2", [("2369", "hit hit stand", 1000, 1000)], "6T2"),
        ({"surrender": "late"}, "TT65", [("T6", "surrender", 1000, -500)], "T5"),
        ({"surrender": "late"}, "TT29 4 3", [("T243", "hit hit stand", 1000, 0)], "T9"),
        (
            {},
            "878T 3 K 9",
            [("83K", "split double", 2000, 2000), ("89", "stand", 1000, 0)],
            "7T",
        ),
        (
            {"das": "no"},
            "878T 3 K 9",
            [("83K", "split hit", 1000, 1000), ("89", "stand", 1000, 0)],
            "7T",
        ),
        (
            {"surrender": "late", "split_hands": 2},
            "8T89 8 K 7 Q",
            [("88K", "split hit", 1000, -1000), ("87Q", "hit", 1000, -1000)],
            "T9",
        ),
        (
            {},
            "868T 8 8 8 T J Q K",
            [("88", "split split split stand", 1000, 1000)]
            + [(f"8{rank}", "stand", 1000, 1000) for rank in "TJQ"],
            "6TK",
        ),
        ({}, "A9AT K A", [("AK", "split", 1000, 1000), ("AA", "", 1000, -1000)], "9T"),
        ({"split_hands": 1}, "868T K", [("88", "stand", 1000, 1000)], "6TK"),
    ],
)
def test_each_rule(rules, shoe, hands, dealer):
    assert casino(shoe, **rules) == (hands, dealer)


@pytest.mark.parametrize(
    ("player", "shoe", "hands"),
    [
        ("A:19.99:10:basic", "665T 9 2", [("659", "hit stand", 1000, 1000)]),
        ("A:19.99:10:basic", "868T K", [("88", "stand", 1000, 1000)]),
        (
            "A:20:10:basic",
            "878T 3 K 9",
            [("83K", "split hit", 1000, 1000), ("89", "stand", 1000, 0)],
        ),
        ("A:1:0.03:basic", "TT65", [("T6", "surrender", 3, -2)]),
    ],
)
def test_a_move_needs_the_money_and_part_of_a_cent_is_lost(player, shoe, hands):
    assert casino(shoe, player, surrender="late")[0] == hands


@pytest.mark.parametrize(("double", "totals"), [("9-11", {9, 10, 11}), ("10-11", {10, 11})])
def test_only_the_named_hard_totals_may_be_doubled(double, totals):
    offered = {}

    def decide(view):
        offered[view.total, view.soft] = "double" in view.legal
        return "stand"

    # The hands are hard 8 to 12, soft 12 and soft 20, and the dealer has 17 each time.
    shoe = "".join(f"{one}T{other}7" for one, other in ("35", "45", "46", "56", "57", "AA", "A9"))
    play_stacked(shoe, ("A", 1000, 10, decide), rounds=7, table="casino", double=double)
    hard = {(total, False): total in totals for total in range(8, 13)}
    assert offered == hard | {(12, True): False, (20, True): False}


# Two eights are split against 19. A hand that takes a 7 hits and busts.
@pytest.mark.parametrize(
    ("shoe", "busted"), [("8T89 7Q K", False), ("8T89 K 7Q", False), ("8T89 7Q 7K", True)]
)
def test_a_seat_that_split_is_bust_only_if_all_its_hands_are(shoe, busted):
    [played] = play_stacked(shoe, table="casino")
    seat = played["hands"][0]
    assert (seat["busted"], seat["outcome"], seat["net_cents"]) == (busted, "loss", -2000)


def test_cards_of_equal_value_split_and_their_draws_are_listed_hand_after_hand():
    write(
        "splitter.py", "def decide(view):\n    return 'split' if 'split' in view.legal else 'stand'"
    )
    hands, _ = casino("K7QT A 5", "A:1000:10:splitter.py")
    assert hands == [("KA", "split", 1000, 1000), ("Q5", "stand", 1000, -1000)]
    assert query("SELECT total, card_count, outcome FROM hands WHERE seat = 1") == [
        (None, 4, "tie")
    ]
    assert query("SELECT value FROM draws WHERE seat = 1") == [(10,), (11,), (10,), (5,)]


def test_martingale_doubles_until_a_win_within_the_limit_and_the_bankroll():
    loss, push, win = "TT7T ", "TTTT ", "TTT7 "
    shoe = loss + push + loss * 2 + win + loss * 4
    rounds = play_stacked(
        shoe, "A:95:martingale-10:basic", table="classroom", rounds=9, decks=8, max_bet=30
    )
    bets = [played["hands"][0]["bet_cents"] // 100 for played in rounds]
    assert bets == [10, 20, 20, 30, 30, 10, 20, 30, 5]


@pytest.fixture(scope="module")
def long_run(tmp_path_factory):
    path = tmp_path_factory.mktemp("casino") / "long.db"
    rules = {"table": "casino", "decks": 2, "surrender": "late", "penetration": "95%"}
    api.simulate(
        api.open(path), api.blackjack_setup(MIXED_TABLE, rounds=60, trials=40, seed=3, **rules)
    )
    return path, api.report(api.open(path), rounds=True)


def test_money_is_conserved_and_the_figures_are_the_rounds(long_run):
    path, report = long_run
    for row, start in zip(report["tally"], (10_000_000, 4000, 999), strict=True):
        finals, nets, bets = Counter(), [], []
        for played in report["rounds"]:
            for hand in (hand for hand in played["hands"] if hand["seat"] == row["seat"]):
                finals[played["trial_no"]] += hand["net_cents"]
                assert hand["bankroll_cents"] == start + finals[played["trial_no"]] >= 0
                nets.append(hand["net_cents"])
                bets.append(hand["bet_cents"])
        ends = sorted(start + net for net in finals.values())
        assert row["ruin_rate"] == ends.count(0) / 40
        assert row["ruin_low"] <= row["ruin_rate"] < row["ruin_high"]
        assert [row[f"final_bankroll_p{p}_cents"] for p in (5, 50, 95)] == [
            ends[1],
            ends[19],
            ends[37],
        ]
        assert row["round_deviation"] == pytest.approx(pstdev(nets) * len(bets) / sum(bets), 0.01)
        actions = "SELECT group_concat(actions, ' ') FROM blackjack_hands WHERE seat = ?"
        made = Counter(scalar(actions, row["seat"], db=path).split())
        assert all(row[f"{move}s"] == made[move] for move in ("double", "split", "surrender"))
    assert report["tally"][1]["ruin_rate"] > 0


def test_shuffles_and_counts_follow_from_the_cards(long_run):
    dealt = count = 0
    by_count, must_shuffle = Counter(), True
    for played in long_run[1]["rounds"]:
        is_first = played["round_no"] % 60 == 1
        assert (played["shuffled_after"] == 0) == (is_first or must_shuffle)
        if played["shuffled_after"] == 0:
            dealt, count, seen = 0, 0, set()
        true_count = count * 52 // (104 - dealt)
        assert played["true_count"] == true_count
        assert played["hands"][0]["bet_cents"] == {2: 200}.get(
            true_count, 400 if true_count > 2 else 100
        )
        by_count[true_count] += played["hands"][0]["net_cents"] / played["hands"][0]["bet_cents"]
        cards = [card for hand in played["hands"] for card in hand["cards"]]
        assert (played["shuffled_after"] or 0) == (104 - dealt) * (dealt + len(cards) > 104)
        assert played["shuffled_after"] or not seen & {card["card_no"] for card in cards}
        seen |= {card["card_no"] for card in cards}
        dealt += len(cards)
        count += sum((card["max_value"] <= 6) - (card["max_value"] >= 10) for card in cards)
        must_shuffle = dealt >= 98
    assert any(played["shuffled_after"] for played in long_run[1]["rounds"])
    reported = long_run[1]["tally"][0]["by_count"]
    assert {row["count"]: row["edge"] * row["rounds"] for row in reported} == pytest.approx(
        by_count
    )


def test_the_text_fits_and_marks_shuffles_and_the_page_draws_splits(cli, long_run):
    text = cli("report", 1, "--full", "--db", long_run[0]).out
    assert max(map(len, text.splitlines())) <= 80
    shuffles = sum(played["shuffled"] for played in long_run[1]["rounds"])
    assert text.count("are shuffled.") == shuffles
    assert all(words in text for words in ("SPLITS.", "Hand 2: ", "DOUBLES.", "Martingale trades"))
    page = cli("report", 1, "--full", "--format=html", "--db", long_run[0]).out
    assert all(words in page for words in ("Hand 2", "Spread of final bankrolls", "true count"))


@pytest.mark.parametrize(
    "rules",
    [
        {"rounds": 400, "trials": 3},
        {"rounds": 7, "trials": 90, "table": "casino", "reshuffle": "every-round"},
        {"rounds": 7000, "table": "casino", "decks": 1, "soft_17": "hit", "surrender": "late"},
    ],
)
def test_the_compiled_and_the_plain_loop_give_the_same_rows(rules):
    setup = api.blackjack_setup(MIXED_TABLE, seed=2**40 + 1, **rules)
    assert rows_of(engine.play(setup, compiled=True)) == rows_of(engine.play(setup, compiled=False))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--table=classroom", "--double=any"], "--double any needs --table casino"),
        (["--table=classroom", "--split-hands=2"], "--split-hands 2 needs --table casino"),
        (["--payout=any-21"], "--payout any-21 needs --table classroom"),
        (["--decks=9"], "from 1 to 8"),
        (["--penetration=75"], "such as 0.75 or 75%"),
        (["--penetration=nan"], "such as 0.75 or 75%"),
        (["--max-bet=0"], "--max-bet must be an amount"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused(cli, options, cause):
    assert cause in cli("blackjack", "simulate", *options, code=2).err
    assert not DB.exists()


def test_a_round_that_needs_more_than_the_shoe_stores_nothing():
    def greedy(view):
        return "split" if "split" in view.legal else "hit"

    players = [(f"P{n}", 9000, 1, greedy) for n in range(10)]
    setup = api.blackjack_setup(players, table="casino", decks=1, rounds=999, seed=1)
    with pytest.raises(api.InputError, match="more cards than the shoe holds"):
        api.simulate(api.open(), setup)
