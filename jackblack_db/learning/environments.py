"""Training an agent: environments, and a trained policy as a strategy."""

from collections.abc import Callable
from typing import Any

from jackblack_db.core.installation import require_extra
from jackblack_db.core.runs import Setup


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
    from jackblack_db.learning.episodes import wrapped_env

    return wrapped_env(setup, illegal_reward)


def policy_strategy(
    env: Any, policy: Callable[[Any, Any], Any], name: str | None = None
) -> Callable[[Any], str]:
    """A strategy for `simulate`, `sweep` or `tournament`, from a policy that was trained in `env`.

    `policy(observation, action_mask)` returns the number of an action. Observations and actions
    pass through the wrappers of `env`. Results call it by `name`, or else by the function's name.
    """
    require_extra("learn")
    from jackblack_db.learning.policies import PolicyStrategy

    return PolicyStrategy(env, policy, name)
