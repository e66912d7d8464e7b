"""What a game's `play` function is given: one trial, with its seats and its cards."""

import ctypes
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from random import Random
from types import FrameType, SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import GameError
from jackblack_db.core.limits import (
    MAX_COUNT,
    MAX_DRAWS_PER_TRIAL,
    MAX_SECONDS_PER_STEP,
    MAX_STEPS_PER_TRIAL,
)
from jackblack_db.core.shuffle import trial_stream
from jackblack_db.engine.strategies import Past, own_random

Item = TypeVar("Item")
_LONGEST_COPIED = 500

# Looks are counted, and not seconds, so that time spent suspended or asleep does not count.
_LOOKS_UNTIL_STUCK = 20
_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd")
# The system ignores this signal by default, and hardly any program has a use for it.
_WAKING_SIGNAL = getattr(signal, "SIGURG", None)
_of_thread = threading.local()

Answer = TypeVar("Answer")
_NO_SEAT = 0
# A game that was written before views had `run_round_no` may pass something else of that name.
_MAY_BE_REPLACED = {"cards", "run_round_no"}


class Growing(list[Item]):
    """A list that is only ever added to."""

    _tally: Counter[Item] | None = None
    _tallied = 0

    def so_far(self) -> Sequence[Item]:
        """A tuple of the items or, once copying them would be slow, something that acts as one."""
        return tuple(self) if len(self) <= _LONGEST_COPIED else LongTuple(self)

    def tally_of_first(self, length: int) -> Mapping[Item, int]:
        """How often each comes among the first items. The answer holds until the next call."""
        if self._tally is None or length < self._tallied:
            self._tally, self._tallied = Counter(), 0
        self._tally.update(self[self._tallied : length])
        self._tallied = length
        return self._tally


class LongTuple(Past[Item]):
    """It compares, hashes, adds and pickles as the tuple of its items would."""

    __slots__ = ()
    _items: Growing[Item]

    def tally(self) -> Mapping[Item, int]:
        return self._items.tally_of_first(len(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | LongTuple):
            return NotImplemented
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Sequence[Item]) -> tuple[Item, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[Item]) -> tuple[Item, ...]:
        return (*other, *self)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


def tally(items: Sequence[Item]) -> Mapping[Item, int]:
    """How often each item comes in what `Growing.so_far` gave."""
    return items.tally() if isinstance(items, LongTuple) else Counter(items)


class Endless(BaseException):
    """A trial has passed a limit. It is no `Exception`, which the game's loop might swallow."""


class Stuck(Endless):
    def __str__(self) -> str:
        return (
            f"`play` went {MAX_SECONDS_PER_STEP:g} seconds without a draw, a decision or the end "
            "of a round. Does it ever end?"
        )


class Watchdog:
    """Stops a game's `play` that neither returns nor gets any further.

    A loop that never calls the trial can only be stopped from outside. So a thread looks now and
    then at the one that made the watchdog, for as long as that lives, and raises an error in it.
    """

    def __init__(self) -> None:
        self.has_moved = True
        """The trial sets this at each step, and the watchdog clears it at each look."""
        self.is_in_play = False
        """True while the game's own code runs. A strategy or an agent may take any time."""
        self._watched = threading.get_ident()
        self._can_wake = _listen_for_waking()
        self.thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self.thread.start()

    def _watch(self) -> None:
        idle_looks = 0
        while self._watched in sys._current_frames():
            time.sleep(MAX_SECONDS_PER_STEP / _LOOKS_UNTIL_STUCK)
            is_idle = self.is_in_play and not self.has_moved
            if is_idle and not _is_being_debugged(sys._current_frames().get(self._watched)):
                idle_looks += 1
            else:
                idle_looks, self.has_moved = 0, False
            if idle_looks >= _LOOKS_UNTIL_STUCK:
                self._interrupt()

    def _interrupt(self) -> None:
        thread, error = ctypes.c_ulong(self._watched), ctypes.py_object(Stuck)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
        if self._can_wake and _WAKING_SIGNAL:
            signal.pthread_kill(self._watched, _WAKING_SIGNAL)


def watchdog() -> Watchdog:
    """This thread's watchdog. A forked process needs a new one, since no thread is copied."""
    own: Watchdog | None = getattr(_of_thread, "watchdog", None)
    if own is None or not own.thread.is_alive():
        own = _of_thread.watchdog = Watchdog()
    return own


def _listen_for_waking() -> bool:
    """A thread that waits for a lock meets the exception only if a signal's handler runs in it."""
    if _WAKING_SIGNAL is None or threading.current_thread() is not threading.main_thread():
        return False
    if signal.getsignal(_WAKING_SIGNAL) is signal.SIG_DFL:
        signal.signal(_WAKING_SIGNAL, _wake)
    return signal.getsignal(_WAKING_SIGNAL) is _wake


def _wake(_number: int, _frame: FrameType | None) -> None:
    pass


def _is_being_debugged(innermost: FrameType | None) -> bool:
    frames = traceback.walk_stack(innermost) if innermost else ()
    stopped_in = (str(frame.f_globals.get("__name__")) for frame, _ in frames)
    return any(module.startswith(_DEBUGGERS) for module in stopped_in)


class Decision(NamedTuple):
    seat: int
    action: str


class GameView(SimpleNamespace):
    """What a strategy is told in a user's game.

    It has the `legal` actions, the seat's own `cards`, this round's `history` of decisions, each
    a `seat` and an `action`, and the `rules`; `seat`, `trial_no`, `round_no`, `run_round_no` and
    `random` as in every game; and whatever else the game passed to `choose`.
    """

    legal: tuple[str, ...]
    cards: Sequence[Card]
    history: Sequence[Decision]
    rules: Any
    seat: int
    trial_no: int
    round_no: int
    run_round_no: int | None
    random: Random

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)


@dataclass
class PlayedHand:
    """What one seat did in one round. `card_nos` count from 1."""

    card_nos: list[int] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    total: int | None = None
    outcome: str | None = None


class PlayedRound(NamedTuple):
    hands: list[PlayedHand]
    decisions: list[Decision]


class TrialPlan(NamedTuple):
    """What all the trials of a setup share. House seats have no strategy."""

    cards: Sequence[Card]
    rules: Any
    names: Sequence[str]
    strategies: Sequence[Callable[[GameView], str] | None]
    counters: Collection[str]
    seed: int
    on_round: Callable[[PlayedRound], object] | None = None


class Seat:
    """A player's place in a trial. It has a `name`, and a `number` that counts from 1."""

    # A slip such as `seat.totl = 9` is then an error, and not a total that is silently lost.
    __slots__ = ("_cards", "_hand", "_random", "_seen", "_trial", "name", "number")

    def __init__(self, trial: "Trial", number: int, name: str) -> None:
        self._trial, self.number, self.name = trial, number, name
        self._random: Random | None = None
        self._start_round()

    def _start_round(self) -> None:
        self._hand = PlayedHand()
        self._cards: Growing[Card] = Growing()
        self._seen: Growing[Decision] | None = None

    def __repr__(self) -> str:
        return f"Seat({self.number}, {self.name!r})"

    @property
    def cards(self) -> Sequence[Card]:
        """The cards that it has drawn in this round, in order."""
        return self._cards.so_far()

    @property
    def total(self) -> int | None:
        """The score of its hand in this round. Set it, if the game has one."""
        return self._hand.total

    @total.setter
    def total(self, total: int | None) -> None:
        self._hand.total = None if total is None else _whole_number("A total", total)

    def draw(self) -> Card:
        """Take the top card into this seat's hand, and return it."""
        card_no = self._trial._deal()
        self._hand.card_nos.append(card_no)
        self._cards.append(card := self._trial._plan.cards[card_no - 1])
        return card

    def choose(self, legal: Iterable[str], **seen: object) -> str:
        """Ask this seat's strategy for one of the `legal` actions. Its view also gets `seen`."""
        trial, actions = self._trial, _checked_actions(legal)
        if (strategy := trial._plan.strategies[self.number - 1]) is None:
            raise GameError(f"{self.name} is a house seat, so it cannot choose.")
        if clash := seen.keys() & GameView.__annotations__.keys() - _MAY_BE_REPLACED:
            raise GameError(f"Every view has a `{min(clash)}` already. Pick another name.")
        self._random = self._random or own_random(trial._plan.seed, trial.number, self.number)
        view = GameView(
            **{"cards": self.cards, "run_round_no": trial._run_round_no, **seen},
            legal=actions,
            history=self._history(),
            rules=trial.rules,
            seat=self.number,
            trial_no=trial.number,
            round_no=trial.round_no,
            random=self._random,
        )
        trial._count_step()
        action = trial._call_out(strategy, view)
        trial._decisions.append(Decision(self.number, action))
        return action

    def _history(self) -> Sequence[Decision]:
        made, secrets = self._trial._decisions, self._trial._secrets
        if not secrets:
            return made.so_far()
        seen = self._seen = self._seen or Growing()
        for place in range(len(seen), len(made)):
            is_hidden = place in secrets and made[place].seat != self.number
            seen.append(Decision(made[place].seat, "?") if is_hidden else made[place])
        return seen.so_far()

    def choose_secretly(self, legal: Iterable[str], **seen: object) -> str:
        """Like `choose`, but in the other seats' `history` the action is "?"."""
        action = self.choose(legal, **seen)
        self._trial._secrets.add(len(self._trial._decisions) - 1)
        return action

    def count(self, counter: str, amount: int = 1) -> None:
        """Add a whole number to one of the game's `counters`, for this seat and round."""
        plan, counts = self._trial._plan, self._hand.counts
        if counter not in plan.counters:
            raise GameError(f"Add {counter!r} to the game's `counters` before you count it.")
        if plan.strategies[self.number - 1] is None:
            raise GameError(f"{self.name} is a house seat, so it has no counters.")
        total = counts.get(counter, 0) + _whole_number("An amount", amount)
        counts[counter] = _whole_number(f"The count of {counter}", total)


class Trial:
    """One independent repeat of a game: one or more rounds, from newly shuffled cards.

    It has the `rules`, the `seats` in order, and its own `number`, which counts from 1.
    """

    def __init__(self, plan: TrialPlan, number: int, rounds_before: int | None = None) -> None:
        self._plan, self.number, self.rules = plan, number, plan.rules
        self._rounds_before = rounds_before
        self.seats = tuple(Seat(self, seat, name) for seat, name in enumerate(plan.names, 1))
        self._stream = trial_stream(plan.seed, number)
        self._rounds: list[PlayedRound] = []
        self._decisions: Growing[Decision] = Growing()
        self._secrets: set[int] = set()
        self._steps = self._draws = 0
        self._watchdog = watchdog()
        self.shuffle()

    @property
    def round_no(self) -> int:
        """The round that is being played, counted from 1 in each trial."""
        return len(self._rounds) + 1

    @property
    def _run_round_no(self) -> int | None:
        return None if self._rounds_before is None else self._rounds_before + self.round_no

    @property
    def cards_left(self) -> int:
        """How many cards can still be drawn before a shuffle."""
        return len(self._pool)

    @cached_property
    def random(self) -> Random:
        """For any chance besides the cards, such as dice. Its numbers follow from the seed."""
        return own_random(self._plan.seed, self.number, _NO_SEAT)

    def shuffle(self) -> None:
        """Shuffle all the cards, except those that the seats hold in an unfinished round."""
        self._pool = list(range(1, len(self._plan.cards) + 1))
        if held := {card_no for seat in self.seats for card_no in seat._hand.card_nos}:
            self._pool = [card_no for card_no in self._pool if card_no not in held]
        # A shuffle takes a word for every card, but a card is picked only when it is drawn.
        self._words = self._stream.random_raw(len(self._pool))

    def end_round(
        self, winners: Seat | Iterable[Seat] = (), *, ties: Seat | Iterable[Seat] = ()
    ) -> None:
        """Record the round, and empty every hand. Players who neither win nor tie have lost."""
        won, tied = self._players_among(winners), self._players_among(ties)
        if both := won & tied:
            raise GameError(f"{both.pop().name} cannot both win and tie.")
        self._count_step()
        hands = []
        for seat, strategy in zip(self.seats, self._plan.strategies, strict=True):
            if strategy is not None:
                seat._hand.outcome = "win" if seat in won else "tie" if seat in tied else "loss"
            hands.append(seat._hand)
            seat._start_round()
        self._rounds.append(PlayedRound(hands, self._decisions))
        self._decisions, self._secrets = Growing(), set()
        if self._plan.on_round:
            self._call_out(self._plan.on_round, self._rounds[-1])

    def _call_out(self, function: Callable[[Any], Answer], argument: object) -> Answer:
        """Call a strategy or a listener, whose time is not the game's."""
        self._watchdog.is_in_play = False
        try:
            return function(argument)
        finally:
            self._watchdog.is_in_play = True

    def _players_among(self, given: object) -> set[Seat]:
        seats: list[Any] = list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(seat, Seat) and seat._trial is self for seat in seats):
            raise GameError(f"end_round takes seats of `trial.seats`, not {reprlib.repr(given)}.")
        return set(seats)

    def _deal(self) -> int:
        """One step of the shuffle in `core/shuffle.py`."""
        pool = self._pool
        if not pool:
            raise GameError("No card is left. Check `trial.cards_left`, or call `trial.shuffle()`.")
        self._draws += 1
        if self._draws > MAX_DRAWS_PER_TRIAL:
            raise Endless(f"The trial has had {MAX_DRAWS_PER_TRIAL:,} draws. Does it ever end?")
        self._watchdog.has_moved = True
        pick = int(self._words[-len(pool)]) % len(pool)
        card_no, pool[pick] = pool[pick], pool[-1]
        pool.pop()
        return card_no

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS_PER_TRIAL:
            raise Endless(
                f"The trial has had {MAX_STEPS_PER_TRIAL:,} rounds and decisions. Does it ever end?"
            )
        self._watchdog.has_moved = True


def played_rounds(play: Callable[[Trial], object], trial: Trial) -> list[PlayedRound]:
    """Have a game's `play` play the trial, and return its rounds."""
    trial._watchdog.has_moved = trial._watchdog.is_in_play = True
    try:
        play(trial)
    finally:
        trial._watchdog.is_in_play = False
    is_mid_round = trial._decisions or any(seat._hand != _EMPTY_HAND for seat in trial.seats)
    if is_mid_round or not trial._rounds:
        raise GameError("`play` returned without calling `trial.end_round`.")
    return trial._rounds


_EMPTY_HAND = PlayedHand()


def _checked_actions(legal: Iterable[str]) -> tuple[str, ...]:
    # The order of a set changes from one process to the next, and so would a random choice.
    is_ordered = isinstance(legal, Iterable) and not isinstance(legal, str | set | frozenset)
    actions = tuple(legal) if is_ordered else ()
    if not actions or not all(type(action) is str for action in actions):
        shown = reprlib.repr(actions or legal)
        raise GameError(f'`choose` takes a list of texts, such as ["hit", "stand"], not {shown}.')
    return actions


def _whole_number(what: str, number: object) -> int:
    if not isinstance(number, int | Integral) or abs(int(number)) > MAX_COUNT:
        raise GameError(
            f"{what} must be a whole number within ±{MAX_COUNT:,}, not {reprlib.repr(number)}."
        )
    return int(number)
