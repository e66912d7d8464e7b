"""A game's whole tree, found by playing it again and again, each time down another branch."""

import random as global_random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from random import Random
from typing import Any, NoReturn

from jackblack_db.core.batch import Progress
from jackblack_db.core.cards import Card
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.plain.engine import Dealer
from jackblack_db.engine.plain.strategy_files import CardNames, Situation, seen_in, situation_of
from jackblack_db.engine.plain.trial import (
    PlayedRound,
    Seat,
    Trial,
    checked_actions,
    refuse_draw,
)
from jackblack_db.engine.plain.views import GameView
from jackblack_db.engine.plain.watchdog import watchdog
from jackblack_db.engine.solving.chances import (
    ListingRandom,
    NotExact,
    Opaque,
    Refusal,
    TrialNumber,
    heeded,
    kept,
)

_PROBES, _FEWEST_PROBES = 200, 5
# A branch this long or this bushy belongs to a game that may go on for ever.
_MOST_FORKS, _MOST_WIDTH = 1_000, 1e200
_MOST_WIDTH_IN_A_WALK = 1e60
_MOST_OPTIONS = 100_000
_TRIALS_BETWEEN_REPORTS = 2_000

NO_ENDING = -1


class TooLarge(Refusal):
    """Its argument is a rough number of endings, or infinity."""


class Peeked(Refusal):
    """Code has looked at more of a card than its value, so cards of one value are not alike."""


class ValueOnly(Opaque):
    """A card of which only the values can be read."""

    def __init__(self, card: Card) -> None:
        self.min_value, self.max_value, self.value = card.min_value, card.max_value, card.value

    def refuse(self, *_use: object) -> NoReturn:
        raise Peeked

    @property  # type: ignore[misc]
    def __class__(self) -> NoReturn:  # type: ignore[override]
        """This is what `isinstance` asks for."""
        raise Peeked

    def __deepcopy__(self, _copies: object) -> "ValueOnly":
        return self


class Pack:
    """The cards as the walk deals them: each `group` of card numbers is a single branch.

    With `alike`, different cards share a group. `play` is then given the group's first card, or
    if it `hides_faces`, one that shows only its values.
    """

    def __init__(
        self,
        cards: Sequence[Card],
        alike: Callable[[Card], object] | None = None,
        *,
        hides_faces: bool = False,
    ) -> None:
        self.is_merged, self.hides_faces = alike is not None, hides_faces
        self._names = CardNames(cards, alike).of
        groups = defaultdict(list)
        for card_no, card in enumerate(cards, 1):
            groups[self._names[card]].append(card_no)
        self.groups = list(groups.values())
        firsts = [cards[groups[self._names[card]][0] - 1] for card in cards]
        self.cards: Sequence[Any] = firsts if alike else cards
        if hides_faces:
            self.cards = list(map(ValueOnly, cards))
        pairs = zip(self.cards, cards, strict=True)
        self._names_by_id = {id(dealt): self._names[card] for dealt, card in pairs}

    def other_stand_ins(self) -> Iterator[dict[Card, Card]]:
        """Yield each group's second card by its first, then the third, and so on."""
        alike = defaultdict(list)
        for card, name in () if self.hides_faces else self._names.items():
            alike[name].append(card)
        for place in range(1, max(map(len, alike.values()), default=0)):
            yield {own[0]: own[place % len(own)] for own in alike.values()}

    def name_of(self, value: object) -> str | None:
        if name := self._names_by_id.get(id(value)):
            return name
        return self._names.get(value, value.face) if isinstance(value, Card) else None


@dataclass(eq=False)
class InformationSet:
    """The places in the tree that look the same to a seat, by all its views in the round.

    A *sequence* is a number for all of one seat's choices so far in a round; 0 is none. This one
    is reached by the sequence `parent`, and its `legal` actions make those from `first` on.
    """

    seat: int
    parent: int
    first: int
    legal: tuple[str, ...]
    fields: dict[str, Any]
    seen: tuple[tuple[str, Any], ...]
    before: "InformationSet | None"

    @property
    def sequences(self) -> slice:
        return slice(self.first, self.first + len(self.legal))

    def view(self) -> GameView:
        """The latest of those views."""
        return GameView(**self.fields, trial_no=TrialNumber(), random=ListingRandom())

    @cached_property
    def situation(self) -> Situation:
        earlier, before = [], self.before
        while before:
            earlier.append(before.situation)
            before = before.before
        return situation_of(self.seen, earlier[::-1])


Ending = tuple[int, tuple[int, ...], tuple[tuple[Any, ...], ...]]
"""A way for a round to end: the previous round's ending, each seat's sequence, and its results.

Those are its outcome, and then its counters as pairs.
"""


class _Fork:
    """A place where play branches. On the way back to it, play must be `about` the same thing."""

    __slots__ = ("about", "found", "options", "taken", "width")

    def __init__(self, about: object, options: Sequence[Any], width: float) -> None:
        self.about, self.options, self.width = about, options, width
        self.taken = 0
        self.found: Any = None


class Tree:
    """`chances` has the chance of each of the `endings`, if the players all play towards it."""

    def __init__(self, game: Declaration, dealer: Dealer, pack: Pack) -> None:
        self.pack, self._dealer = pack, dealer
        self.plan = replace(dealer.plan_at_random, cards=pack.cards, on_round=self._note_ending)
        self.seats = len(self.plan.names) - game.house_seats
        self.information_sets: dict[Hashable, InformationSet] = {}
        self.by_sequence: list[InformationSet | None] = [None]
        self.endings: dict[Ending, int] = {}
        self.chances: list[float] = []
        self.forks: list[_Fork] = []
        self._prober: Random | None = None
        # For each round of the branch in hand: the forks before its end, and its ending.
        self._rounds: list[tuple[int, int]] = []

    def estimated_size(self, most: float) -> float:
        """Follow some branches at random. By Knuth's method, their mean width is the size."""
        self._prober, total = Random(0), 0.0
        for probes in range(1, _PROBES + 1):
            self.forks, self._rounds = [], []
            self._play(probes)
            total += self.forks[-1].width if self.forks else 1
            if probes >= _FEWEST_PROBES and total > most * _PROBES:
                break
        return total / probes

    def walk(self, size: float, most: float, progress: Progress) -> None:
        forks, played, state = self.forks, 0, global_random.getstate()
        while True:
            self._play(TrialNumber())
            while forks and forks[-1].taken + 1 == len(forks[-1].options):
                forks.pop()
            if not forks:
                break
            forks[-1].taken += 1
            while self._rounds and self._rounds[-1][0] >= len(forks):
                self._rounds.pop()
            if (played := played + 1) > most:
                raise TooLarge(max(size, played))
            if played % _TRIALS_BETWEEN_REPORTS == 0:
                progress(min(played / size, 1))
        if global_random.getstate() != state:
            raise NotExact("the game uses the module `random`. Take chance from trial.random")

    def _play(self, number: Any) -> None:
        self._trial = trial = _Branch(self, number)
        heeded(self._dealer.rounds_in, trial)
        if trial._depth < len(self.forks):
            _refuse_as_unrepeatable()

    def fork(self, about: object, options: Sequence[Any]) -> _Fork:
        width = len(options) * (self.forks[-1].width if self.forks else 1.0)
        most_width = _MOST_WIDTH if self._prober else _MOST_WIDTH_IN_A_WALK
        if len(self.forks) >= _MOST_FORKS or width > most_width:
            raise TooLarge(inf)
        self.forks.append(fork := _Fork(about, options, width))
        if self._prober:
            fork.taken = self._prober.randrange(len(options))
        return fork

    def information_set(self, view: GameView, parent: int) -> InformationSet:
        seen = seen_in(view, self.pack.name_of)
        if (found := self.information_sets.get((parent, seen))) is None:
            fields = {name: kept(value) for name, value in vars(view).items()}
            del fields["trial_no"], fields["random"]
            if fields["run_round_no"] is None:
                fields["run_round_no"] = TrialNumber()
            first, before = len(self.by_sequence), self.by_sequence[parent]
            found = InformationSet(view.seat, parent, first, view.legal, fields, seen, before)
            self.information_sets[parent, seen] = found
            self.by_sequence += [found] * len(view.legal)
        return found

    def _note_ending(self, played: PlayedRound) -> None:
        trial, rounds = self._trial, self._rounds
        # An earlier round of this branch was noted when the walk first passed it.
        if len(trial._rounds) > len(rounds):
            previous = rounds[-1][1] if rounds else NO_ENDING
            ending = previous, tuple(trial._sequences), results_in(played)
            if (number := self.endings.setdefault(ending, len(self.chances))) == len(self.chances):
                self.chances.append(0.0)
            self.chances[number] += trial._chance
            rounds.append((trial._depth, number))
        trial._sequences = [0] * self.seats


def results_in(played: PlayedRound) -> tuple[tuple[Any, ...], ...]:
    return tuple([(hand[3], *hand[1].items()) for hand in played[0]])


def _refuse_as_unrepeatable() -> NoReturn:
    raise NotExact(
        "the game played the same cards and choices in two different ways. Take chance from "
        "trial.random, and remember nothing between trials"
    )


class _SeatInView(Opaque):
    def __init__(self, seat: Seat) -> None:
        self.number, self.name = seat.number, seat.name

    def refuse(self, *_use: object) -> NoReturn:
        raise NotExact("a strategy looks into a seat. Pass `choose` what it may know instead")


class _BranchSeat(Seat):
    __slots__ = ()
    _trial: "_Branch"

    def __deepcopy__(self, _copies: object) -> _SeatInView:
        return _SeatInView(self)

    def draw(self) -> Card:
        trial = self._trial
        if (fork := trial.known_fork(trial._left)) is None:
            fork = trial._tree.fork(trial._left, trial.possible_draws())
        group, chance = fork.options[fork.taken]
        drawn = trial._drawn.get(group, 0)
        trial._drawn[group] = drawn + 1
        trial._chance *= chance
        trial._left -= 1
        self._card_nos.append(card_no := trial._groups[group][drawn])
        card: Card = trial._plan.cards[card_no - 1]
        return card

    def choose(self, legal: Iterable[str], **seen: object) -> str:
        trial, actions, place = self._trial, checked_actions(legal), self.number - 1
        if (fork := trial.known_fork(actions)) is None:
            self._check_choice(seen)
            self._random = trial.random
            fork = trial._tree.fork(actions, tuple(dict.fromkeys(actions)))
            view = self._view(actions, seen)
            fork.found = trial._tree.information_set(view, trial._sequences[place])
        action: str = fork.options[fork.taken]
        trial._sequences[place] = fork.found.first + actions.index(action)
        trial._decisions.append(self._decided[action])
        return action


class _Branch(Trial):
    """A trial that takes the tree's current branch, and at its end the first of each new fork."""

    _seat_class = _BranchSeat

    def __init__(self, tree: Tree, number: Any) -> None:
        self._tree, self._forks = tree, tree.forks
        self._depth, self._chance, self._sequences = 0, 1.0, [0] * tree.seats
        super().__init__(tree.plan, number, watchdog())

    def _begin(self) -> None:
        self._groups = self._tree.pack.groups
        self._left = self._size_at_shuffle = len(self._plan.cards)
        self._drawn: dict[int, int] = {}

    def _shuffle(self, pool: list[int]) -> None:
        left = set(pool)
        self._groups = [[n for n in group if n in left] for group in self._tree.pack.groups]
        self._left = self._size_at_shuffle = len(pool)
        self._drawn = {}

    @property
    def cards_left(self) -> int:
        return self._left

    @cached_property
    def random(self) -> Random:
        return ListingRandom(self._below)

    def _below(self, bound: int) -> int:
        if bound > _MOST_OPTIONS:
            raise NotExact(f"trial.random is asked for one of {bound:,} numbers, too many to list")
        fork = self.known_fork(-bound) or self._tree.fork(-bound, range(bound))
        self._chance /= bound
        return fork.taken

    def known_fork(self, about: object) -> _Fork | None:
        """Step on to the next fork, if an earlier branch has met it."""
        depth = self._depth
        self._depth = depth + 1
        self._watchdog.has_moved = True
        if depth >= len(self._forks):
            return None
        if (fork := self._forks[depth]).about != about:
            _refuse_as_unrepeatable()
        return fork

    def possible_draws(self) -> list[tuple[int, float]]:
        if not self._left:
            refuse_draw()
        lefts = (len(group) - self._drawn.get(n, 0) for n, group in enumerate(self._groups))
        return [(group, left / self._left) for group, left in enumerate(lefts) if left]
