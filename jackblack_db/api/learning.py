"""Training an agent: environments, and a trained policy as a strategy."""

from collections.abc import Callable
from typing import Any

from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.runs import Setup


def gymnasium_env(setup: Setup, seat: int = 1) -> Any:
    """A Gymnasium environment. The agent has this `seat`, and the others play their strategies.

    An episode is a round. `env.store(database)` keeps what was played as an ordinary run.
    """
    require_extra("learn")
    from jackblack_db.api.environments.one_seat import GymnasiumEnv

    return GymnasiumEnv(setup, seat)


def pettingzoo_env(setup: Setup) -> Any:
    """A PettingZoo environment whose agents, `seat_1` and so on, have every seat and take turns."""
    require_extra("learn")
    from jackblack_db.api.environments.all_seats import wrapped_env

    return wrapped_env(setup)


def policy_strategy(
    env: Any, policy: Callable[[Any, Any], Any], name: str | None = None
) -> Callable[[Any], str]:
    """A strategy for `simulate`, `sweep` or `tournament`, from a policy that was trained in `env`.

    `policy(observation, action_mask)` returns the number of an action. Results call it by `name`,
    or else by the name of the function.
    """
    require_extra("learn")
    from jackblack_db.api.environments.episodes import Environment, PolicyStrategy

    if not isinstance(unwrapped := getattr(env, "unwrapped", None), Environment):
        raise InputError("`env` must come from gymnasium_env or pettingzoo_env.")
    return PolicyStrategy(unwrapped.encoder, policy, name)
