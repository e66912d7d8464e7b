"""What both kinds of environment share: a run's rounds as episodes, in numbers."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from jackblack_db.api.environments.live_run import LiveRun, RoundEnd, agent
from jackblack_db.api.play import simulate
from jackblack_db.core.arguments import converting_arguments
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Run, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import counted, quoted
from jackblack_db.engine.counting import STRATEGY
from jackblack_db.engine.learning import Encoding
from jackblack_db.engine.registry import checked_setup, game_of
from jackblack_db.engine.strategies import View
from jackblack_db.store.file.database import Database

log = logging.getLogger(__name__)

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

ILLEGAL_ACTION_REWARD = -1.0
_MOST_MASKS_KEPT = 32


class Encoder:
    """Turns views into arrays. Where there is no view, they are zeros and allow only action 0."""

    def __init__(self, encoding: Encoding) -> None:
        self.actions, self.features, self._observe = encoding
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._masks: dict[tuple[str, ...], Mask] = {}

    def space(self) -> Space[Any]:
        _, lows, highs = zip(*self.features, strict=True)
        return Box(np.array(lows, np.float32), np.array(highs, np.float32))

    def observation(self, view: View | None) -> Observation:
        if view is None:
            return np.zeros(len(self.features), np.float32)
        return np.array(self._observe(view), np.float32)

    def mask(self, view: View | None) -> Mask:
        legal = (self.actions[0],) if view is None else tuple(view.legal)
        if (known := self._masks.get(legal)) is not None:
            return known.copy()
        mask = np.zeros(len(self.actions), np.int8)
        for action in legal:
            if action not in self._numbers:
                raise InputError(
                    f"Random play never met the action {quoted(action)}, so it has no number. "
                    "List every action in the game, as in Game(..., actions=[...])."
                )
            mask[self._numbers[action]] = 1
        if len(self._masks) < _MOST_MASKS_KEPT:
            self._masks[legal] = mask.copy()
        return mask

    def action(self, number: Any) -> str:
        """Return the action with this number, which may be any library's kind of integer."""
        if type(number) is not int:
            number = number.item() if getattr(number, "ndim", None) == 0 else number
        if not isinstance(number, int) or not 0 <= number < len(self.actions):
            last = len(self.actions) - 1
            raise InputError(f"An action is a whole number from 0 to {last}, not {number!r}.")
        return self.actions[number]


class Ending(NamedTuple):
    """The `rewards` of the agents' seats. An episode `is_truncated` if its round is dropped."""

    rewards: Mapping[int, float]
    is_truncated: bool = False


class Episodes:
    """Gives the agents' `seats` one round at a time. Seats count from 1.

    `view` is that of the seat which must act. It is None once the episode is over, and in a round
    where no agent has a choice. Such a round takes one step, whose action is ignored.
    """

    def __init__(self, setup: Setup, seats: Sequence[int] | None) -> None:
        game = game_of(setup)
        no_choices = InputError(f"{game.shown_name} has no choices, so there is nothing to learn.")
        if game.learning is None:
            raise no_choices
        self._learning, players = game.learning, list(setup.players)
        last_seat = len(players) - game.house_seats
        self.seats = list(seats or range(1, last_seat + 1))
        for seat in self.seats:
            check_range("The seat", seat, 1, last_seat)
            players[seat - 1] = game.counting.traits[STRATEGY](players[seat - 1], agent)
        seated = replace(setup, players=players, seed=seed_or_new(setup.seed), trials=1)
        _, self._setup = checked_setup(seated, is_stored=False)
        self.encoder = Encoder(self._learning.encoding(self._setup))
        if not self.encoder.actions:
            raise no_choices
        self.view: View | None = None
        self._run: LiveRun | None = None
        self._ending: Ending | None = None
        self._rounds_played = 0

    def start(self, seed: int | None) -> None:
        """Begin the next round, or with a seed, the first round of a new run."""
        if seed is not None or self._run is None:
            self._setup = replace(self._setup, seed=self._setup.seed if seed is None else seed)
            _, checked = checked_setup(self._setup, is_stored=False)
            self._run, self.view, self._rounds_played = LiveRun(self._learning, checked), None, 0
        self._finish_at_random()
        self._go_on()
        # A round in which no agent was dealt in is no episode.
        while self._ending is not None and not self._ending.rewards:
            self._go_on()

    def act(self, number: Any) -> Ending | None:
        """Take an action, and return the episode's ending if that was its last."""
        action, view = self.encoder.action(number), self.view
        if view is None and self._ending is None:
            raise InputError("No episode is under way. Call reset first.")
        if view is not None and action not in view.legal:
            self._finish_at_random()
            return Ending({view.seat: ILLEGAL_ACTION_REWARD})
        if view is not None:
            self._go_on(action)
        ending, self._ending = self._ending, None
        return ending

    def store(
        self,
        database: Database | FilePath,
        label: str | None,
        tags: Iterable[str],
        note: str | None,
    ) -> Run:
        replay = self._run.replay() if self._run else None
        if replay is None or not replay.trials:
            raise InputError(
                "A run is made of whole trials, and none is finished since the last seed. Give "
                "reset a seed only once, and play more episodes."
            )
        store: Any = converting_arguments(simulate)
        run: Run = store(database, replay, label=label, tags=tags, note=note)
        if (left := self._rounds_played - run.rounds) > 0:
            log.warning("The run leaves out %s of an unfinished trial.", counted(left, "round"))
        return run

    def _go_on(self, answer: str | None = None) -> None:
        assert self._run
        self.view = self._ending = None
        event = self._run.go_on(answer)
        if not isinstance(event, RoundEnd):
            self.view = event
        elif event.rewards is None:
            self._ending = Ending(dict.fromkeys(self.seats, 0.0), is_truncated=True)
        else:
            self._rounds_played += 1
            rewards = ((seat, event.rewards[seat - 1]) for seat in self.seats)
            self._ending = Ending({seat: float(won) for seat, won in rewards if won is not None})

    def _finish_at_random(self) -> None:
        """A round cannot be abandoned, since the next is dealt from the cards that it leaves."""
        while (view := self.view) is not None:
            self._go_on(view.random.choice(view.legal))
        self._ending = None


class Environment:
    """What both environments have, besides the methods of their libraries."""

    _episodes: Episodes

    @property
    def action_names(self) -> Sequence[str]:
        """The action that each number stands for."""
        return self._episodes.encoder.actions

    @property
    def observation_names(self) -> list[str]:
        """What each number of an observation is."""
        return [feature.name for feature in self._episodes.encoder.features]

    @property
    def encoder(self) -> Encoder:
        return self._episodes.encoder

    def store(
        self,
        database: Database | FilePath,
        *,
        label: str | None = None,
        tags: Iterable[str] = (),
        note: str | None = None,
    ) -> Run:
        """Store the trials that were finished since the last seed, as an ordinary run."""
        return self._episodes.store(database, label, tags, note)


class PolicyStrategy:
    """A strategy that asks a policy. A run stores the policy's source in place of this one's."""

    def __init__(self, encoder: Encoder, policy: Any, name: str | None) -> None:
        self._encoder, self._policy = encoder, policy
        self.__wrapped__ = policy
        self.__name__ = name or getattr(policy, "__name__", type(policy).__name__)

    def __call__(self, view: View) -> str:
        encoder = self._encoder
        return encoder.action(self._policy(encoder.observation(view), encoder.mask(view)))
