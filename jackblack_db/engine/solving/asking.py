"""Finding what each seat's strategy does in every information set, and checking that it does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, islice
from math import inf
from random import Random
from time import monotonic
from typing import Any, NamedTuple, NoReturn

import numpy as np

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Code, Player, Setup, has_source, setting
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.plain.engine import Dealer
from jackblack_db.engine.plain.strategy_files import FileStrategy, seen_in
from jackblack_db.engine.plain.trial import PlayedRound
from jackblack_db.engine.plain.views import GameView
from jackblack_db.engine.solving.chances import ListingRandom, NotExact, listed_answer
from jackblack_db.engine.solving.memory import global_generators, state_of
from jackblack_db.engine.solving.tree import NO_ENDING, InformationSet, Peeked, Tree, results_in
from jackblack_db.engine.strategies import (
    chances_in,
    checked_strategy,
    consult,
    failure,
    illegality,
)
from jackblack_db.stats.blocks import Floats

# Checks beyond the least go on for only so long.
_SECONDS_OF_CHECKING, _QUESTIONS_REPEATED = 0.5, 2_000
_FEWEST_TRIALS_PLAYED, _MOST_TRIALS_PLAYED = 8, 512
_MOST_STAND_INS = 16

Ask = Callable[[InformationSet], Sequence[float]]


class Patience(NamedTuple):
    """Asking is given up once it has taken more than both of these."""

    seconds: float = inf
    questions: int = 0


class Asker:
    """Its `policy` is that of the setup's players."""

    def __init__(self, game: Declaration, setup: Setup, tree: Tree, patience: Patience) -> None:
        self.policy: Floats = np.ones(len(tree.by_sequence))
        self._tree, self._questions_left = tree, patience.questions
        self._deadline = monotonic() + patience.seconds
        self._coded: dict[int, Player] = {}
        for seat, player in enumerate(setup.players[: tree.seats], 1):
            sets = [one for one in tree.information_sets.values() if one.seat == seat]
            if not player.code and (named := game.strategies.get(setting(player, "strategy"))):
                player = replace(player, code=Code(named))
            if player.code:
                self._coded[seat] = player
                self._ask_and_check(player, sets)
            elif has_source(player):
                file = FileStrategy(player, game, setup.deck.cards)
                if tree.pack.is_merged and not file.goes_by_kinds:
                    raise Peeked
                self._ask_all(partial(_looked_up, file, tree), sets)
            else:
                self._ask_all(lambda one: _at_random(one.legal), sets)

    def _asked(self, player: Player, view: GameView) -> list[float]:
        self._questions_left -= 1
        if self._questions_left < 0 and monotonic() > self._deadline:
            raise NotExact("its strategies take too long")
        assert player.code
        answer = consult(player, partial(listed_answer, player.code.decide), view)
        if (chances := chances_in(answer, view.legal)) is None:
            raise failure(player, view, illegality(view, answer))
        return chances

    def _repeats(self, player: Player, one: InformationSet, view: GameView) -> bool:
        return list(self.policy[one.sequences]) == self._asked(player, view)

    def _ask_all(self, ask: Ask, sets: Sequence[InformationSet]) -> list[InformationSet]:
        """Return those asked. Where its own play never leads, a strategy need have no answer."""
        asked, reached, policy = [], {0}, self.policy
        for one in sets:
            if one.parent in reached and len(one.legal) > 1:
                policy[one.sequences] = ask(one)
                asked.append(one)
            elif one.parent not in reached:
                policy[one.sequences] = _at_random(one.legal)
                continue
            reached.update(n for n in range(one.first, one.sequences.stop) if policy[n])
        return asked

    def _ask_and_check(self, player: Player, sets: Sequence[InformationSet]) -> None:
        """Ask again in other orders. A cache is full after the first time, and a memory goes on."""
        generators = global_generators()
        asked = self._ask_all(lambda one: self._asked(player, one.view()), sets)
        state, shuffled = state_of(player.code), Random(0).sample(asked, len(asked))
        further = _while_there_is_time(islice(cycle(shuffled), _QUESTIONS_REPEATED))
        again = chain(reversed(asked), further)
        is_steady = all(self._repeats(player, one, one.view()) for one in again)
        if global_generators() != generators:
            _refuse(player, "has chance of its own. Take it from view.random")
        if not is_steady or state_of(player.code) != state:
            _refuse(player, "remembers, or has chance of its own")
        for swaps in islice(self._tree.pack.other_stand_ins(), _MOST_STAND_INS):
            if not all(self._repeats(player, one, _swapped(one.view(), swaps)) for one in asked):
                raise Peeked

    def check_against_play(self, dealer: Dealer) -> None:
        """Play some real trials. Each view, answer and result must be as the tree has it."""
        tree, self._ending = self._tree, NO_ENDING
        self._sequences = [0] * tree.seats
        strategies = [strategy and self._watched for strategy in dealer.plan.strategies]
        plan = replace(dealer.plan, strategies=strategies, on_round=self._check_ending)
        states = {seat: state_of(player.code) for seat, player in self._coded.items()}
        trials = iter(range(1, _MOST_TRIALS_PLAYED + 1))
        for trial_no in chain(islice(trials, _FEWEST_TRIALS_PLAYED), _while_there_is_time(trials)):
            self._ending = NO_ENDING
            dealer.rounds_of(trial_no, plan)
            # Noting a large state is slow, so that is done ever more seldom.
            for seat, player in self._coded.items() if trial_no.bit_count() == 1 else ():
                if state_of(player.code) != states[seat]:
                    _refuse(player, "remembers, or reads something that the game changes")

    def _watched(self, view: GameView) -> str:
        place = view.seat - 1
        key = self._sequences[place], seen_in(view, self._tree.pack.name_of)
        if (one := self._tree.information_sets.get(key)) is None:
            self._refuse_as_unlike()
        if (player := self._coded.get(view.seat)) and len(view.legal) > 1:
            if not self._repeats(player, one, GameView(**vars(view) | {"random": ListingRandom()})):
                if self._tree.pack.is_merged:
                    raise Peeked
                _refuse(player, "goes by something that its view does not show")
            action = checked_strategy(player)(view)
        else:
            [action] = view.random.choices(view.legal, list(self.policy[one.sequences]))
        self._sequences[place] = one.first + view.legal.index(action)
        return action

    def _check_ending(self, played: PlayedRound) -> None:
        ending = self._ending, tuple(self._sequences), results_in(played)
        if ending not in self._tree.endings:
            self._refuse_as_unlike()
        self._ending, self._sequences = self._tree.endings[ending], [0] * self._tree.seats

    def _refuse_as_unlike(self) -> NoReturn:
        if self._tree.pack.is_merged:
            raise Peeked
        raise NotExact(
            "a real trial went a way that no branch does, as when a strategy changes a list that "
            "the game goes on to use. Pass `choose` copies or tuples"
        )


def _refuse(player: Player, reason: str) -> NoReturn:
    raise NotExact(f"the strategy {setting(player, 'strategy')} {reason}")


def _while_there_is_time(items: Iterator[Any]) -> Iterator[Any]:
    deadline = monotonic() + _SECONDS_OF_CHECKING
    for item in items:
        if monotonic() > deadline:
            return
        yield item


def _at_random(legal: Sequence[str]) -> list[float]:
    """An action that is listed twice is twice as likely, and is played by its first sequence."""
    return [(legal.index(a) == n) * legal.count(a) / len(legal) for n, a in enumerate(legal)]


def _looked_up(file: FileStrategy, tree: Tree, one: InformationSet) -> Sequence[float]:
    is_named_alike = tree.pack.is_merged == file.goes_by_kinds
    situation = one.situation if is_named_alike else file.situation_of(_views_to(one))
    return chances_in(file.mix_in(situation, one.view()), one.legal) or ()


def _views_to(one: InformationSet | None) -> list[Any]:
    return [*_views_to(one.before), one.view()] if one else []


def _swapped(view: GameView, swaps: Mapping[Card, Card]) -> GameView:
    def swapped(value: Any) -> Any:
        if (kind := type(value)) is Card:
            return swaps.get(value, value)
        return kind(map(swapped, value)) if kind in (tuple, list) else value

    return GameView(**{name: swapped(value) for name, value in vars(view).items()})
