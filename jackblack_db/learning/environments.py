"""Training an agent: environments, and a trained policy as a strategy."""

import copy
import io
import pickle
from collections.abc import Callable, Sequence
from typing import Any

import cloudpickle
from gymnasium import ActionWrapper, Env, ObservationWrapper, Wrapper

from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.runs import Setup
from jackblack_db.engine.strategies import View
from jackblack_db.learning.episodes import Encoder, Environment


def gymnasium_env(setup: Setup, seat: int = 1, *, illegal_reward: float | None = None) -> Any:
    """A Gymnasium environment. The agent has this `seat`, and the others play their strategies.

    An episode is a round. `env.store(database)` keeps what was played as ordinary runs. An
    illegal action is paid `illegal_reward`, which by default is less than any round can pay.
    """
    require_extra("learn")
    from jackblack_db.learning.episodes import GymnasiumEnv

    return GymnasiumEnv(setup, seat, illegal_reward)


def pettingzoo_env(setup: Setup, *, illegal_reward: float | None = None) -> Any:
    """A PettingZoo environment whose agents, `seat_1` and so on, have every seat and take turns."""
    require_extra("learn")
    from jackblack_db.learning.episodes import PettingZooEnv

    return PettingZooEnv(setup, illegal_reward)


def policy_strategy(
    env: Any, policy: Callable[[Any, Any], Any], name: str | None = None
) -> Callable[[Any], str]:
    """A strategy for `simulate`, `sweep` or `tournament`, from a policy that was trained in `env`.

    `policy(observation, action_mask)` returns the number of an action. Observations and actions
    pass through the wrappers of `env`. Results call it by `name`, or else by the function's name.
    """
    require_extra("learn")
    return PolicyStrategy(env, policy, name)


# These have a `step` or a `reset` of their own, but pass observations and actions on unchanged.
_HARMLESS = {
    "gymnasium": {
        *("Autoreset", "NormalizeReward", "OrderEnforcing", "PassiveEnvChecker"),
        *("RecordEpisodeStatistics", "TimeLimit"),
        *("ActionWrapper", "ObservationWrapper", "RewardWrapper", "Wrapper"),
    },
    "pettingzoo": {
        *("AssertOutOfBoundsWrapper", "BaseWrapper", "OrderEnforcingWrapper"),
        "TerminateIllegalWrapper",
    },
    "stable_baselines3": {"Monitor"},
}


class PolicyStrategy:
    """A strategy that asks a policy. A run stores the policy's source in place of this one's."""

    def __init__(self, env: Any, policy: Callable[[Any, Any], Any], name: str | None) -> None:
        if not isinstance(getattr(env, "unwrapped", None), Environment):
            raise InputError("`env` must come from gymnasium_env or pettingzoo_env.")
        self._encoder: Encoder = env.unwrapped.encoder
        self._policy = policy
        self.bid = self if self._encoder.has_bids else None
        self.__wrapped__ = policy
        self.__name__ = name or getattr(policy, "__name__", type(policy).__name__)

        layers = [env]
        while layers[-1] is not env.unwrapped:
            _check_has_no_memory(layers[-1])
            layers.append(layers[-1].env)
        # Observations pass outwards through the wrappers, and actions inwards.
        self._observers = [
            _detached(layer, layers)
            for layer in reversed(layers)
            if isinstance(layer, ObservationWrapper)
        ]
        self._actors = [
            _detached(layer, layers) for layer in layers if isinstance(layer, ActionWrapper)
        ]

    def __call__(self, view: View) -> str:
        observation = self._encoder.observation(view)
        for wrapper in self._observers:
            observation = wrapper.observation(observation)
        action = self._policy(observation, self._encoder.mask(view))
        for wrapper in self._actors:
            action = wrapper.action(action)
        return self._encoder.action(action)


def _check_has_no_memory(wrapper: Any) -> None:
    """A strategy is shown one decision at a time, so it has no steps or resets to pass on."""
    for method in ("step", "reset", "observe", "last"):
        owner = next((kind for kind in type(wrapper).__mro__ if method in vars(kind)), None)
        if owner is None or owner.__module__ == "pettingzoo.utils.env":
            continue
        if owner.__name__ not in _HARMLESS.get(owner.__module__.partition(".")[0], ()):
            raise _refusal(wrapper, f"it has a `{method}` of its own, which a strategy never calls")


def _refusal(wrapper: Any, reason: str) -> InputError:
    return InputError(
        f"A strategy cannot go through the wrapper {type(wrapper).__name__}, because {reason}. "
        "Pass `env.unwrapped`, and do in the policy whatever the wrappers do to observations "
        "and actions."
    )


class _StandIn(Env[Any, Any]):
    """What a wrapper may know of an environment that is not being played."""

    def __init__(self, env: Any) -> None:
        self.observation_space, self.action_space = env.observation_space, env.action_space
        self.observation_names = env.unwrapped.observation_names
        self.action_names = env.unwrapped.action_names


def _detached(wrapper: "Wrapper[Any, Any, Any, Any]", layers: Sequence[Any]) -> Any:
    """Copy a wrapper as it is now, without the environment, which cannot go to another process."""
    others = {id(layer): _StandIn(layer) for layer in layers if layer is not wrapper}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> int | None:
            return id(value) if id(value) in others else None

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: int) -> _StandIn:
            return others[key]

    try:
        Pickler(pickled := io.BytesIO()).dump(wrapper)
        own = Unpickler(io.BytesIO(pickled.getvalue())).load()
        # NormalizeObservation would otherwise go on learning, and no trial could be repeated.
        if hasattr(own, "update_running_mean"):
            own.update_running_mean = False
        if isinstance(own, ObservationWrapper):
            # Sampling from a copy of the space leaves the user's own random numbers alone.
            own.observation(copy.deepcopy(own.env.observation_space).sample())
        else:
            own.action(copy.deepcopy(own.action_space).sample())
    except (AttributeError, TypeError, pickle.PicklingError) as error:
        raise _refusal(wrapper, f"it does not work apart from its environment ({error})") from error
    return own
