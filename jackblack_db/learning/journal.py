"""Keeping what an environment has played from each of its seeds, and storing it as runs."""

import logging
from collections import deque

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Naming, Run, Setup
from jackblack_db.core.text import counted
from jackblack_db.learning.live_run import LiveRun, Tape
from jackblack_db.store.file.database import Database
from jackblack_db.store.schema.families import RUNS
from jackblack_db.studies.runs.playing import simulate
from jackblack_db.studies.sweeps.sweeping import check_storable

log = logging.getLogger(__name__)

_HOW_TO_FINISH_TRIALS = (
    "A run is made of whole trials. Give reset a seed only once, and end each episode with legal "
    "actions."
)


class Journal:
    """A run has one seed, so the trials of each earlier seed wait here to become a run."""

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
