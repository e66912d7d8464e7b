"""A user's game whose rounds are very long, or whose `play` never returns."""

import pickle
import sys
import threading
import time
import tracemalloc

import pytest

import jackblack_db as jb
from tests.helpers import DB, query, write

ACE = jb.Card("spades", "A♠", 1, 1)
LOOPING = """\
import threading, time
import jackblack_db as jb
def play(trial):
    first, second = trial.seats
    while True:
        try:
            {}
        except Exception:
            pass
GAME = jb.Game("loop", jb.playing_cards({{"2": 2}}), play=play)
"""


def long_game(decisions, *, is_secret=False):
    def play(trial):
        for turn in range(decisions):
            seat = trial.seats[turn % 2]
            seat.draw()
            (seat.choose_secretly if is_secret else seat.choose)(["x", "y"])
        trial.end_round()

    return jb.Game("long", [ACE] * decisions, play=play)


def views_of(game):
    views = []

    def keep(view):
        views.append(view)
        return "x"

    jb.simulate(DB, jb.game_setup(game, {"A": keep, "B": lambda view: "y"}))
    return views


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_long_history_is_as_it_was_and_acts_as_a_tuple(is_secret):
    views = views_of(long_game(1_100, is_secret=is_secret))
    for turn in (0, 3, 540):
        view, expected = views[turn], ((1, "x"), (2, "?" if is_secret else "y")) * turn
        assert view.history == expected
        assert expected == pickle.loads(pickle.dumps(view.history))
        assert view.history[-2:] + view.history == expected[-2:] + expected
        assert view.history in {expected}
        assert view.cards == (ACE,) * (turn + 1)


@pytest.mark.parametrize("is_secret", [False, True])
def test_a_late_view_copies_neither_the_history_nor_the_cards(is_secret):
    def measure(view):
        if len(view.history) == 2_398:
            tracemalloc.start()
        elif len(view.history) == 2_400:
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
        return "x"

    peaks = []
    jb.simulate(DB, jb.game_setup(long_game(2_402, is_secret=is_secret), {"Player1": measure}))
    # A copy of only the seat's 1,200 cards would take 8 bytes for each.
    assert peaks[0] < 8 * 1_200


def test_an_agent_observes_a_long_round_without_going_through_it_again(monkeypatch):
    monkeypatch.setattr("jackblack_db.engine.plain.learning._DECISIONS_EXPLORED", 1)
    monkeypatch.setattr("jackblack_db.engine.plain.views._LONGEST_COPIED", 5)
    monkeypatch.setattr("jackblack_db.engine.plain.views.LongTuple.__iter__", None)
    env = jb.gymnasium_env(jb.game_setup(long_game(60), {"A": "random", "B": lambda view: "y"}))
    env.reset()
    last = [env.step(env.action_names.index("x"))[0] for _ in range(29)][-1]
    assert {name: n for name, n in zip(env.observation_names, last, strict=True) if n} == {
        "cards: A♠ (spades)": 30,
        "seat": 1,
        "actions of seat 1: x": 29,
        "actions of seat 2: y": 29,
        "last action: y": 1,
    }


@pytest.fixture
def _small_limits(monkeypatch):
    monkeypatch.setattr("jackblack_db.engine.plain.trial.MAX_STEPS_PER_TRIAL", 100)
    monkeypatch.setattr("jackblack_db.engine.plain.trial.MAX_DRAWS_PER_TRIAL", 50)
    monkeypatch.setattr("jackblack_db.engine.plain.watchdog.MAX_SECONDS_PER_STEP", 0.2)
    # A watchdog that was started earlier may be in the middle of a long sleep.
    monkeypatch.setattr("jackblack_db.engine.plain.watchdog._of_thread", threading.local())


@pytest.mark.sampled
@pytest.mark.usefixtures("_small_limits")
@pytest.mark.parametrize("command", ["simulate", "sweep"])
@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("first.choose(['a', 'b'])", "100 rounds and decisions"),
        ("trial.end_round()", "100 rounds and decisions"),
        ("first.draw(); trial.end_round(); trial.shuffle()", "50 draws"),
        ("first.draw()", "0.2 seconds"),
        ("trial.shuffle()", "0.2 seconds"),
        ("sum(range(9))", "0.2 seconds"),
        pytest.param(
            "threading.Event().wait()",
            "0.2 seconds",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="no signal wakes a thread"),
        ),
    ],
)
def test_a_play_that_never_returns_is_stopped(cli, command, body, limit):
    options = ["--jobs=1"] if command == "sweep" else []
    error = cli("game", command, write("loop.py", LOOPING.format(body)), *options, code=2).err
    assert limit in error
    assert 'File "loop.py", line' in error
    assert not DB.exists() or query("SELECT 1 FROM runs UNION SELECT 1 FROM sweeps") == []


@pytest.mark.usefixtures("_small_limits")
def test_the_time_of_a_strategy_or_an_agent_is_not_the_games():
    def ponder(_view):
        time.sleep(0.35)
        return "x"

    assert jb.simulate(DB, jb.game_setup(long_game(2), {"Player1": ponder})).rounds == 1
    env = jb.gymnasium_env(jb.game_setup(long_game(2)))
    env.reset()
    time.sleep(0.35)
    assert env.step(0)[2]
