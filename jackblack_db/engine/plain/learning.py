"""A user's game for a learning agent. Random play finds its actions and what its views hold."""

import logging
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import cache, partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from jackblack_db.core.cards import Card
from jackblack_db.core.limits import MAX_COUNT
from jackblack_db.core.runs import Setup
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.learning import Encoding, Feature, Learning, RoundListener, TrialPlayer
from jackblack_db.engine.plain.engine import Dealer, Play, plain_counting
from jackblack_db.engine.plain.trial import PlayedRound, Seat, at_random
from jackblack_db.engine.plain.views import Decision, GameView, LongTuple, tally
from jackblack_db.engine.user_code import seated

log = logging.getLogger(__name__)

_TRIALS_EXPLORED, _DECISIONS_EXPLORED = 2_000, 20_000
_UNOBSERVED = {"legal", "history", "rules", "trial_no", "round_no", "run_round_no", "random"}
_LAST = "last action"


class _Part(NamedTuple):
    """One number that a view can give: a field's value, or how often it holds a card or a text."""

    field: str
    item: Card | str | None = None


def plain_learning(game: Declaration, play: Play) -> Learning:
    # Only `play` knows how much a round can cost, so the counter's own limit is the one sure bound.
    # Twice that is still lower than the limit in the 32 bits in which agents keep rewards.
    reward = -2.0 * MAX_COUNT if game.goal else -1.0
    return Learning(
        partial(_encoding, game, play), partial(_trial_player, game, play), lambda _setup: reward
    )


def _trial_player(
    game: Declaration, play: Play, setup: Setup, listener: RoundListener
) -> TrialPlayer:
    goal, sign = game.goal, plain_counting(game).main.direction

    def tell_rewards(played: PlayedRound) -> None:
        listener([sign * h[1].get(goal, 0) if goal else h[3] == "win" for h in played[0]])

    return Dealer(game, play, setup, tell_rewards).play_next


def _encoding(game: Declaration, play: Play, setup: Setup) -> Encoding:
    met, found = _explore(game, play, setup)
    actions = dict.fromkeys([*game.actions, *met])
    # A field that has held one card may hold any, and any seat may have taken any action.
    fields = sorted({part.field for part in found if isinstance(part.item, Card)})
    cards = [_Part(field, card) for field in fields for card in dict.fromkeys(setup.deck.cards)]
    seats = range(1, len(setup.players) - game.house_seats + 1)
    history = [_Part(field, a) for field in (*map(_actions_of, seats), _LAST) for a in actions]
    parts = [*cards, *sorted(found - {*cards, *history}, key=_name_of), *history]
    features = [Feature(_name_of(p), 0 if p.item else -MAX_COUNT, MAX_COUNT) for p in parts]
    return Encoding(list(actions), features, _Observer(parts, seats))


def _explore(game: Declaration, play: Play, setup: Setup) -> tuple[list[str], set[_Part]]:
    """Play at random, and return the actions and the parts of views that come up.

    The seed is fixed, so every environment finds the same ones.
    """
    actions: dict[str, None] = {}
    found: set[_Part] = set()
    decisions = 0

    def explore(view: GameView) -> str:
        nonlocal decisions
        decisions += 1
        # The view is read at once, since the game may later change a list that it holds.
        actions.update(dict.fromkeys(view.legal))
        found.update(part for part, _ in _parts_of(view))
        return at_random(view)

    seats = len(setup.players) - game.house_seats
    players = [*(seated(p.name, explore) for p in setup.players[:seats]), *setup.players[seats:]]
    dealer = Dealer(game, play, replace(setup, players=players, seed=0))
    for trial_no in range(1, _TRIALS_EXPLORED + 1):
        if decisions < _DECISIONS_EXPLORED:
            dealer.rounds_of(trial_no)
    return list(actions), found


def _actions_of(seat: int) -> str:
    return f"actions of seat {seat}"


def _parts_of(view: GameView) -> Iterator[tuple[_Part, float]]:
    for field, value in vars(view).items():
        if field not in _UNOBSERVED:
            yield from _flattened(field, value)
    yield from _parts_of_history(view.history)


def _parts_of_history(history: Sequence[Decision]) -> Iterator[tuple[_Part, float]]:
    for (seat, action), times in tally(history).items():
        yield _Part(_actions_of(seat), action), times
    if history:
        yield _Part(_LAST, history[-1].action), 1


def _flattened(field: str, value: object) -> Iterator[tuple[_Part, float]]:
    """Yield the numbers in a value. Anything that holds no number, card or text yields none."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Card | str | Enum | None):
        yield _Part(field, _as_item(value)), 1
    elif isinstance(value, Real | Seat):
        yield _Part(field), value.number if isinstance(value, Seat) else float(value)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flattened(f"{field}[{key}]", item)
    elif isinstance(value, set | frozenset | LongTuple):
        for item, times in tally(value).items():  # type: ignore[arg-type]
            yield _Part(field, _as_item(item)), times
    elif isinstance(value, Sequence):
        for place, item in enumerate(value):
            yield from _flattened(field if isinstance(item, Card) else f"{field}[{place}]", item)
    else:
        _warn_of_omission(field, f"a value of the type {type(value).__name__}")


def _as_item(value: object) -> Card | str:
    return value if isinstance(value, Card) else str(value)


def _name_of(part: _Part) -> str:
    if isinstance(part.item, Card):
        return f"{part.field}: {part.item.face} ({part.item.kind})"
    return part.field if part.item is None else f"{part.field}: {part.item}"


class _Observer:
    """Turns a view into numbers. Whole numbers, texts and cards take a short way, for speed."""

    def __init__(self, parts: Sequence[_Part], seats: range) -> None:
        self._places = {part: place for place, part in enumerate(parts)}
        self._zeros = array("f", [0]) * len(parts)
        self._numbers = {p.field: place for p, place in self._places.items() if p.item is None}
        self._items: dict[str, dict[object, int]] = {}
        self._cards: dict[str, dict[object, int]] = {}
        for (field, item), place in self._places.items():
            if item is not None:
                self._items.setdefault(field, {})[item] = place
            if isinstance(item, Card):
                self._cards.setdefault(field, {})[item] = place
        self._counted: dict[int, tuple[Sequence[Decision], Any]] = {}
        self._decisions = {
            (seat, action): place
            for seat in seats
            for action, place in self._items.get(_actions_of(seat), {}).items()
        }

    def __call__(self, view: GameView) -> Any:
        try:
            return np.frombuffer(self._by_the_short_way(view), np.float32)
        except (KeyError, TypeError):
            return self._added(self._zeros[:], _parts_of(view))

    def _by_the_short_way(self, view: GameView) -> Any:
        numbers = self._of_history(view.seat, view.history)
        for field, value in view.__dict__.items():
            if field in _UNOBSERVED:
                continue
            if (kind := type(value)) is int:
                numbers[self._numbers[field]] = value
            elif kind is Card or kind is str or value is None:
                numbers[self._items[field]["None" if value is None else value]] += 1
            elif kind is tuple and field in self._cards:
                places = self._cards[field]
                for card in value:
                    numbers[places[card]] += 1
            else:
                self._added(numbers, _flattened(field, value))
        return numbers

    def _of_history(self, seat: int, history: Sequence[Decision]) -> Any:
        """A seat's history is mostly that of its last view, which is already counted."""
        if type(history) is not tuple or not history:
            return self._added(self._zeros[:], _parts_of_history(history) if history else ())
        counted, numbers = self._counted.pop(seat, ((), None))
        if numbers is None or history[: len(counted)] != counted:
            counted, numbers = (), self._zeros[:]
        decisions = self._decisions
        for decision in history[len(counted) :]:
            numbers[decisions[decision]] += 1
        self._counted[seat], numbers = (history, numbers), numbers[:]
        numbers[self._items[_LAST][history[-1][1]]] += 1
        return numbers

    def _added(self, numbers: Any, parts: Iterable[tuple[_Part, float]]) -> Any:
        for part, amount in parts:
            if part in self._places:
                numbers[self._places[part]] += amount
            else:
                _warn_of_omission(part.field, "something that random play never met")
        return numbers


@cache
def _warn_of_omission(field: str, what: str) -> None:
    log.warning(
        "Warning: `%s` holds %s, so observations leave it out. "
        "Pass it to `choose` as numbers or cards.",
        field,
        what,
    )
