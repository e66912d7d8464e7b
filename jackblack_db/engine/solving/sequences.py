"""A game's tree as arrays over sequences: values, best responses, and an equilibrium by CFR+.

A *policy* gives each sequence the chance of its last action. Its *plan* gives each sequence the
chance that its seat makes all of those choices. A round then ends in some way with the chance of
its cards times the plan of each seat's sequence.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.solving.tree import NO_ENDING, InformationSet, Tree
from jackblack_db.stats.blocks import Floats

Numbers = NDArray[np.intp]


class _Level(NamedTuple):
    """One seat's information sets that have equally many of its choices before them.

    Their `sequences` lie end to end. Each set `starts` somewhere in those, and has its `parents`.
    """

    sequences: Numbers
    starts: Numbers
    parents: Numbers

    @classmethod
    def of(cls, sets: Sequence[InformationSet]) -> "_Level":
        sizes = np.array([len(one.legal) for one in sets])
        sequences = np.concatenate([np.arange(len(one.legal)) + one.first for one in sets])
        return cls(sequences, sizes.cumsum() - sizes, np.array([one.parent for one in sets]))


class SequenceForm:
    """`results` has each outcome and counter, by seat and ending. Seats count from 0 here."""

    def __init__(self, game: Declaration, tree: Tree) -> None:
        self.seats, self.size = tree.seats, len(tree.by_sequence)
        self.sets = list(tree.information_sets.values())
        self._chances = np.array(tree.chances)
        self._previous = np.array([ending[0] for ending in tree.endings])
        self._sequences = np.array([ending[1] for ending in tree.endings]).T.copy()
        names = ("win", "tie", "loss", *(f"average_{name}" for name in game.counters))
        self.results = {name: np.zeros((self.seats, len(self._chances))) for name in names}
        self._rounds = defaultdict(list)
        round_nos = {NO_ENDING: 0}
        for number, (previous, _, results) in enumerate(tree.endings):
            round_nos[number] = round_nos[previous] + 1
            self._rounds[round_nos[number]].append(number)
            for seat, (outcome, *counts) in enumerate(results[: self.seats]):
                self.results[outcome][seat, number] = 1
                for counter, amount in counts:
                    self.results[f"average_{counter}"][seat, number] = amount
        self.rounds, self.endings = len(self._rounds), len(self._chances)
        self.objective = f"average_{game.goal}" if game.goal else "win"
        self.sign = -1 if game.lower_is_better else 1
        self._set_of = np.array([one.first if one else 0 for one in tree.by_sequence])
        self._parents = np.array([one.parent if one else 0 for one in tree.by_sequence])
        self._seat_of = np.array([one.seat - 1 if one else -1 for one in tree.by_sequence])
        # An action that is listed twice is played by its first sequence.
        self._is_real = np.ones(self.size)
        for one in self.sets:
            self._is_real[one.sequences] = [
                one.legal.index(a) == n for n, a in enumerate(one.legal)
            ]
        self._levels = self._by_level()

    def _by_level(self) -> list[list[_Level]]:
        depths: dict[InformationSet | None, int] = {None: -1}
        levels: list[dict[int, list[InformationSet]]] = [
            defaultdict(list) for _ in range(self.seats)
        ]
        for one in self.sets:
            depths[one] = depths[one.before] + 1
            levels[one.seat - 1][depths[one]].append(one)
        return [[_Level.of(own[depth]) for depth in sorted(own)] for own in levels]

    def policy_from(self, weights: Floats) -> Floats:
        """Play each action in proportion to its weight, or all alike where none has any."""
        totals = np.bincount(self._set_of, weights, self.size)[self._set_of]
        weights = np.where(totals > 0, weights, self._is_real)
        policy: Floats = weights / np.bincount(self._set_of, weights, self.size)[self._set_of]
        return policy

    def plan_of(self, policy: Floats) -> Floats:
        plan = np.ones(self.size)
        for levels in self._levels:
            for level in levels:
                plan[level.sequences] = (
                    policy[level.sequences] * plan[self._parents[level.sequences]]
                )
        return plan

    def weights(self, plan: Floats) -> Floats:
        """Each ending's chance apart from the choices of its own round, for each round played."""
        own, before = plan[self._sequences].prod(0), np.ones(len(self._chances))
        for round_no in range(2, self.rounds + 1):
            previous = self._previous[endings := self._rounds[round_no]]
            before[endings] = before[previous] * own[previous]
        weights: Floats = self._chances * before
        return weights / float(weights @ own)

    def averages(self, plan: Floats) -> dict[str, list[float]]:
        """Each of the `results` for a round, by seat."""
        reached = self.weights(plan) * plan[self._sequences].prod(0)
        return {name: (own @ reached).tolist() for name, own in self.results.items()}

    def rounds_stand_alone(self) -> bool:
        """Whether no choice in one round changes what the later ones hold.

        A weight is a polynomial in the earlier choices, so it is constant if random plans agree.
        """
        if self.rounds == 1:
            return True
        alike = np.vstack([self._sequences, self.results[self.objective]])
        kinds = np.unique(alike, axis=1, return_inverse=True)[1].ravel()
        randoms = np.random.default_rng(0).random((2, self.size)) * self._is_real
        plans = (self.plan_of(self.policy_from(weights)) for weights in randoms)
        first, second = (np.bincount(kinds, self.weights(plan)) for plan in plans)
        return bool(np.allclose(first, second, rtol=1e-9, atol=0))

    def has_two_opposed_sides(self) -> bool:
        """Whether there are two players, whose results always add up to the same."""
        return self.seats == 2 and np.ptp(self.results[self.objective].sum(0)) == 0

    def worths(
        self, seat: int, plan: Floats, weights: Floats, policy: Floats | None = None
    ) -> Floats:
        """What each of the seat's sequences earns it, if it goes on by the `policy` or at its best.

        That is weighted by how often the cards and the others lead there. Sequence 0 has the whole.
        """
        earned = weights * self.results[self.objective][seat] * self.sign
        for other in range(self.seats):
            if other != seat:
                earned *= plan[self._sequences[other]]
        worths = np.asarray(np.bincount(self._sequences[seat], earned, self.size), float)
        for sequences, starts, parents in reversed(self._levels[seat]):
            if policy is None:
                real = np.where(self._is_real[sequences], worths[sequences], -np.inf)
                values = np.maximum.reduceat(real, starts)
            else:
                values = np.add.reduceat(policy[sequences] * worths[sequences], starts)
            worths += np.bincount(parents, values, self.size)
        return worths

    def gains(self, policy: Floats) -> list[float]:
        """How much more each seat could get, while the others play as they do."""
        weights = self.weights(plan := self.plan_of(policy))
        best, own = (
            [self.worths(seat, plan, weights, way)[0] for seat in range(self.seats)]
            for way in (None, policy)
        )
        return [max(float(most - got), 0.0) for most, got in zip(best, own, strict=True)]

    def best_action(self, one: InformationSet, worths: Floats) -> int:
        """Return its place in `legal`. Of equally good ones, it is the first."""
        real = np.where(self._is_real[one.sequences], worths[one.sequences], -np.inf)
        return int(np.argmax(real >= real.max() - 1e-12 * abs(real.max())))

    def improving(self) -> Iterator[Floats]:
        """Yield the weights of a policy after each iteration of CFR+ (Tammelin, 2014)."""
        regrets, average = np.zeros(self.size), np.zeros(self.size)
        policy = self.policy_from(regrets)
        weights = self.weights(plan := self.plan_of(policy))
        owns = [(self._seat_of == seat) * self._is_real for seat in range(self.seats)]
        for iteration in count(1):
            for seat, own in enumerate(owns):
                worths = self.worths(seat, plan, weights, policy)
                played = np.bincount(self._set_of, policy * worths, self.size)[self._set_of]
                regrets = np.maximum(regrets + own * (worths - played), 0)
                # Later iterations are nearer the answer, and so count for far more.
                average += iteration**2 * own * plan
                plan = self.plan_of(policy := self.policy_from(regrets))
            yield average
