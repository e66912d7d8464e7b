"""What an illegal action is paid, which episodes are stored, and what a wrapped policy sees."""

import pickle

import cloudpickle
import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from pettingzoo.utils.wrappers import BaseWrapper

import jackblack_db as jb
from tests.helpers import DB, query, scalar


def play_call(trial):
    """Each call is legal in only some trials, and one loss in 100,000 is huge."""
    me = trial.seats[0]
    me.choose(["low", "mid"] if me.draw().value == 2 else ["mid", "high"])
    me.count("chips", -(10**9) if trial.random.random() < 1e-5 else -5)
    trial.end_round()


CARDS = jb.playing_cards({"2": 2, "3": 3})
CALL = jb.Game("call", CARDS, play=play_call, seats=["Me"], counters=["chips"], goal="chips")


@pytest.fixture(autouse=True)
def _explore_briefly(monkeypatch):
    monkeypatch.setattr("jackblack_db.engine.plain.learning._TRIALS_EXPLORED", 50)


def illegal(mask):
    return int(np.flatnonzero(mask == 0)[-1])


@pytest.mark.parametrize(
    ("setup", "worst"),
    [
        (lambda: jb.game_setup(CALL), -(10**9)),
        (lambda: jb.blackjack_setup(table="classroom"), -1),
        # Four hands, each doubled and lost.
        (lambda: jb.blackjack_setup(table="casino"), -8),
        (lambda: jb.blackjack_setup(table="european", split_hands=2), -4),
    ],
)
def test_an_illegal_action_pays_less_than_the_worst_round(setup, worst):
    env = jb.gymnasium_env(setup())
    _, info = env.reset(seed=1)
    assert info["view"]
    reward = env.step(illegal(info["action_mask"]))[1]
    assert np.float32(reward) < np.float32(worst)

    table = jb.pettingzoo_env(setup())
    table.reset(seed=1)
    table.step(illegal(table.last()[0]["action_mask"]))
    assert table.rewards == {"seat_1": reward}


def test_only_the_agents_own_moves_are_stored_and_the_rest_is_told(caplog):
    env, made = jb.gymnasium_env(jb.game_setup(CALL)), []
    env.reset(seed=1)
    for episode in range(20):
        mask = env.reset()[1]["action_mask"]
        if episode in (5, 6, 19):
            env.step(illegal(mask))
        else:
            env.step(action := np.flatnonzero(mask)[episode % 2])
            made.append((env.action_names[action],))
    env.store(DB)
    assert query("SELECT action FROM decisions ORDER BY run_id, round_no") == made
    assert "4 episodes" in caplog.text
    assert not any(finding.problem for finding in jb.verify(DB, games=[CALL]))


def test_an_illegal_action_at_a_pettingzoo_table_stores_no_move():
    table = jb.pettingzoo_env(jb.game_setup(CALL))
    for is_legal in (True, False, True):
        table.reset()
        mask = table.last()[0]["action_mask"]
        table.step(table.action_names.index("mid") if is_legal else illegal(mask))
    table.store(DB)
    assert query("SELECT action FROM decisions") == [("mid",)] * 2


def test_the_episodes_of_every_seed_are_stored_once():
    env = jb.gymnasium_env(jb.game_setup(CALL))

    def play(seeds):
        for seed in seeds:
            env.reset(seed=seed)
            env.step(env.action_names.index("mid"))

    play(range(8))
    assert env.store(DB, label="first", tags=["a"]).seed == 7
    play(range(8, 10))
    with pytest.raises(jb.InputError, match="first"):
        env.store(DB, label="first")
    assert scalar("SELECT count(*) FROM runs") == 8
    env.store(DB)
    assert query("SELECT seed FROM runs ORDER BY id") == [(seed,) for seed in range(10)]
    assert scalar("SELECT count(*) FROM tags WHERE tag = 'a'") == 8


def test_seeds_that_finish_no_trial_are_refused_or_counted(caplog):
    env = jb.gymnasium_env(jb.blackjack_setup(table="classroom", rounds=2))

    def stand(seed):
        env.reset(seed=seed)
        env.step(0)

    for seed in range(5):
        stand(seed)
    with pytest.raises(jb.InputError, match="seed only once"):
        env.store(DB)
    stand(None)
    assert env.store(DB).rounds == 2
    assert "leaves out 4 rounds" in caplog.text


@pytest.mark.parametrize("seed", [None, 1])
def test_unseeded_environments_deal_fresh_cards(seed):
    setup = jb.doudizhu_setup(seed=seed)
    hands = {jb.gymnasium_env(setup).reset()[0].tobytes() for _ in range(3)}
    for _ in range(2):
        (table := jb.pettingzoo_env(setup)).reset()
        hands.add(table.last()[0]["observation"].tobytes())
    assert len(hands) == 5


def test_a_seed_fixes_the_cards_even_after_a_round_is_given_up():
    def deals():
        env = jb.gymnasium_env(jb.blackjack_setup(table="casino"))
        return [tuple(env.reset(seed=None if n else 1)[0]) for n in range(6)]

    assert deals() == deals()
    assert len(set(deals())) > 3


def jackblack(strategy=25):
    return jb.jackblack_setup(players={"Me": strategy, "Ann": 25}, seed=1)


def rescaled(env):
    return wrappers.RescaleObservation(env, np.float32(0), np.float32(1))


WRAPPINGS = {
    "rescaled": rescaled,
    "in order": lambda env: wrappers.TransformObservation(rescaled(env), lambda o: o + 5, None),
    "flattened": lambda env: wrappers.FlattenObservation(rescaled(env)),
    "among others": lambda env: wrappers.RecordEpisodeStatistics(
        wrappers.ClipReward(rescaled(gymnasium.make(env.spec, max_episode_steps=99)), 0, 1)
    ),
}


@pytest.mark.parametrize("wrap", WRAPPINGS.values(), ids=WRAPPINGS)
def test_a_policy_sees_what_it_saw_through_the_wrappers(wrap):
    env = wrap(jb.gymnasium_env(jackblack()))
    observation, info = env.reset(seed=1)

    def policy(seen, _mask):
        return int(np.array_equal(seen, observation))

    strategy = pickle.loads(cloudpickle.dumps(jb.policy_strategy(env, policy)))
    assert strategy(info["view"]) == "hit"


def test_a_policy_acts_through_the_wrappers():
    env = jb.gymnasium_env(jackblack())
    env = wrappers.TransformAction(env, lambda action: 1 - action, env.action_space)
    assert jb.policy_strategy(env, lambda *_: 1)(env.reset(seed=1)[1]["view"]) == "stand"


def test_a_normalising_wrapper_is_taken_as_training_left_it():
    env, seen = wrappers.NormalizeObservation(jb.gymnasium_env(jackblack())), []
    observation, info = [env.reset(seed=seed) for seed in range(9)][-1]
    strategy = jb.policy_strategy(env, lambda observed, _mask: seen.append(observed) or 0)
    env.reset()
    for _ in range(2):
        strategy(info["view"])
    assert np.array_equal(seen, [observation] * 2)


class Doubled(gymnasium.Wrapper):
    def step(self, action):
        observation, *rest = super().step(action)
        return 2 * observation, *rest


class Masked(gymnasium.ObservationWrapper):
    def observation(self, observation):
        return observation * self.unwrapped.action_masks().sum()


class Blind(BaseWrapper):
    def observe(self, agent):
        return None


@pytest.mark.parametrize(
    "wrap", [Doubled, Masked, wrappers.DelayObservation, wrappers.FrameStackObservation, Blind]
)
def test_a_wrapper_that_a_strategy_cannot_follow_is_refused(wrap):
    env = (jb.pettingzoo_env if wrap is Blind else jb.gymnasium_env)(jackblack())
    wrapped = wrap(env, 2) if wrap.__module__.startswith("gymnasium") else wrap(env)
    with pytest.raises(jb.InputError, match=wrap.__name__):
        jb.policy_strategy(wrapped, max)
    assert jb.policy_strategy(env, max).__name__ == "max"
