"""The environments, against their libraries' checks and against the same runs stored."""

import gc
import re
import runpy
import warnings
import weakref
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import jackblack_db as jb
from tests.helpers import DB, ROOT, query, scalar, write

KUHN = ROOT / "data/games/kuhn.py"
STAND, HIT = 0, 1


def last_legal(view):
    return view.legal[-1]


def cautious(view):
    return "hit" if view.total < 16 else "stand"


def blackjack(strategy="basic", bankroll=1000, **options):
    players = ["Ann:1000:10:illustrious", ("Me", bankroll, 10, strategy)]
    return jb.blackjack_setup(players, **{"table": "casino", "decks": 2, **options})


# Each makes a setup in which this strategy has seat 2.
TABLES = {
    "jackblack": lambda s, **o: jb.jackblack_setup(players={"A": 25, "Me": s, "B": "best"}, **o),
    "dropping": lambda s, **o: jb.jackblack_setup(
        players={"A": 25, "Me": s}, edition="course", **o
    ),
    "blackjack": blackjack,
    "early surrender": lambda s, **o: blackjack(s, surrender="early", **o),
    "short of money": lambda s, **o: blackjack(s, bankroll=20, **o),
    "doudizhu": lambda s, **o: jb.doudizhu_setup({"A": "random", "Me": s, "B": "greedy"}, **o),
    "kuhn": lambda s, **o: jb.game_setup(KUHN, {"A": "honest", "Me": s}, **o),
}
every_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


def episode(env, decide, seed=None):
    """Play an episode by a strategy, and return its reward, or None if it was truncated."""
    _, info = env.reset(seed=seed)
    while True:
        view = info["view"]
        action = env.action_names.index(decide(view)) if view else 0
        assert info["action_mask"][action] == 1
        observation, reward, terminated, truncated, info = env.step(action)
        assert observation in env.observation_space
        if terminated or truncated:
            return reward if terminated else None
        assert reward == 0


def cards_of(run):
    return query("SELECT round_no, seat, position, card_no FROM draws WHERE run_id = ?", run.id)


@pytest.mark.sampled
@every_table
def test_the_libraries_own_checks_pass(table):
    setup = table(last_legal)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(jb.gymnasium_env(setup, seat=2))
    with warnings.catch_warnings():
        # It advises against observations with a mask, except in the games that it ships.
        warnings.simplefilter("ignore")
        api_test(jb.pettingzoo_env(setup), 100)
        seed_test(lambda: jb.pettingzoo_env(setup), 20)


@every_table
def test_episodes_are_the_rounds_that_simulate_plays_and_can_be_stored(table):
    def decide(view):
        return view.legal[(view.round_no + len(view.legal) + view.trial_no) % len(view.legal)]

    run = jb.simulate(DB, table(decide, trials=6, seed=7))
    won = "SELECT outcome = 'win' FROM hands WHERE run_id = 1 AND seat = 2 ORDER BY round_no"
    if run.game == "blackjack":
        won = "SELECT 1.0 * net_cents / bet_cents FROM blackjack_bets WHERE seat = 2"
    elif run.game == "kuhn":
        won = "SELECT amount FROM hand_counts WHERE seat = 2 ORDER BY round_no"
    expected = [reward for (reward,) in query(won)]

    env = jb.gymnasium_env(table(last_legal), seat=2)
    rewards = [episode(env, decide, seed=7)]
    while len([reward for reward in rewards if reward is not None]) <= len(expected):
        rewards.append(episode(env, decide))
    assert [reward for reward in rewards if reward is not None][:-1] == pytest.approx(expected)
    assert (None in rewards) == (run.rules.get("last_round") == "drop")

    stored = env.store(DB, label="played")
    assert stored.trials >= 6
    assert cards_of(stored)[: len(cards_of(run))] == cards_of(run)
    findings = jb.verify(DB, games=[KUHN] if run.game == "kuhn" else [])
    assert [(f.problem, f.is_partial) for f in findings] == [(None, False)] * 3


@pytest.mark.sampled
@every_table
def test_a_view_gives_the_number_of_its_round_in_the_tables(table):
    seen = []

    def decide(view):
        seen.append((view.run_round_no, view.trial_no, view.round_no))
        return view.legal[0]

    run = jb.simulate(DB, table(decide, trials=4, seed=2))
    first_rounds = dict(query("SELECT trial_no, first_round FROM trials"))
    assert seen[-1][1] == 4
    assert [n for n, *_ in seen] == [first_rounds[trial] + n - 1 for _, trial, n in seen]
    seen.clear()
    jb.sweep(DB, table(decide, trials=4, seed=2), {}, jobs=1)
    assert run.game == "doudizhu" or {number for number, *_ in seen} == {None}


POINTS = """import jackblack_db as jb
def play(trial):
    for seat in trial.seats:
        seat.count("points", int(seat.choose(["1", "5"])))
    trial.end_round([])
GAME = jb.Game("points", jb.playing_cards({{"2": 2}}), play=play, seats=["Ann", "Bob"],
               counters=["points"], goal="points", lower_is_better={})
"""


@pytest.mark.parametrize(
    ("lower_is_better", "for_one", "for_five"), [(False, 1, 5), (True, -1, -5)]
)
def test_the_reward_is_the_goal_in_its_direction(lower_is_better, for_one, for_five):
    setup = jb.game_setup(write("points.py", POINTS.format(lower_is_better)))
    env = jb.gymnasium_env(setup)
    assert episode(env, lambda _view: "1", seed=1) == for_one
    assert episode(env, lambda _view: "5") == for_five

    table = jb.pettingzoo_env(setup)
    table.reset(seed=1)
    for action in ("1", "5"):
        table.step(table.unwrapped.action_names.index(action))
    assert table.rewards == {"seat_1": for_one, "seat_2": for_five}


def test_agents_in_every_seat_get_the_rewards_of_the_stored_run():
    env, rewards = jb.pettingzoo_env(jb.game_setup(KUHN)), []
    for number in range(40):
        env.reset(seed=3 if number == 0 else None)
        for agent in env.agent_iter():
            observed, reward, is_over, _, info = env.last()
            if is_over:
                rewards.append((number + 1, int(agent[-1]), reward))
            else:
                assert f"seat_{info['view'].seat}" == agent
            env.step(None if is_over else np.flatnonzero(observed["action_mask"])[number % 2])
    assert env.store(DB).trials == 40
    assert sorted(rewards) == query("SELECT round_no, seat, amount FROM hand_counts")


def test_an_observation_holds_nothing_that_the_seat_cannot_see():
    """The first seat of Kuhn poker can tell only its own card, whatever the other holds."""
    env = jb.gymnasium_env(jb.game_setup(KUHN))
    seen = {tuple(env.reset(seed=seed)[0]) for seed in range(40)}
    assert len(seen) == 3
    for observation in seen:
        held = {name for name, n in zip(env.observation_names, observation, strict=True) if n}
        assert {re.sub("[JQK]♠", "X", name) for name in held} == {
            "cards: X (spades)",
            "pot",
            "seat",
        }


def seen_by_second_seat(play):
    env = jb.gymnasium_env(jb.game_setup(jb.Game("g", jb.playing_cards({"A": 1}), play=play)), 2)
    names = env.observation_names
    observations = (zip(names, env.reset(seed=seed)[0], strict=True) for seed in range(20))
    return [{name: n for name, n in each if n and name != "seat"} for each in observations]


def test_a_secret_choice_is_stored_but_hidden_from_the_other_seats():
    def pennies(trial):
        first, second = (seat.choose_secretly(["heads", "tails"]) for seat in trial.seats)
        trial.end_round(trial.seats[first == second])

    assert seen_by_second_seat(pennies) == [{"actions of seat 1: ?": 1, "last action: ?": 1}] * 20
    game = jb.Game("pennies", jb.playing_cards({"A": 1}), play=pennies)
    jb.simulate(DB, jb.game_setup(game, {"A": last_legal, "B": "random"}, trials=9))
    assert query("SELECT DISTINCT action FROM decisions WHERE seat = 1") == [("tails",)]
    assert jb.verify(DB, 1, games=[game])[0].problem is None


def test_what_a_game_passes_is_observed_as_it_then_was(caplog):
    def play(trial):
        hand = [jb.Card("clubs", "A♣", 1, 1)]
        seen = {"grid": np.array([3, 4]), "flag": np.True_, "last": None, "odd": object()}
        trial.seats[1].choose(["x", "y"], cards=hand, **seen)
        hand.clear()
        trial.end_round()

    assert seen_by_second_seat(play)[0] == {
        "cards: A♣ (clubs)": 1, "grid[0]": 3, "grid[1]": 4, "flag": 1, "last: None": 1
    }  # fmt: skip
    assert "`odd` holds a value of the type object" in caplog.text


def test_a_jackblack_observation_has_every_sum_of_the_hand():
    deck = jb.Deck([jb.Card("symbol", "#", 2, 9)] * 40)
    env = jb.gymnasium_env(jb.jackblack_setup(deck, {"Ann": 20, "Me": 25}), seat=2)
    env.reset()
    named = zip(env.observation_names, env.step(HIT)[0], strict=True)
    assert {name: n for name, n in named if n} == {
        "total": 18, "lowest": 4, "to_beat": 27, "seat": 2,
        "can_make_4": 1, "can_make_11": 1, "can_make_18": 1,
    }  # fmt: skip


def test_an_illegal_action_ends_the_episode():
    env = jb.gymnasium_env(jb.blackjack_setup(table="classroom", rounds=1))
    _, info = env.reset(seed=1)
    assert list(info["action_mask"]) == list(env.action_masks()) == [1, 1, 0, 0, 0]
    assert env.step(np.int64(3))[1:4] == (-2, True, False)
    with pytest.raises(jb.InputError, match="Call reset first"):
        env.step(STAND)
    env.reset()
    for action in (5, -1, 0.5, "hit"):
        with pytest.raises(jb.InputError, match="from 0 to 4"):
            env.step(action)

    table = jb.pettingzoo_env(jb.game_setup(KUHN), illegal_reward=-7)
    table.reset(seed=1)
    table.step(table.action_names.index("call"))
    assert table.rewards == {"seat_1": -7, "seat_2": 0}
    assert all(table.terminations.values())


def test_a_round_with_no_choice_is_one_step_whose_action_is_ignored():
    env = jb.gymnasium_env(jb.blackjack_setup(table="casino"))
    rewards = set()
    for seed in range(200):
        observation, info = env.reset(seed=seed)
        if info["view"] is None:
            assert not observation.any()
            assert list(info["action_mask"]) == [1, 0, 0, 0, 0]
            _, reward, is_over, *_ = env.step(seed % 5)
            assert is_over
            rewards.add(reward)
    assert {1.5, -1} <= rewards <= {1.5, 0, -1}


def test_storing_repeats_a_rival_who_never_plays_the_same_way_twice(caplog):
    dice = np.random.default_rng(1)
    players = {"Ann": lambda view: view.legal[dice.integers(2)], "Me": 25}
    env = jb.gymnasium_env(jb.jackblack_setup(players=players), seat=2)
    with pytest.raises(jb.InputError, match="none is finished"):
        env.store(DB)
    rewards = [episode(env, cautious, seed=None if n else 1) for n in range(200)]
    run = env.store(DB)
    assert f"leaves out {200 - run.rounds} round" in caplog.text
    assert scalar("SELECT wins FROM tallies WHERE seat = 2") == sum(rewards[: run.rounds])
    # Storing does not disturb play.
    rewards += [episode(env, cautious) for _ in range(100)]
    run = env.store(DB)
    assert jb.report(DB)["tally"][1]["wins"] == sum(rewards[: run.rounds])


def test_a_rival_that_fails_is_named_and_the_earlier_trials_can_be_stored():
    players = {"Ann": lambda view: view.legal[view.trial_no], "Me": 25}
    env = jb.gymnasium_env(jb.jackblack_setup(players=players), seat=2)
    with pytest.raises(jb.StrategyError, match="of Ann failed in trial 2"):
        [episode(env, cautious, seed=None if n else 1) for n in range(500)]
    with pytest.raises(jb.InputError, match="reset with a seed"):
        env.reset()
    assert env.store(DB).trials == 1
    assert episode(env, cautious, seed=1) in (0, 1)


def test_a_run_that_is_dropped_in_mid_round_is_freed():
    env = jb.gymnasium_env(jb.jackblack_setup())
    random = weakref.ref(env.reset(seed=1)[1]["view"].random)
    env.reset(seed=2)
    gc.collect()
    assert random() is None


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: jb.gymnasium_env(jb.war_setup()), "War has no choices"),
        (lambda: jb.pettingzoo_env(jb.game_setup(KUHN.with_stem("baccarat"))), "no choices"),
        (lambda: jb.gymnasium_env(jb.blackjack_setup(), seat=2), "seat must be"),
        (lambda: jb.gymnasium_env(jb.jackblack_setup(), seat=0), "seat must be"),
        (lambda: jb.policy_strategy("env", max), "must come from"),
    ],
)
def test_what_cannot_be_learnt_is_refused(make, message):
    with pytest.raises(jb.InputError, match=message):
        make()


def test_an_action_that_random_play_misses_must_be_listed():
    def play(trial):
        seat = trial.seats[0]
        streak = 0
        while streak < 40 and seat.choose(["stop", "go"]) == "go":
            streak += 1
        if streak == 40:
            seat.choose(["stop", "jackpot"])
        trial.end_round()

    def go_far(**listed):
        game = jb.Game("far", jb.playing_cards({"A": 1}), play=play, seats=["Me"], **listed)
        env = jb.gymnasium_env(jb.game_setup(game))
        env.reset()
        return [env.step(env.action_names.index("go"))[4] for _ in range(40)][-1]["action_mask"]

    with pytest.raises(jb.InputError, match=r"'jackpot'.*actions="):
        go_far()
    assert list(go_far(actions=["jackpot"])) == [1, 1, 0]


@pytest.mark.slow
def test_a_policy_is_a_strategy_in_sweeps_and_tournaments():
    setup = jb.jackblack_setup(players={"Ann": 25, "Me": 22}, trials=30, seed=1)

    def to_22(observation, _mask):
        return np.int64(observation[0] <= 22)

    learnt = jb.policy_strategy(jb.gymnasium_env(setup, 2), to_22)
    frame = jb.sweep(DB, setup, {"Me": [22, learnt]}, jobs=2).to_pandas()
    mine = frame[frame.name == "Me"]
    assert list(mine.settings) == ["Me=22", "Me=to_22()"]
    assert mine.wins.nunique() == 1
    ranked = jb.tournament(DB, [learnt, 22], trials=30, seed=1).to_pandas()
    assert set(ranked.name) == {"to_22", "22"}
    assert ranked.win_rate.nunique() == 1
    run = jb.simulate(DB, jb.jackblack_setup(players={"Ann": 25, "Me": learnt}))
    assert "observation[0] <= 22" in run.players[1].settings["source"]


@pytest.mark.slow
def test_a_small_version_of_the_example_comes_near_the_best(capsys):
    runpy.run_path(str(ROOT / "examples/monte_carlo.py"))["main"](40_000)
    agent, best = map(float, re.findall(r"([\d.]+)%", capsys.readouterr().out))
    # No max hit gets more than 29.5% in this seat.
    assert 31 < agent < best == 32.38
    assert Path("learning.png").stat().st_size > 5_000
