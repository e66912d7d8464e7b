"""Turning what a user asks to vary into a grid."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import islice, product
from math import prod
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar, get_args

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import as_played, seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_GRID_POINTS, MAX_SEED
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.text import is_whole_number, normalised, parse_range, printable, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.rules import Rule, RuleSet
from jackblack_db.studies.sweeps.grid import Experiment, Grid, Point, Value, located_error

Vary = Mapping[str, Any]
"""For each axis its values: a list, a range, text as `--vary` takes it, or a dictionary by name."""

Thing = TypeVar("Thing")
_RANGE = re.compile(r"[0-9]+\s*[-–]\s*[0-9]+")
_DECIMAL = re.compile(r"[0-9]{0,9}\.[0-9]{1,6}")


class _Axis(NamedTuple):
    """One thing that is varied: a `rule`, the player in a `seat`, or else the setup itself.

    For the last two, `change` is given the player or the setup, and a value.
    `values` maps each value as it is shown to the value as the game is given it.
    """

    name: str
    rule: Rule | None = None
    seat: int | None = None
    change: Callable[[Any, Any], Any] = lambda thing, _value: thing
    values: Mapping[Value, Any] = {}


def experiment_of(
    setup: Setup, vary: Vary, *, rotate_seats: bool = False, rules: Mapping[str, Any] | None = None
) -> Experiment:
    """Work out what is played at each point, and check that it can be.

    The `rules` hold at every point, even against a varied preset.
    """
    game, setup = _game_throughout(setup, vary, rules or {}), as_played(setup)
    rule_set = game.rules
    axes = _axes(setup, vary, game)
    if rotate_seats and not (game.counting.traits and len(setup.players) - game.house_seats > 1):
        raise game.no_choices_error(
            "--rotate-seats needs two or more players who can play differently."
        )
    common_rules = _common_rules(rule_set, setup, axes, rules)
    # Each distinct table and player is made once, since that may load a deck or a strategy.
    of_table = [axis for axis in axes if axis.seat is None and axis.rule is None]
    tables = {key: as_played(table) for key, table in _variants(setup, of_table).items()}
    fingerprints = {key: table.deck.fingerprint for key, table in tables.items()}
    of_seats = {a.seat: [b for b in axes if b.seat == a.seat] for a in axes if a.seat is not None}
    variants = {seat: _variants(setup.players[seat], own) for seat, own in of_seats.items()}

    points, decks = {}, {}
    for point_no, values in enumerate(product(*(axis.values for axis in axes)), 1):
        settings = {axis.name: value for axis, value in zip(axes, values, strict=True)}
        table = tables[key := _chosen(settings, of_table)]
        players = [
            variants[seat][_chosen(settings, of_seats[seat])] if seat in variants else player
            for seat, player in enumerate(table.players)
        ]
        stored = _rules_at(rule_set, common_rules, axes, settings)
        deck, fingerprint = table.deck, fingerprints[key]
        if game.check_deck is None:
            deck = game.deck_for(rule_set.read(stored))
            fingerprint = deck.fingerprint
        decks[fingerprint] = deck
        points[point_no] = Point(settings, players, stored, fingerprint, deck.source)
    grid = Grid(points, rotate_seats)
    experiment = Experiment(game, grid, decks, seed_of(setup), setup.trials)
    experiment.check()
    return experiment


def is_playable(setup: Setup, vary: Vary) -> bool:
    try:
        experiment_of(setup, vary)
    except InputError:
        return False
    return True


def _game_throughout(setup: Setup, vary: Vary, held: Mapping[str, Any]) -> Game:
    """The game at every point. A sweep has one objective, so it cannot be two forms of a game."""
    usual = game_of(replace(setup, rules={}))
    if usual.variant is None:
        return usual
    [rule] = (rule for rule in usual.rules.offered() if rule.name == usual.variant.rule)
    for name, given in vary.items():
        if normalised(name).strip().replace("-", "_") == rule.name:
            values = set(map(rule.checked, _values(_Axis(name, rule), given).values()))
            if len(values) > 1:
                ranked_by = [game.counting.main.label for game in (usual.variant.game, usual)]
                raise InputError(
                    f"A sweep ranks by one figure, which is the {ranked_by[0]} with "
                    f"{usual.variant.option} and the {ranked_by[1]} without. Make a sweep for each."
                )
            held = {rule.name: values.pop()}
    return usual.under({**setup.rules, **held})


def _axes(setup: Setup, vary: Vary, game: Game) -> list[_Axis]:
    counting, rule_set = game.counting, game.rules
    players = setup.players[: len(setup.players) - game.house_seats]
    offered = [
        _Axis(f"{player.name}.{trait}" if trait else player.name, seat=seat, change=change)
        for seat, player in enumerate(players)
        for trait, change in counting.traits.items()
    ]
    offered += [_Axis(rule.option.removeprefix("--"), rule) for rule in rule_set.offered()]
    offered += [_Axis(name, change=change) for name, change in counting.table_axes.items()]
    # Where a player has the name of a rule, the player is meant.
    named = {
        name: axis for axis in offered if axis.rule for name in (axis.rule.key, axis.rule.name)
    }
    named |= {axis.name: axis for axis in reversed(offered)}

    axes: dict[str, _Axis] = {}
    for given, values in vary.items():
        if (axis := named.get(name := normalised(given).strip())) is None:
            names = [axis.name for axis in offered]
            refusal = _unknown_axis(name, names, has_players=bool(counting.traits))
            is_player = any(player.name == name for player in players)
            raise game.no_choices_error(refusal) if is_player else InputError(refusal)
        if axis.name in axes:
            raise InputError(f"--vary names {quoted(axis.name)} twice.")
        axes[axis.name] = axis._replace(name=name, values=_values(axis, values))
    if (points := prod(len(axis.values) for axis in axes.values())) > MAX_GRID_POINTS:
        raise InputError(f"The grid has {points:,} points, and the limit is {MAX_GRID_POINTS:,}.")
    return list(axes.values())


def _unknown_axis(name: str, offered: list[str], *, has_players: bool) -> str:
    if not offered:
        return "This game has nothing to vary. Leave out --vary."
    missing = "No player is called {}, and no rule" if has_players else "No rule is called {}"
    return f"{missing.format(quoted(name))}. You can vary {', '.join(offered)}."


def _values(axis: _Axis, given: Any) -> dict[Value, Any]:
    if isinstance(given, str):
        choices = get_args(axis.rule.type) if axis.rule else ()
        given = (value for text in given.split(",") for value in _parsed(text.strip(), choices))
    elif not isinstance(given, Iterable):
        given = [given]
    values: dict[Value, Any] = {}
    for name, value in islice(_with_names(axis, given), MAX_GRID_POINTS + 1):
        if axis.rule and isinstance(value, bool):
            name = value = axis.rule.checked(value)
        shown = _shown(name)
        is_object = callable(value) or isinstance(value, Deck)
        if shown in values and is_object:
            shown = f"{shown} #{len(values) + 1}"
        if shown in values:
            raise InputError(f"--vary {axis.name} has the value {quoted(str(shown))} twice.")
        if shown == "":
            raise InputError(f"--vary {axis.name} has an empty value.")
        values[shown] = value if is_object or isinstance(value, os.PathLike) else str(value)
    if not 1 <= len(values) <= MAX_GRID_POINTS:
        raise InputError(f"--vary {axis.name} needs from 1 to {MAX_GRID_POINTS:,} values.")
    return values


def _with_names(axis: _Axis, given: Iterable[Any]) -> Iterable[tuple[Any, Any]]:
    """Pair each value with what it is shown as: its key in a dictionary, or else itself."""
    if not isinstance(given, Mapping):
        return ((value, value) for value in given)
    if axis.rule:
        raise InputError(f"The values of the rule {axis.name} cannot be given names. Use a list.")
    return given.items()


def _parsed(text: str, choices: tuple[Any, ...]) -> Iterable[Value]:
    """The values that one item of a list stands for. A choice such as `9-11` is not a range."""
    if text in choices:
        return [text]
    if _RANGE.fullmatch(text) or is_whole_number(text):
        return parse_range("--vary", text, 0, MAX_SEED)
    return [float(text) if _DECIMAL.fullmatch(text) else text]


def _shown(value: Any) -> Value:
    """A value as it is stored and printed: a number, or a name."""
    if isinstance(value, Real) and not isinstance(value, bool):
        return int(value) if isinstance(value, Integral) else float(value)
    if callable(value):
        return f"{getattr(value, '__name__', type(value).__name__)}()"
    return printable(normalised(value.source if isinstance(value, Deck) else str(value)))


def _variants(thing: Thing, axes: list[_Axis]) -> dict[tuple[Value, ...], Thing]:
    """Make the player or the setup for each combination of these axes' values."""
    variants: dict[tuple[Value, ...], Thing] = {(): thing}
    for axis in axes:
        variants = {
            (*key, shown): _changed(variant, axis, shown)
            for key, variant in variants.items()
            for shown in axis.values
        }
    return variants


def _changed(thing: Any, axis: _Axis, shown: Value) -> Any:
    try:
        return axis.change(thing, axis.values[shown])
    except InputError as error:
        raise located_error(error, {axis.name: shown}) from None


def _chosen(settings: Mapping[str, Value], axes: list[_Axis]) -> tuple[Value, ...]:
    return tuple(settings[axis.name] for axis in axes)


def _common_rules(
    rule_set: type[RuleSet], setup: Setup, axes: list[_Axis], held: Mapping[str, Any] | None
) -> Record:
    """The rules that every point starts from, by their Python names.

    If a preset such as `table` is varied, the rules that it sets are left out, so that each of its
    values can set them anew. Those that the user gave, and so wants `held`, are put back.
    """
    base, declared = vars(rule_set.read(setup.rules)), rule_set.declared()
    presets = [axis.rule for axis in axes if axis.rule and axis.rule.presets]
    stored = rule_set.read(setup.rules).stored()
    common = {rule.name: stored[rule.key] for rule in declared if rule.key in stored}
    for preset in presets:
        implied = vars(rule_set.read({preset.name: base[preset.name]}))
        for name in {name for rules in preset.presets.values() for name in rules}:
            if held is not None or base[name] == implied[name]:
                common.pop(name, None)
    names = {rule.key: rule.name for rule in declared}
    return common | {names.get(name, name): value for name, value in (held or {}).items()}


def _rules_at(
    rule_set: type[RuleSet], common: Record, axes: list[_Axis], settings: Mapping[str, Value]
) -> Record:
    varied = {
        axis.rule.name: str(value) if axis.rule.parse else value
        for axis, value in zip(axes, settings.values(), strict=True)
        if axis.rule
    }
    try:
        return rule_set.read(common | varied).stored()
    except InputError as error:
        raise located_error(error, settings) from None
