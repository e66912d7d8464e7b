"""A user's game for a learning agent. Random play finds its actions and what its views hold."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from functools import cache, partial
from numbers import Real
from typing import NamedTuple

import numpy as np

from jackblack_db.core.cards import Card
from jackblack_db.core.limits import MAX_COUNT
from jackblack_db.core.runs import Setup
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.learning import Encoding, Feature, Learning, RoundListener, TrialPlayer
from jackblack_db.engine.plain.engine import Dealer, Play, at_random, plain_counting
from jackblack_db.engine.plain.trial import GameView, LongTuple, PlayedRound, Seat, tally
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
    goal, merit = game.goal, plain_counting(game).main.merit

    def tell_rewards(played: PlayedRound) -> None:
        listener(
            [merit(h.counts.get(goal, 0)) if goal else h.outcome == "win" for h in played.hands]
        )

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
    places = {part: place for place, part in enumerate(parts)}
    return Encoding(list(actions), features, partial(_observe, places))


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
        if field in _UNOBSERVED:
            continue
        if isinstance(value, LongTuple):
            for card, times in tally(value).items():
                yield _Part(field, _as_item(card)), times
        else:
            yield from _flattened(field, value)
    for (seat, action), times in tally(view.history).items():
        yield _Part(_actions_of(seat), action), times
    if view.history:
        yield _Part(_LAST, view.history[-1].action), 1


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
    elif isinstance(value, set | frozenset):
        for item in value:
            yield _Part(field, _as_item(item)), 1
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


def _observe(places: Mapping[_Part, int], view: GameView) -> list[float]:
    numbers = [0.0] * len(places)
    for part, amount in _parts_of(view):
        if part in places:
            numbers[places[part]] += amount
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
