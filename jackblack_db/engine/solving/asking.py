"""Finding what each seat's strategy does in every information set that it can reach."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from jackblack_db.core.runs import Player, Setup, has_source, setting
from jackblack_db.engine.declaration import Declaration
from jackblack_db.engine.plain.strategy_files import FileStrategy
from jackblack_db.engine.solving.chances import NotExact, listed_answer
from jackblack_db.engine.solving.tree import InformationSet, Peeked, Tree
from jackblack_db.engine.strategies import chances_in, consult, failure, illegality
from jackblack_db.engine.user_namespace import TOKEN_VARIABLE
from jackblack_db.stats.blocks import Floats

_MOST_VALUES_NOTED = 200_000

Ask = Callable[[InformationSet], Sequence[float]]


def policy_of(game: Declaration, setup: Setup, tree: Tree) -> Floats:
    policy = np.ones(len(tree.by_sequence))
    for seat, player in enumerate(setup.players[: tree.seats], 1):
        sets = [one for one in tree.information_sets.values() if one.seat == seat]
        decide = player.code.decide if player.code else None
        if decide := decide or game.strategies.get(setting(player, "strategy")):
            _ask_and_check(partial(_asked, player, decide), decide, player, sets, policy)
        elif has_source(player):
            file = FileStrategy(player, game, setup.deck.cards)
            if tree.pack.is_merged and not file.goes_by_kinds:
                raise Peeked
            _ask_all(partial(_looked_up, file, tree), sets, policy)
        else:
            _ask_all(lambda one: _at_random(one.legal), sets, policy)
    return policy


def _at_random(legal: Sequence[str]) -> list[float]:
    """An action that is listed twice is twice as likely, and is played by its first sequence."""
    return [(legal.index(a) == n) * legal.count(a) / len(legal) for n, a in enumerate(legal)]


def _asked(player: Player, decide: Callable[[Any], object], one: InformationSet) -> list[float]:
    answer = consult(player, partial(listed_answer, decide), view := one.view())
    if (chances := chances_in(answer, one.legal)) is None:
        raise failure(player, view, illegality(view, answer))
    return chances


def _looked_up(file: FileStrategy, tree: Tree, one: InformationSet) -> Sequence[float]:
    situation = one.situation if tree.pack.is_merged else file.situation_of(_views_to(one))
    return chances_in(file.mix_in(situation, one.view()), one.legal) or ()


def _views_to(one: InformationSet | None) -> list[Any]:
    return [*_views_to(one.before), one.view()] if one else []


def _ask_all(ask: Ask, sets: Sequence[InformationSet], policy: Floats) -> list[InformationSet]:
    """Return those asked. Where its own play never leads, a strategy need have no answer."""
    asked, reached = [], {0}
    for one in sets:
        if one.parent in reached and len(one.legal) > 1:
            policy[one.sequences] = ask(one)
            asked.append(one)
        elif one.parent not in reached:
            policy[one.sequences] = _at_random(one.legal)
            continue
        reached.update(n for n in range(one.first, one.sequences.stop) if policy[n])
    return asked


def _ask_and_check(
    ask: Ask, decide: object, player: Player, sets: Sequence[InformationSet], policy: Floats
) -> None:
    """Ask again in other orders. A cache is full after the first time, and a memory goes on."""
    generators = _global_generators()
    asked = _ask_all(ask, sets, policy)
    state, strategy = _state_of(decide), f"the strategy {setting(player, 'strategy')}"
    shuffled = random.Random(0).sample(asked, len(asked))
    is_steady = all(list(policy[one.sequences]) == ask(one) for one in (*asked[::-1], *shuffled))
    if _global_generators() != generators:
        raise NotExact(f"{strategy} has chance of its own. Take it from view.random")
    if not is_steady or _state_of(decide) != state:
        raise NotExact(
            f"{strategy} remembers, or has chance of its own. Its answer must follow from its view"
        )


def _global_generators() -> object:
    numpys: Any = np.random.get_state()
    return random.getstate(), numpys[1].tobytes(), numpys[2]


def _state_of(decide: object) -> list[object]:
    """Note all that a user's function can reach and change."""
    values, seen, state = [decide], {id(decide)}, []
    for value in values:
        note, parts = _taken_apart(value)
        state.append(note)
        for part in parts:
            if type(part) in (int, float, str, bool, bytes, type(None)):
                state.append(repr(part))
            elif id(part) not in seen and len(values) < _MOST_VALUES_NOTED:
                seen.add(id(part))
                values.append(part)
    return state


def _taken_apart(value: Any) -> tuple[object, Sequence[object]]:
    """Return what can be noted of a value itself, and the values that it holds."""
    kind = type(value)
    if kind is FunctionType:
        names = _names_in(value.__code__)
        cells = [cell for cell in value.__closure__ or () if repr(cell)[-6:] != "empty>"]
        is_ours = value.__module__.startswith("jackblack_db.")
        own = [] if is_ours else [value.__globals__.get(name) for name in names]
        return None, [*own, *(c.cell_contents for c in cells), value.__defaults__, vars(value)]
    if kind is partial or kind is MethodType:
        return None, (value.func, *value.args) if kind is partial else (
            value.__self__,
            value.__func__,
        )
    if issubclass(kind, np.ndarray):
        return hash(value.tobytes()), ()
    if issubclass(kind, np.random.Generator | count):
        return repr(value if kind is count else value.bit_generator.state), ()
    if issubclass(kind, random.Random) and kind is not random.SystemRandom:
        return random.Random.getstate(value), ()
    if issubclass(kind, Mapping | list | tuple | set | frozenset):
        return len(value), [*value, *(value.values() if issubclass(kind, Mapping) else ())]
    is_library = issubclass(kind, ModuleType) and TOKEN_VARIABLE not in vars(value)
    if is_library or kind.__module__.startswith("jackblack_db."):
        return None, ()
    attributes = getattr(value, "__dict__", {})
    return None, [part for name, part in attributes.items() if not name.startswith("__")]


def _names_in(code: Any) -> list[str]:
    inner = (const for const in code.co_consts if hasattr(const, "co_names"))
    return [*code.co_names, *(name for const in inner for name in _names_in(const))]
