"""A run's rounds as episodes, in numbers, and the two kinds of environment that give them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Env
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Box, Dict, Discrete, Space
from numpy.typing import NDArray
from pettingzoo import AECEnv

from jackblack_db.core.arguments import converting_arguments
from jackblack_db.core.checks import checked_naming
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_SEED, check_range
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Run, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import quoted
from jackblack_db.engine.counting import STRATEGY
from jackblack_db.engine.learning import Encoding
from jackblack_db.engine.registry import checked_setup, game_of
from jackblack_db.engine.strategies import View
from jackblack_db.learning.live_run import Journal, LiveRun, RoundEnd, agent
from jackblack_db.store.file.database import Database

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

_MOST_MASKS_KEPT = 32
_NO_EPISODE = "No episode is under way. Call reset first."

Info = dict[str, Any]


class Encoder:
    """Turns views into arrays. Where there is no view, they are zeros and allow only action 0."""

    def __init__(self, encoding: Encoding) -> None:
        self.actions, self.features, self._observe, self.has_bids = encoding
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._masks: dict[tuple[str, ...], Mask] = {}

    def space(self) -> Space[Any]:
        _, lows, highs = zip(*self.features, strict=True)
        return Box(np.array(lows, np.float32), np.array(highs, np.float32))

    def observation(self, view: View | None) -> Observation:
        if view is None:
            return np.zeros(len(self.features), np.float32)
        return np.asarray(self._observe(view), np.float32)

    def mask(self, view: View | None) -> Mask:
        legal = (self.actions[0],) if view is None else tuple(view.legal)
        if (known := self._masks.get(legal)) is not None:
            return known.copy()
        flags, numbers = bytearray(len(self.actions)), self._numbers
        try:
            for action in legal:
                flags[numbers[action]] = 1
        except KeyError:
            raise InputError(
                f"Random play never met the action {quoted(action)}, so it has no number. "
                "List every action in the game, as in Game(..., actions=[...])."
            ) from None
        mask = np.frombuffer(flags, np.int8)
        if len(self._masks) < _MOST_MASKS_KEPT:
            self._masks[legal] = mask.copy()
        return mask

    def action(self, number: Any) -> str:
        """Return the action with this number, which may be any library's kind of integer."""
        if type(number) is np.int64:
            number = int(number)
        elif type(number) is not int:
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

    def __init__(
        self, setup: Setup, seats: Sequence[int] | None, illegal_reward: float | None
    ) -> None:
        game = game_of(setup)
        no_choices = game.no_choices_error(
            f"{game.shown_name} has no choices, so there is nothing to learn."
        )
        if game.learning is None:
            raise no_choices
        self._learning = game.learning
        players = list(setup.players)
        last_seat = len(players) - game.house_seats
        self.seats = list(seats or range(1, last_seat + 1))
        for seat in self.seats:
            check_range("The seat", seat, 1, last_seat)
            players[seat - 1] = game.counting.traits[STRATEGY](players[seat - 1], agent)
        seated = replace(setup, players=players, seed=0, trials=1)
        _, self._setup = checked_setup(seated, is_stored=False)
        self.encoder = Encoder(self._learning.encoding(self._setup))
        if not self.encoder.actions:
            raise no_choices
        if illegal_reward is None:
            illegal_reward = self._learning.illegal_reward(self._setup)
        self.illegal_reward = float(illegal_reward)
        self.view: View | None = None
        self._run: LiveRun | None = None
        self._ending: Ending | None = None
        self._journal = Journal(self._setup)

    def start(self, seed: int | None) -> None:
        """Begin the next round, or with a seed, the first round of a new run."""
        if seed is not None or self._run is None:
            self._start_run(seed_or_new(seed))
        elif self._run.is_waiting_for_agent:
            # Only the agent may finish its round, and the next would be dealt from what it leaves.
            self._start_run(Random(f"after {self._run.seed}").randrange(MAX_SEED))
        self._go_on()
        # A round in which no agent was dealt in is no episode.
        while self._ending is not None and not self._ending.rewards:
            self._go_on()

    def act(self, number: Any) -> Ending | None:
        """Take an action, and return the episode's ending if that was its last."""
        action, view = self.encoder.action(number), self.view
        if view is None and self._ending is None:
            raise InputError(_NO_EPISODE)
        if view is not None and action not in view.legal:
            self.view = None
            return Ending({view.seat: self.illegal_reward})
        if view is not None:
            self._go_on(action)
        ending, self._ending = self._ending, None
        return ending

    def store(
        self, database: Database, label: str | None, tags: Iterable[str], note: str | None
    ) -> Run:
        return self._journal.store(database, checked_naming(label, tags, note), self._run)

    def _start_run(self, seed: int) -> None:
        run = LiveRun(self._learning, replace(self._setup, seed=seed))
        if self._run:
            self._journal.keep(self._run)
        self._run = run

    def _go_on(self, answer: str | None = None) -> None:
        assert self._run
        self.view = self._ending = None
        event = self._run.go_on(answer)
        if not isinstance(event, RoundEnd):
            self.view = event
        elif event.rewards is None:
            self._ending = Ending(dict.fromkeys(self.seats, 0.0), is_truncated=True)
        else:
            rewards = {}
            for seat in self.seats:
                if (won := event.rewards[seat - 1]) is not None:
                    rewards[seat] = float(won)
            self._ending = Ending(rewards)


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
    def illegal_reward(self) -> float:
        """What an illegal action is paid."""
        return self._episodes.illegal_reward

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
        """Store the finished trials, as an ordinary run for each seed. Returns the last run."""
        run: Run = converting_arguments(self._episodes.store)(database, label, tags, note)
        return run


class GymnasiumEnv(Environment, Env[Observation, Any]):
    """The agent has one seat."""

    def __init__(self, setup: Setup, seat: int, illegal_reward: float | None) -> None:
        self._episodes, self._seat = Episodes(setup, [seat], illegal_reward), seat
        self.observation_space = self.encoder.space()
        self.action_space = Discrete(len(self.action_names))
        # With this, `gymnasium.make_vec(env.spec)` and the library's checks can make more of it.
        make = partial(GymnasiumEnv, setup, seat, illegal_reward)
        self.spec = EnvSpec(f"jackblack_db/{setup.game}-v0", make)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._episodes.start(seed)
        return self._observed()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        ending = self._episodes.act(action)
        observation, info = self._observed()
        if ending is None:
            return observation, 0.0, False, False, info
        is_truncated = ending.is_truncated
        return observation, ending.rewards[self._seat], not is_truncated, is_truncated, info

    def action_masks(self) -> Mask:
        """The mask that is also in `info`. Stable-Baselines3's MaskablePPO calls this."""
        return self.encoder.mask(self._episodes.view)

    def _observed(self) -> tuple[Observation, Info]:
        encoder, view = self._episodes.encoder, self._episodes.view
        return encoder.observation(view), {"action_mask": encoder.mask(view), "view": view}


class PettingZooEnv(Environment, AECEnv[str, Any, Any]):  # type: ignore[misc]
    """Agents have every seat, and take turns.

    It checks actions itself. PettingZoo's wrappers for that take twice as long as a step does.
    """

    def __init__(self, setup: Setup, illegal_reward: float | None) -> None:
        super().__init__()
        self._episodes = Episodes(setup, None, illegal_reward)
        self.metadata = {"name": f"{setup.game}_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.agents: list[str] = []
        self._at_start = self.encoder.observation(None)
        self.possible_agents = list(map(_agent_in, self._episodes.seats))
        actions = len(self.action_names)
        self.action_spaces = {agent: Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: Dict(
                observation=self.encoder.space(), action_mask=Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.start(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, View | None]] = {a: {"view": None} for a in self.agents}
        self._observations = dict.fromkeys(self.agents, self._at_start)
        self.agent_selection = self.agents[0]
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Any]:
        """What the seat saw at its latest choice. Only the seat that must act has any action."""
        if agent == self.agent_selection and not self._is_done(agent):
            mask = self.encoder.mask(self._episodes.view)
        else:
            mask = np.zeros(len(self.action_names), np.int8)
        return {"observation": self._observations[agent].copy(), "action_mask": mask}

    def render(self) -> None:
        """There is no render mode. A stored run's report shows what was played."""

    def close(self) -> None:
        """It holds nothing that must be given back, and can still be stored."""

    def step(self, action: Any) -> None:
        if not self.agents:
            raise InputError(_NO_EPISODE)
        if self._is_done(self.agent_selection):
            self._was_dead_step(action)
            return
        if ending := self._episodes.act(action):
            self.rewards |= {_agent_in(seat): reward for seat, reward in ending.rewards.items()}
            self.terminations = dict.fromkeys(self.agents, not ending.is_truncated)
            self.truncations = dict.fromkeys(self.agents, ending.is_truncated)
            self._accumulate_rewards()
        self._select_agent()

    def _is_done(self, agent: str) -> bool:
        return bool(self.terminations.get(agent, True) or self.truncations[agent])

    def _select_agent(self) -> None:
        if (view := self._episodes.view) is not None:
            self.agent_selection = agent = self.possible_agents[view.seat - 1]
            self.infos[agent] = {"view": view}
            self._observations[agent] = self._episodes.encoder.observation(view)


def _agent_in(seat: int) -> str:
    return f"seat_{seat}"
