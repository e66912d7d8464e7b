"""What a game gives a learning agent: its actions, what a seat sees, and each round's rewards."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from jackblack_db.core.runs import Setup

Rewards = Sequence[float | None]
"""What a round adds to each player's main figure, or None for one who was not dealt in."""

RoundListener = Callable[[Rewards | None], object]
"""It is told each round's rewards, or None for a round that the rules drop."""

TrialPlayer = Callable[[int], object]
"""It plays the trial with this number. It is called with 1, 2, 3 and so on, in that order."""


def ignore_round(_rewards: Rewards | None) -> None:
    """The listener of a run that is only being stored."""


class Feature(NamedTuple):
    """One number of an observation, and its bounds. They include 0."""

    name: str
    low: float
    high: float


class Encoding(NamedTuple):
    """A table's choices as numbers. It can be pickled.

    `observe` turns a view into a value for each of the `features`. So an agent is told no more
    than a strategy is. If it `has_bids`, the views of an auction are among those.
    """

    actions: Sequence[str]
    features: Sequence[Feature]
    observe: Callable[[Any], Sequence[float]]
    has_bids: bool = False


class Learning(NamedTuple):
    """A game with choices. Each function is given a setup whose agents have a user's strategy."""

    encoding: Callable[[Setup], Encoding]
    trial_player: Callable[[Setup, RoundListener], TrialPlayer]
    illegal_reward: Callable[[Setup], float] = lambda _setup: -1.0
    """It must be less than any round can pay. The default suits rewards of 0 and 1."""
