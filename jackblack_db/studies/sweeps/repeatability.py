"""Noticing a strategy whose answers depend on more than its view.

Trials are shared out among workers in no fixed way. So a strategy that uses `random`, or that
remembers earlier trials, gives other counts on another number of cores.
"""

import io
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from functools import partial

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup, setting
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.strategies import View
from jackblack_db.studies.sweeps.grid import Experiment
from jackblack_db.studies.sweeps.setup_loaders import SetupLoader, portable_loader
from jackblack_db.studies.sweeps.workers import Workers

_FEWEST_TRIALS, _MOST_TRIALS = 3, 30
_SECONDS_FOR_ALL_TRIALS, _SECONDS_PER_TRIAL = 0.15, 0.05

HOW_TO_REPEAT = "Take chance from view.random, and remember nothing between trials."

log = logging.getLogger(__name__)


def warn_if_unrepeatable(experiment: Experiment, points: Sequence[int], workers: Workers) -> None:
    for name in unrepeatable_strategies(experiment, points, workers):
        log.warning(
            "Warning: %s answered differently when the same trials were replayed.\n"
            "Its counts will change with the number of cores, and will not verify.\n%s",
            name,
            HOW_TO_REPEAT,
        )


def why_a_replay_differs(unrepeatable: Sequence[str]) -> str:
    """Return what follows a mismatch at a table that had a user's strategy."""
    if unrepeatable:
        cause = f"The likely cause is {', '.join(unrepeatable)}, whose answers change on a replay"
    else:
        cause = "A strategy there may use `random`, have a memory, or read data that has changed"
    return f".\n{cause}. {HOW_TO_REPEAT.rstrip('.')}"


def unrepeatable_strategies(
    experiment: Experiment, points: Sequence[int], workers: Workers
) -> list[str]:
    """The strategies that answer differently when a few trials are played twice."""
    running = set()
    for setup in _setups_with_every_strategy(experiment, points):
        # A function from Python is tried as a pickled copy, or else not at all.
        try:
            load_setup = portable_loader(setup)
        except Exception:
            continue
        running.add((workers.strategy_executor or workers.executor).submit(play_twice, load_setup))
    names: set[str] = set()
    while running:
        for future in workers.next_done(running):
            running.remove(future)
            names |= future.result()
    return sorted(names)


def _setups_with_every_strategy(experiment: Experiment, points: Sequence[int]) -> Iterator[Setup]:
    tried: set[object] = set()
    for point_no in points:
        players = experiment.grid.at[point_no].own_players
        own = {(p.name, setting(p, "strategy"), setting(p, "sha256")) for p in players}
        if not own <= tried:
            tried |= own
            yield experiment.setups_at(point_no)[0]


def play_twice(load_setup: SetupLoader) -> set[str]:
    """Return the strategies that answer differently when a few trials are played twice."""
    # A strategy that fails is reported when its point is played.
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), suppress(InputError):
        recorder, first = _AnswerRecorder(load_setup()), []
        deadline = time.monotonic() + _SECONDS_FOR_ALL_TRIALS
        for trial in range(_MOST_TRIALS):
            first.append(recorder.play(trial))
            if len(first) >= _FEWEST_TRIALS and time.monotonic() > deadline:
                break
        # Backwards, so that each trial follows another one. The last stays last: a function that
        # is not copied would take the same trial twice running for one long trial.
        recorder, last = _AnswerRecorder(load_setup()), len(first) - 1
        second = {trial: recorder.play(trial) for trial in [*reversed(range(last)), last]}
        return {name for trial in second for name in _first_to_differ(first[trial], second[trial])}
    return set()


Answers = list[tuple[str, object]]
"""Every answer of a trial in turn, with the strategy that gave it."""


def _first_to_differ(first: Answers, second: Answers) -> list[str]:
    """Only that one is to blame, since later questions differ too. Empty if none differs."""
    return [one[0] for one, other in zip(first, second, strict=False) if one != other][:1]


class _TrialCutShort(BaseException):
    """It is no `Exception`, which would count as the strategy's own failure."""


class _AnswerRecorder:
    def __init__(self, setup: Setup) -> None:
        listened_to = replace(setup, players=list(map(self._listened_to, setup.players)))
        self._counter = game_of(setup).engine.counter([listened_to], False)

    def play(self, trial: int) -> Answers:
        """A long trial is cut short between two rounds."""
        self._answers: Answers = []
        self._round_no, self._deadline = 0, time.monotonic() + _SECONDS_PER_TRIAL
        with suppress(_TrialCutShort):
            self._counter([range(trial, trial + 1)])
        return self._answers

    def _listened_to(self, player: Player) -> Player:
        if player.code is None:
            return player
        ask = partial(self._ask, str(setting(player, "strategy")))
        return replace(player, code=player.code.wrapped(lambda function: partial(ask, function)))

    def _ask(self, strategy: str, function: Callable[[View], object], view: View) -> object:
        is_new_round, self._round_no = view.round_no != self._round_no, view.round_no
        if is_new_round and self._answers and time.monotonic() > self._deadline:
            raise _TrialCutShort
        answer = function(view)
        self._answers.append((strategy, answer))
        return answer
