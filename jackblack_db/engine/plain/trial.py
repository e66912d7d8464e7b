"""What a game's `play` function is given: one trial, with its seats and its cards.

All of this runs for every card and decision, so the usual case is written out, with few calls.
"""

import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, Any, NoReturn

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import GameError
from jackblack_db.core.limits import MAX_COUNT, MAX_DRAWS_PER_TRIAL, MAX_STEPS_PER_TRIAL
from jackblack_db.engine.plain.views import Decision, GameView, Growing
from jackblack_db.engine.plain.watchdog import Endless, Watchdog
from jackblack_db.engine.strategies import own_numbers, own_random

if TYPE_CHECKING:
    from jackblack_db.engine.plain.streams import TrialStreams

_NO_SEAT = 0
# A game that was written before views had `run_round_no` may pass something else of that name.
_IN_EVERY_VIEW = frozenset(GameView.__annotations__) - {"cards", "run_round_no"}
_TEXT = frozenset([str])
_MOST_DECISIONS_KEPT = 10_000
# A long shoe is seldom dealt out, so its words are converted only as they are needed.
_MOST_WORDS_LISTED = 64

PlayedHand = tuple[list[int], dict[str, int], int | None, str | None]
"""What one seat did in one round: its cards' numbers from 1, its counts, total and outcome."""

PlayedRound = tuple[list[PlayedHand], Sequence[Decision]]
PlainStrategy = Callable[[GameView], str]


def at_random(view: GameView) -> str:
    # Python promises to keep the numbers of `random()`, but not those of `choice`.
    return view.legal[int(view.random.random() * len(view.legal))]


class _Decisions(dict[str, Decision]):
    """One seat's decisions by their actions. Looking one up is far quicker than making it."""

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def __missing__(self, action: str) -> Decision:
        decision = Decision(self._seat, action)
        if len(self) < _MOST_DECISIONS_KEPT:
            self[action] = decision
        return decision


@dataclass
class TrialPlan:
    """What all the trials of a setup share. House seats have no strategy.

    `teams` has the seats' numbers. Partners must have as much of the `goal` as each other.
    """

    cards: Sequence[Card]
    rules: Any
    names: Sequence[str]
    strategies: Sequence[PlainStrategy | None]
    counters: Collection[str]
    seed: int
    streams: "TrialStreams"
    teams: Sequence[Sequence[int]] = ()
    goal: str | None = None
    on_round: Callable[[PlayedRound], object] | None = None
    card_nos: list[int] = field(init=False)
    seats: list[tuple[int, str, PlainStrategy | None, _Decisions]] = field(init=False)

    def __post_init__(self) -> None:
        self.card_nos = list(range(1, len(self.cards) + 1))
        pairs = enumerate(zip(self.names, self.strategies, strict=True), 1)
        self.seats = [(seat, name, strategy, _Decisions(seat)) for seat, (name, strategy) in pairs]


class Seat:
    """A player's place in a trial. It has a `name`, and a `number` that counts from 1."""

    # A slip such as `seat.totl = 9` is then an error, and not a total that is silently lost.
    __slots__ = (
        "_card_nos", "_cards", "_counts", "_decided", "_random", "_seen", "_strategy", "_total",
        "_trial", "name", "number",
    )  # fmt: skip

    def __init__(
        self, trial: "Trial", about: tuple[int, str, PlainStrategy | None, _Decisions]
    ) -> None:
        self._trial = trial
        self.number, self.name, self._strategy, self._decided = about
        self._card_nos: list[int] = []
        self._counts: dict[str, int] = {}
        self._total: int | None = None
        self._random: Any = None
        self._cards: Growing[Card] | None = None
        self._seen: Growing[Decision] | None = None

    def __repr__(self) -> str:
        return f"Seat({self.number}, {self.name!r})"

    @property
    def cards(self) -> Sequence[Card]:
        """The cards that it has drawn in this round, in order."""
        if len(self._card_nos) == 1:
            return (self._trial._plan.cards[self._card_nos[0] - 1],)
        if (cards := self._cards) is None:
            cards = self._cards = Growing()
        if len(cards) < len(self._card_nos):
            deck = self._trial._plan.cards
            for card_no in self._card_nos[len(cards) :]:
                cards.append(deck[card_no - 1])
        return cards.so_far()

    @property
    def total(self) -> int | None:
        """The score of its hand in this round. Set it, if the game has one."""
        return self._total

    @total.setter
    def total(self, total: int | None) -> None:
        is_plain = total is None or (type(total) is int and -MAX_COUNT <= total <= MAX_COUNT)
        self._total = total if is_plain else _whole_number("A total", total)

    def draw(self) -> Card:
        """Take the top card into this seat's hand, and return it."""
        trial = self._trial
        # This is one step of the shuffle in `core/shuffle.py`.
        if not (pool := trial._pool):
            refuse_draw()
        pick = next(trial._words) % len(pool)
        card_no, pool[pick] = pool[pick], pool[-1]
        del pool[-1]
        trial._watchdog.has_moved = True
        self._card_nos.append(card_no)
        return trial._plan.cards[card_no - 1]

    def choose(self, legal: Iterable[str], **seen: object) -> str:
        """Ask this seat's strategy for one of the `legal` actions. Its view also gets `seen`."""
        trial, strategy = self._trial, self._strategy
        is_list = strategy is at_random and type(legal) is list and legal
        actions: Any = legal if is_list else checked_actions(legal)
        if strategy is None or not _IN_EVERY_VIEW.isdisjoint(seen):
            self._check_choice(seen)
        trial._steps = steps = trial._steps + 1
        if steps > MAX_STEPS_PER_TRIAL:
            _stop_at_step_limit()
        watchdog = trial._watchdog
        watchdog.has_moved = True
        action: str
        if strategy is at_random:
            # It needs no view, and so is given none.
            if self._random is None:
                self._random = own_numbers(trial._plan.seed, trial.number, self.number)
            if type(action := actions[int(self._random() * len(actions))]) is not str:
                checked_actions(legal)
        else:
            assert strategy
            view = self._view(actions, seen)
            # A strategy's time is not the game's.
            watchdog.is_in_play = False
            try:
                action = strategy(view)
            finally:
                watchdog.is_in_play = True
        trial._decisions.append(self._decided[action])
        return action

    def _check_choice(self, seen: Iterable[str]) -> None:
        if self._strategy is None:
            raise GameError(f"{self.name} is a house seat, so it cannot choose.")
        if clash := _IN_EVERY_VIEW.intersection(seen):
            raise GameError(f"Every view has a `{min(clash)}` already. Pick another name.")

    def _view(self, legal: tuple[str, ...], seen: dict[str, object]) -> GameView:
        trial = self._trial
        if self._random is None:
            self._random = own_random(trial._plan.seed, trial.number, self.number)
        round_no, before = len(trial._rounds) + 1, trial._rounds_before
        view = GameView(
            cards=None if "cards" in seen else self.cards,
            run_round_no=None if before is None else before + round_no,
            legal=legal,
            history=self._own_history() if trial._secrets else trial._decisions.so_far(),
            rules=trial.rules,
            seat=self.number,
            trial_no=trial.number,
            round_no=round_no,
            random=self._random,
        )
        view.__dict__.update(seen)
        return view

    def _own_history(self) -> Sequence[Decision]:
        made, secrets = self._trial._decisions, self._trial._secrets
        seen = self._seen = self._seen or Growing()
        for place in range(len(seen), self._trial._last_secret + 1):
            is_hidden = place in secrets and made[place].seat != self.number
            seen.append(Decision(made[place].seat, "?") if is_hidden else made[place])
        seen += made[len(seen) :]
        return seen.so_far()

    def choose_secretly(self, legal: Iterable[str], **seen: object) -> str:
        """Like `choose`, but in the other seats' `history` the action is "?"."""
        action, trial = self.choose(legal, **seen), self._trial
        trial._secrets = trial._secrets or set()
        trial._last_secret = len(trial._decisions) - 1
        trial._secrets.add(trial._last_secret)
        return action

    def count(self, counter: str, amount: int = 1) -> None:
        """Add a whole number to one of the game's `counters`, for this seat and round."""
        if counter not in self._trial._plan.counters:
            raise GameError(f"Add {counter!r} to the game's `counters` before you count it.")
        if self._strategy is None:
            raise GameError(f"{self.name} is a house seat, so it has no counters.")
        if type(amount) is not int or not -MAX_COUNT <= amount <= MAX_COUNT:
            amount = _whole_number("An amount", amount)
        if counter in self._counts:
            amount = _whole_number(f"The count of {counter}", self._counts[counter] + amount)
        self._counts[counter] = amount


class Trial:
    """One independent repeat of a game: one or more rounds, from newly shuffled cards.

    It has the `rules`, the `seats` in order, and its own `number`, which counts from 1.
    """

    _seat_class = Seat
    _secrets: Any = ()
    _steps = _draws = _last_secret = 0
    _words: Iterator[int]

    def __init__(
        self, plan: TrialPlan, number: int, watchdog: Watchdog, rounds_before: int | None = None
    ) -> None:
        self._plan, self.number, self.rules = plan, number, plan.rules
        self._watchdog, self._rounds_before = watchdog, rounds_before
        seat_class = self._seat_class
        self.seats = self._seats = tuple([seat_class(self, about) for about in plan.seats])
        self._rounds: list[PlayedRound] = []
        self._decisions: Growing[Decision] = Growing()
        self._begin()

    def _begin(self) -> None:
        self._stream = self._plan.streams.of(self.number)
        self._shuffle(self._plan.card_nos.copy())

    @property
    def round_no(self) -> int:
        """The round that is being played, counted from 1 in each trial."""
        return len(self._rounds) + 1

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
        self._draws += self._size_at_shuffle - self.cards_left
        if self._draws > MAX_DRAWS_PER_TRIAL:
            raise Endless(f"The trial has had {MAX_DRAWS_PER_TRIAL:,} draws. Does it ever end?")
        held = {card_no for seat in self._seats for card_no in seat._card_nos}
        every = self._plan.card_nos
        self._shuffle([card_no for card_no in every if card_no not in held] if held else every[:])

    def _shuffle(self, pool: list[int]) -> None:
        self._pool, self._size_at_shuffle = pool, len(pool)
        # A shuffle takes a word for every card, but a card is picked only when it is drawn.
        words = self._stream.random_raw(len(pool))
        self._words = iter(words.tolist()) if len(pool) <= _MOST_WORDS_LISTED else map(int, words)

    def end_round(
        self, winners: Seat | Iterable[Seat] = (), *, ties: Seat | Iterable[Seat] = ()
    ) -> None:
        """Record the round, and empty every hand. Players who neither win nor tie have lost."""
        won = self._players_among(winners)
        tied = () if type(ties) is tuple and not ties else self._players_among(ties)
        if self._plan.teams:
            won, tied = self._with_partners(won), self._with_partners(tied)
        self._steps += 1
        if self._steps > MAX_STEPS_PER_TRIAL:
            _stop_at_step_limit()
        hands: list[PlayedHand] = []
        for seat in self._seats:
            outcome = "win" if seat in won else "tie" if seat in tied else "loss"
            if tied and seat in won and seat in tied:
                raise GameError(f"{seat.name} cannot both win and tie.")
            is_house = seat._strategy is None
            hands.append((seat._card_nos, seat._counts, seat._total, None if is_house else outcome))
            seat._card_nos, seat._counts = [], {}
            seat._total = seat._cards = seat._seen = None
        self._rounds.append(played := (hands, self._decisions))
        self._decisions, self._secrets = Growing(), ()
        self._watchdog.has_moved = True
        if self._plan.on_round:
            self._watchdog.is_in_play = False
            try:
                self._plan.on_round(played)
            finally:
                self._watchdog.is_in_play = True

    def _players_among(self, given: Any) -> Sequence[Seat]:
        if isinstance(given, Seat) and given._trial is self:
            return (given,)
        is_many = type(given) is list or isinstance(given, Iterable)
        for seat in (seats := list(given) if is_many else [given]):
            if not (isinstance(seat, Seat) and seat._trial is self):
                shown = reprlib.repr(given)
                raise GameError(f"end_round takes seats of `trial.seats`, not {shown}.")
        return seats

    def _with_partners(self, seats: Sequence[Seat]) -> list[Seat]:
        found, goal = [], self._plan.goal
        for team in self._plan.teams:
            partners = [self._seats[number - 1] for number in team]
            if goal and len({seat._counts.get(goal, 0) for seat in partners}) > 1:
                raise GameError(
                    f"{' and '.join(seat.name for seat in partners)} are one side, but have "
                    f"different {goal}. Count the side's {goal} for each of them."
                )
            if any(seat in seats for seat in partners):
                found += partners
        return found


def played_rounds(play: Callable[[Trial], object], trial: Trial) -> list[PlayedRound]:
    """Have a game's `play` play the trial, and return its rounds."""
    watchdog = trial._watchdog
    watchdog.has_moved = watchdog.is_in_play = True
    try:
        play(trial)
    finally:
        watchdog.is_in_play = False
    is_unfinished: object = trial._decisions or not trial._rounds
    for seat in trial._seats:
        is_unfinished = is_unfinished or seat._card_nos or seat._counts or seat._total is not None
    if is_unfinished:
        raise GameError("`play` returned without calling `trial.end_round`.")
    # Without the circle of references, the trial is freed at once, and not by the collector.
    trial.seats = trial._seats = ()
    return trial._rounds


def refuse_draw() -> NoReturn:
    raise GameError("No card is left. Check `trial.cards_left`, or call `trial.shuffle()`.")


def _stop_at_step_limit() -> NoReturn:
    raise Endless(
        f"The trial has had {MAX_STEPS_PER_TRIAL:,} rounds and decisions. Does it ever end?"
    )


def checked_actions(legal: Iterable[str]) -> tuple[str, ...]:
    if type(legal) in (list, tuple) and legal and _TEXT.issuperset(map(type, legal)):
        return tuple(legal)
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
