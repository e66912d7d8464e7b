"""A run that stops at each of an agent's choices, and goes on when it is given the answer.

A game calls its strategies, but an agent expects to call the game. So the game's own `play` runs
in a greenlet, which is a call stack of its own, and the agent's strategy switches out of it.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from greenlet import getcurrent, greenlet

from jackblack_db.core.checks import seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Naming, Run, Setup
from jackblack_db.core.text import counted
from jackblack_db.engine.learning import Learning, Rewards, TrialPlayer
from jackblack_db.engine.strategies import View, drawn_from
from jackblack_db.store.file.database import Database
from jackblack_db.store.schema.families import RUNS
from jackblack_db.studies.runs.playing import simulate
from jackblack_db.studies.sweeps.sweeping import check_storable

Function = Callable[[Any], object]

log = logging.getLogger(__name__)

_HOW_TO_FINISH_TRIALS = (
    "A run is made of whole trials. Give reset a seed only once, and end each episode with legal "
    "actions."
)


class RoundEnd(NamedTuple):
    """`rewards` is None if the rules drop the round."""

    rewards: Rewards | None


def agent(view: View) -> object:
    """A learning agent made these decisions. `verify` replays them, but this code cannot."""
    return getcurrent().parent.switch(view)


# It makes its own bids too.
vars(agent)["bid"] = agent


@dataclass(slots=True)
class Tape:
    """Every answer of users' code, in order, and how much has been finished, from one seed."""

    seed: int
    answers: list[object] = field(default_factory=list)
    trials: int = 0
    rounds: int = 0

    def replay(self, setup: Setup) -> Setup:
        """Return a setup that plays the finished trials again, with the same answers."""
        answers: Iterator[object] = iter(self.answers)
        setup = _with_functions(setup, lambda _function: lambda _view: next(answers))
        return replace(setup, seed=self.seed, trials=self.trials)


class LiveRun:
    """Plays a setup's trials without end. Its agents have `agent` as their strategy."""

    def __init__(self, learning: Learning, setup: Setup) -> None:
        self.seed = seed_of(setup)
        self._tape = Tape(self.seed)
        taped = _with_functions(setup, lambda function: partial(_taped, function, self._tape))
        # Nothing in the greenlet refers to this object, so both are freed when it is dropped.
        self._greenlet = greenlet(
            partial(_play, learning.trial_player(taped, _end_round), self._tape)
        )
        self._last_event: View | RoundEnd | None = None
        self._fetched_early: View | RoundEnd | None = None

    @property
    def is_waiting_for_agent(self) -> bool:
        is_mid_round = self._last_event is not None and not isinstance(self._last_event, RoundEnd)
        return is_mid_round and not self._greenlet.dead

    def go_on(self, answer: str | None = None) -> View | RoundEnd:
        """Play up to the next choice of an agent, or the end of the round."""
        event, self._fetched_early = self._fetched_early, None
        if event is None:
            if self._greenlet.dead:
                raise InputError("Play was cut short by an error. Call reset with a seed.")
            event = self._greenlet.switch(answer)
        self._last_event = event
        if isinstance(event, RoundEnd) and event.rewards is not None:
            self._tape.rounds += 1
        return event

    def tape(self) -> Tape:
        """What has been played so far."""
        is_between_rounds = isinstance(self._last_event, RoundEnd) and self._fetched_early is None
        if is_between_rounds and not self._greenlet.dead:
            # Only by going on does the game find that the last round ended a trial.
            self._fetched_early = self._greenlet.switch(None)
        return self._tape

    def close(self) -> Tape:
        """Return the tape of a run that will not go on."""
        # Nobody will be dealt the next round, so a failure in it is of no account.
        with suppress(InputError):
            self.tape()
        return self._tape


def _play(play_trial: TrialPlayer, tape: Tape, _first_answer: None) -> None:
    for trial_no in count(1):
        play_trial(trial_no)
        tape.trials = trial_no


def _end_round(rewards: Rewards | None) -> None:
    getcurrent().parent.switch(RoundEnd(rewards))


def _taped(function: Function, tape: Tape, view: View) -> object:
    if type(answer := function(view)) is not str:
        answer = drawn_from(answer, view)
    tape.answers.append(answer)
    return answer


def _with_functions(setup: Setup, change: Callable[[Function], Function]) -> Setup:
    """Return the setup with `change` applied to every function of its players' own code."""
    players = [replace(p, code=p.code.wrapped(change)) if p.code else p for p in setup.players]
    return replace(setup, players=players)


class Journal:
    """Keeps what an environment has played, and stores it.

    A run has one seed, so the trials of each earlier seed wait here to become a run.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._earlier: deque[Tape] = deque()
        # Neither of these can be stored, so they are only counted, to tell the user.
        self._rounds_without_trial = self._rounds_cut_short = 0
        # Of the current seed, these were played by the last `store`.
        self._rounds_stored = self._trials_stored = 0

    def keep(self, run: LiveRun) -> None:
        """Take what a run has played, as another replaces it."""
        self._rounds_cut_short += run.is_waiting_for_agent
        tape = run.close()
        if tape.trials > self._trials_stored:
            self._earlier.append(tape)
        else:
            self._rounds_without_trial += tape.rounds - self._rounds_stored
        self._rounds_stored = self._trials_stored = 0

    def store(self, database: Database, naming: Naming, current: LiveRun | None) -> Run:
        """Store a run for each seed. Only the last gets the label, since no two may share one."""
        tape = current.tape() if current else Tape(0)
        tapes = [*self._earlier, tape] if tape.trials else [*self._earlier]
        if not tapes:
            raise InputError(f"No trial is stored, as none is finished. {_HOW_TO_FINISH_TRIALS}")
        check_storable(database, RUNS, naming)
        if not tape.trials:
            self._rounds_without_trial += tape.rounds - self._rounds_stored
            self._rounds_stored = tape.rounds
        for each in tapes:
            label = naming.label if each is tapes[-1] else None
            replay = each.replay(self._setup)
            run = simulate(database, replay, label=label, tags=naming.tags, note=naming.note)
            self._rounds_without_trial += each.rounds - run.rounds
            if each is tape:
                self._rounds_stored, self._trials_stored = tape.rounds, tape.trials
            else:
                # After a failure, another call then goes on from here.
                self._earlier.popleft()
        if len(tapes) > 1:
            log.warning(
                "The episodes came from %s seeds, so they are stored as that many runs. "
                "The last is run %d.",
                f"{len(tapes):,}",
                run.id,
            )
        self._tell_what_is_left_out(is_mid_round=bool(current and current.is_waiting_for_agent))
        return run

    def _tell_what_is_left_out(self, *, is_mid_round: bool) -> None:
        left_out = []
        if self._rounds_without_trial:
            left_out.append(f"{counted(self._rounds_without_trial, 'round')} of unfinished trials")
        if unfinished := self._rounds_cut_short + is_mid_round:
            left_out.append(f"{counted(unfinished, 'episode')} that the agent did not finish")
        if left_out:
            log.warning("This leaves out %s.\n%s", ", and ".join(left_out), _HOW_TO_FINISH_TRIALS)
        self._rounds_without_trial = self._rounds_cut_short = 0
