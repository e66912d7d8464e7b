"""Dou Dizhu with bidding: each rule on a stacked deck, the references, and every route."""

import csv
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.games.doudizhu import loop
from tests.games.doudizhu_oracle import FACES
from tests.games.sampling import assert_mean
from tests.helpers import query, scalar, write

# With the kitty, the first hand is one airplane. The others have a bomb each, and one the rocket.
HANDS, KITTY = ("33344455566677789", "3456789TTTTJJQQKK", "889JJQQKKAAAA22BR"), "922"


@pytest.fixture
def deal(monkeypatch):
    """The `bids` are made in turn, and then the `plays`. After those, all play as `greedy` does."""

    def deal(bids, plays="", trials=1):
        left, order = list(FACES), []
        for face in [*(card for cards in zip(*HANDS, strict=True) for card in cards), *KITTY]:
            order.append(left.index(face))
            left[order[-1]] = None

        def stack(_pool, shuffled, _words):
            for place, card in enumerate(order):
                shuffled[place] = card

        def decide(view):
            deal.views.append(view)
            action = dict(enumerate(plays.split())).get(len(view.history), view.basic)
            return action.replace("-", "pass")

        def bid(view):
            deal.views.append(view)
            return bids[len(view.bids)].replace("-", "pass")

        monkeypatch.setattr(loop, "shuffle", stack)
        decide.bid, deal.views = bid, []
        api.simulate(
            api.open(),
            api.doudizhu_setup(dict.fromkeys("ABC", decide), bidding="yes", trials=trials),
        )
        return [points for (points,) in query("SELECT points FROM doudizhu_scores")]

    return deal


@pytest.mark.parametrize(
    ("bids", "landlord", "highest"),
    [("3", 1, 3), ("1--", 1, 1), ("12--", 2, 2), ("--1--", 3, 1), ("-1-2--", 1, 2), ("1-23", 1, 3)],
)
def test_bidding_ends_at_3_or_after_two_passes_and_one_who_passed_may_bid(
    deal, bids, landlord, highest
):
    deal(bids)
    stored = query("SELECT seat, bid FROM doudizhu_bids")
    assert stored == [(n % 3 + 1, int(bid.replace("-", "0"))) for n, bid in enumerate(bids)]
    assert query("SELECT landlord_seat, bid FROM doudizhu_deals") == [(landlord, highest)]
    assert query("SELECT seat FROM hands WHERE card_count = 20") == [(landlord,)]
    assert scalar("SELECT seat FROM doudizhu_plays WHERE play_no = 1") == landlord


def test_a_bid_must_be_higher_than_the_last(deal):
    deal("12--")
    assert [view.legal for view in deal.views[:3]] == [
        ("pass", "1", "2", "3"),
        ("pass", "2", "3"),
        ("pass", "3"),
    ]
    with pytest.raises(api.InputError, match="It answered '2', but the legal actions are pass, 3"):
        deal("22")


def test_the_first_to_bid_moves_on_a_seat_each_deal(deal):
    deal("3", trials=4)
    assert query("SELECT seat FROM doudizhu_bids") == [(1,), (2,), (3,), (1,)]


def test_three_passes_make_the_deal_void(deal, cli):
    assert deal("---") == [0, 0, 0]
    assert scalar("SELECT ending FROM trials") == "void"
    assert query("SELECT DISTINCT card_count, outcome FROM hands") == [(17, "tie")]
    assert query("SELECT * FROM doudizhu_plays") == query("SELECT * FROM doudizhu_deals") == []
    report = cli("report", 1, "--format=json").json
    assert {row["games_as_peasant"] for row in report["tally"]} == {0}
    assert "void" in cli("report", 1).out
    assert "Nobody bid" in cli("report", 1, "--format=html").out


def test_the_last_three_cards_are_shown_to_all_but_only_after_the_auction(deal):
    deal("-3")
    first, second, *playing = deal.views
    assert (first.hand, second.hand) == HANDS[:2]
    assert not hasattr(second, "kitty")
    assert playing[0].hand == "34567899TTTTJJQQKK22"
    assert {(view.seat, view.kitty, view.bid) for view in playing} >= {(2, "922", 3), (3, "922", 3)}


@pytest.mark.parametrize(
    ("bids", "plays", "points"),
    [
        # The landlord wins, after a peasant has played.
        ("2--", "8 9 - 2 - - 333444555666777 - - 99 - - 2", [4, -2, -2]),
        # The peasants never play.
        ("1--", "8 - - 333444555666777 - - 99 - - 22", [4, -2, -2]),
        # The landlord plays only once, and so it is both kinds of spring, which doubles once.
        ("3", "33344455566677789922", [12, -6, -6]),
        # The landlord plays only once, and loses to one bomb.
        ("1--", "8 TTTT - - 3456789 - - JJQQKK", [-8, 4, 4]),
        # The landlord plays twice, and loses to two bombs and the rocket.
        ("3", "8 9 - 2 TTTT AAAA - - BR - - JJQQKK - - 88 - - 22 - - 9", [-48, 24, 24]),
        # Four with two is no bomb.
        ("1--", "8 9 - 2 - B - - 88AAAA - - JJQQKK - - 22 - - R - - 9", [-2, 1, 1]),
    ],
)
def test_the_stake_doubles_for_each_bomb_and_rocket_and_once_for_a_spring(
    deal, bids, plays, points
):
    assert deal(bids, plays) == points
    assert len(query("SELECT * FROM doudizhu_plays")) == len(plays.split())


@pytest.mark.parametrize("deals", [1_500, pytest.param(100_000, marks=pytest.mark.slow)])
def test_random_play_meets_the_references(cli, deals):
    """The chances of the bids are exact. The rest is from 20,000 deals of OpenSpiel's."""
    cli("doudizhu", "simulate", "--bidding=yes", "--policy=random", "--seed=2", "--trials", deals)
    bids = [bid for (bid,) in query("SELECT bid FROM doudizhu_scores WHERE seat = 1")]
    for bid, chance in enumerate([1 / 64, 7 / 192, 91 / 768, 637 / 768]):
        assert_mean([made == bid for made in bids], chance)
    points = [won for (won,) in query("SELECT landlord_points FROM doudizhu_deals")]
    assert_mean([won > 0 for won in points], 0.353, 0.003)
    assert_mean(points, -2.4, 0.07)


BOT = """
def decide(view):
    return view.legal[0]

def bid(view):
    return 3 if "R" in view.hand else "pass"
"""


def test_the_report_splits_each_players_points_by_side_and_by_bid(cli):
    cli("doudizhu", "simulate", "--bidding=yes", "--seed=1", "--trials=90")
    sums = """SELECT total(points) FROM doudizhu_scores JOIN hands USING (round_no, seat)
        WHERE seat = ? AND bid BETWEEN ? AND ? AND card_count = ?"""
    for row in cli("report", 1, "--format=json").json["tally"]:
        for part in (row, *row["points_by_bid"]):
            bids = part.get("bid", 1), part.get("bid", 3)
            by_side = [scalar(sums, row["seat"], *bids, cards) for cards in (20, 17)]
            assert [part["points_as_landlord"], part["points_as_peasant"]] == by_side
            assert part["points"] == sum(by_side)
        assert row["average_points"] == pytest.approx(row["points"] / 90)


def test_a_bot_gets_the_same_points_by_every_route_and_is_ranked_by_them(cli):
    write("bot.py", BOT)
    table = ["--bidding=yes", "--trials=30", "--seed=1"]
    players = ["--player=bot=bot.py", "--player=greedy=greedy", "--player=random=random"]
    cli("doudizhu", "simulate", *table, *players)
    cli("doudizhu", "sweep", *table, *players)
    standings = cli(
        "tournament", "bot.py", "greedy", "random", "--game=doudizhu", *table, "--format=json"
    ).json
    assert query("SELECT DISTINCT bid FROM doudizhu_bids WHERE seat = 1 ORDER BY 1") == [(0,), (3,)]
    results = (
        "SELECT name, objective, round(value, 9), is_leader FROM results WHERE kind = ? ORDER BY 1"
    )
    assert query(results, "run") == query(results, "sweep")
    assert [row[:3] for row in query(results, "tournament")] == sorted(
        (row["name"], "average_points", round(row["average_points"], 9)) for row in standings
    )
    in_run = scalar("SELECT sum(points) FROM doudizhu_scores WHERE seat = 1")
    at_that_table = """SELECT (SELECT sum(value) FROM json_each(by_block, '$.points'))
        FROM tournament_seats WHERE table_no = 1 AND seat = 1"""
    assert scalar(at_that_table) == in_run
    [first, *_] = cli("tournaments", "tables", 1, "--format=json").json
    in_view = scalar("SELECT goal FROM tournament_table_results WHERE table_no = 1 AND seat = 1")
    assert in_view == first["goal"][0] == in_run / 30
    assert "points" in cli("list").out.splitlines()[0]
    for study in ("sweep:1", "tournament:1"):
        cli("verify", study, "--strategy=bot.py")
    Path("bot.py").unlink()
    cli("verify", 1)
    query("UPDATE doudizhu_bids SET bid = 7 WHERE seat = 1 AND bid = 3")
    cli("verify", 1, code=1)


def test_a_file_without_bid_bids_as_greedy_does(cli):
    write("bot.py", "def decide(view): return view.basic")
    table = ["--game=doudizhu", "--bidding=yes", "--trials=4", "--seed=1", "--format=json"]
    rows = cli("tournament", "bot.py", "greedy", "greedy", *table).json
    assert len({(row["status"], row["average_points"], row["wins"]) for row in rows}) == 1


def test_a_file_with_only_bid_is_refused_even_where_decide_may_be_left_out(cli):
    write("typo.py", "def bid(view): return 50")
    assert "decide" in cli("blackjack", "simulate", "--player=Me:1000:10:typo.py", code=2).err


def test_a_bid_that_decide_depends_on_is_not_taken_for_a_constant(cli):
    source = """
mood = [0]
def bid(view):
    mood[0] = view.trial_no % 2
    return "pass" if view.bid else "1"
def decide(view):
    return view.basic if mood[0] else view.legal[-1]
"""
    write("bot.py", source)
    table = ["--bidding=yes", "--trials=30", "--seed=1"]
    cli("tournament", "bot.py", "greedy", "random", "--game=doudizhu", *table)
    cli(
        "doudizhu",
        "simulate",
        *table,
        "--player=A=bot.py",
        "--player=B=greedy",
        "--player=C=random",
    )
    in_tournament = query("SELECT wins FROM tournament_seats WHERE table_no = 1 ORDER BY seat")
    assert in_tournament == query("SELECT wins FROM tallies")


def test_an_agent_bids_is_paid_its_points_and_bids_as_a_strategy_too():
    setup = api.doudizhu_setup(bidding="yes")
    env = api.gymnasium_env(setup)
    is_bidding = env.observation_names.index("is_bidding")

    def policy(observation, mask):
        return env.action_names.index("3") if observation[is_bidding] else mask.nonzero()[0][-1]

    rewards = []
    for episode in range(6):
        (observed, info), is_over = env.reset(seed=None if episode else 1), False
        while not is_over:
            assert observed in env.observation_space
            observed, reward, is_over, _, info = env.step(policy(observed, info["action_mask"]))
        rewards.append((reward,))
    env.store(api.open())
    players = {"A": api.policy_strategy(env, policy), "B": "greedy", "C": "greedy"}
    api.simulate(api.open(), api.doudizhu_setup(players, bidding="yes", trials=6, seed=1))
    points = "SELECT points FROM doudizhu_scores WHERE seat = 1 AND run_id = ?"
    assert rewards == query(points, 1) == query(points, 2)
    assert query("SELECT DISTINCT bid FROM doudizhu_bids WHERE seat = 1") == [(3,)]


def test_a_sweep_has_one_objective_but_the_two_games_can_be_compared(cli):
    sweep = ["doudizhu", "sweep", "--trials=30", "--seed=1", "--format=json"]
    assert "Make a sweep for each" in cli(*sweep, "--vary=bidding=no,yes", code=2).err
    assert cli(*sweep, "--vary=bidding=yes").json[0]["objective"] == "average_points"
    assert cli(*sweep, "--bidding=yes", "--vary=bidding=no").json[0]["objective"] == "win_rate"
    for bidding in ("yes", "no"):
        cli("doudizhu", "simulate", "--trials=30", "--seed=1", "--bidding", bidding)
    for pair in ((1, 2), (2, 1), ("sweep:1", "sweep:2"), ("sweep:2", "sweep:1")):
        measures = {
            row["measure"]
            for row in csv.DictReader(cli("compare", *pair, "--format=csv").out.splitlines())
        }
        assert "win_rate" in measures
        assert "average_points" not in measures


def test_a_file_with_both_games_ranks_each_by_its_own_objective(cli):
    def play(bidding):
        players = ["--player=Me=bot.py", "--player=B=greedy", "--player=C=greedy"]
        cli("doudizhu", "simulate", *players, "--trials=30", "--seed=1", "--bidding", bidding)

    for source in (BOT, BOT.replace('"R"', '"B"')):
        write("bot.py", source)
        play("yes")
    play("no")
    mine = query("SELECT objective, value FROM results WHERE name = 'Me' ORDER BY id")
    versions = cli("history", "bot.py", "--format=json")
    assert [(row["objective"], row["value"]) for row in versions.json] == mine[:2]
    assert "run:3" in versions.err
    for by in ("strategy", "bidding"):
        pooled = cli("compare", 2, 3, "--by", by, "--of=Me", "--format=json").json
        assert [(row["objective"], row["value"]) for row in pooled] == mine[1:]
    text = cli("compare", "--by=player").out
    assert "The average points at" in text
    assert "The win rate at" in text
    for bidding in ("yes", "no"):
        cli("tournament", *["greedy"] * 3, "--game=doudizhu", "--trials=2", "--bidding", bidding)
    assert "tournament 2: win rate" in cli("compare", "tournament:1", "tournament:2").out


def test_a_loss_is_drawn_as_no_bar(cli):
    write("bot.py", BOT)
    swept = cli(
        "doudizhu",
        "sweep",
        "--bidding=yes",
        "--vary=Player1=random,bot.py",
        "--trials=30",
        "--seed=1",
    )
    assert scalar("SELECT max(value) FROM results WHERE seat = 1") < 0
    assert "█" not in swept.out
    assert "as landlord" in swept.out
