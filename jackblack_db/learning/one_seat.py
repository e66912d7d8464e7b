"""A Gymnasium environment, in which the agent has one seat."""

from functools import partial
from typing import Any

from gymnasium import Env
from gymnasium.envs.registration import EnvSpec
from gymnasium.spaces import Discrete

from jackblack_db.core.runs import Setup
from jackblack_db.learning.episodes import Environment, Episodes, Mask, Observation

Info = dict[str, Any]


class GymnasiumEnv(Environment, Env[Observation, Any]):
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
