"""A PettingZoo environment, in which agents have every seat and take turns."""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from jackblack_db.core.runs import Setup
from jackblack_db.engine.strategies import View
from jackblack_db.learning.episodes import Environment, Episodes


def wrapped_env(setup: Setup, illegal_reward: float | None) -> Any:
    """Wrap the environment as PettingZoo wraps its own card games."""
    table = PettingZooEnv(setup, illegal_reward)
    env = wrappers.TerminateIllegalWrapper(table, table.illegal_reward)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


class PettingZooEnv(Environment, AECEnv[str, Any, Any]):  # type: ignore[misc]
    def __init__(self, setup: Setup, illegal_reward: float | None) -> None:
        super().__init__()
        self._episodes = Episodes(setup, None, illegal_reward)
        self.metadata = {"name": f"{setup.game}_v0", "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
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
        self._observations = {agent: self.encoder.observation(None) for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Any]:
        """What the seat saw at its latest choice. Only the seat that must act has any action."""
        view = self.infos.get(agent, {}).get("view")
        must_act = agent == self.agent_selection and not self._is_done(agent)
        mask = self.encoder.mask(view)
        return {"observation": self._observations[agent].copy(), "action_mask": mask * must_act}

    def step(self, action: Any) -> None:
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
            self.agent_selection = _agent_in(view.seat)
            self.infos[self.agent_selection] = {"view": view}
            self._observations[self.agent_selection] = self.encoder.observation(view)


def _agent_in(seat: int) -> str:
    return f"seat_{seat}"
