"""A game's rule options, declared once for storage, the command line and Python."""

import inspect
import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import Field, dataclass, field, fields
from functools import cache, partial
from typing import Any, Literal, NamedTuple, Self, TypeVar, get_args, get_origin

from jackblack_db.core.errors import InputError, UnknownRuleError
from jackblack_db.core.limits import MAX_COUNT, check_range
from jackblack_db.core.runs import Player, Record
from jackblack_db.core.text import check_choice, checked_line, quoted

log = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[..., Any])


class Rule(NamedTuple):
    """One option: a `Literal` of choices, a number `within` two ends, or whatever `parse` reads.

    `key` is the name under which it is stored.

    `presets` maps some of its choices to the defaults that they give other rules. A rule that
    `is_shorthand` does nothing else, and is not stored.

    An `added` rule came after the game's first release. Its default is not stored unless a preset
    sets it, so that default must be how any run without the rule was played.
    A `retired` rule is a fault that some stored runs were played with. A migration writes it into
    their rules, so that they replay, and it is no option.
    """

    name: str
    type: Any
    default: Any
    help: str
    key: str
    within: tuple[float, float] = (-MAX_COUNT, MAX_COUNT)
    parse: Callable[[Any], Any] | None = None
    presets: Mapping[str, Mapping[str, Any]] = {}
    added: bool = False
    is_shorthand: bool = False
    retired: bool = False

    @property
    def option(self) -> str:
        return f"--{self.key.replace('_', '-')}"

    def checked(self, value: Any) -> Any:
        if self.parse:
            return self.parse(value)
        if self.type is int:
            return check_range(self.option, value, *map(int, self.within))
        choices = {str(choice): choice for choice in get_args(self.type)}
        if isinstance(value, bool) and choices.keys() == {"yes", "no"}:
            return "yes" if value else "no"
        check_choice(self.option, str(value), choices)
        return choices[str(value)]


def rule(default: Any, help: str, **details: Any) -> Any:
    """Declare one rule of a `RuleSet`, with its default and a sentence of help.

    A number may be kept `within=(least, most)`, and a text to `choices=[...]`.
    """
    if not isinstance(default, int | float | str | None):
        raise InputError(f"A rule's default is a number, a text, True or False, not {default!r}.")
    return field(default=default, metadata={"help": help, **details})


def _declared_by(declared: Field[Any]) -> Rule:
    """Where the declaration does not say how to read a value, its default's type does."""
    details = {"help": "", "key": declared.name, **declared.metadata}
    kind: Any = declared.type if get_origin(declared.type) is Literal else type(declared.default)
    if declared.type in (float, "float"):
        kind = float
    if "choices" in details:
        kind = Literal[tuple(details.pop("choices"))]
    found = Rule(declared.name, kind, declared.default, **details)
    if found.parse or kind is int or get_origin(kind) is Literal:
        return found
    if kind not in _READERS:
        raise InputError(
            f"The rule {found.name} needs a default that is a number, True or False, or a text."
        )
    return found._replace(parse=partial(_READERS[kind], found))


def _read_switch(declared: Rule, value: object) -> bool:
    word = str(value).strip().lower()
    check_choice(declared.option, word, ("yes", "no", "true", "false"))
    return word in ("yes", "true")


def _read_fraction(declared: Rule, value: Any) -> float:
    least, most = declared.within
    with suppress(TypeError, ValueError):
        if least <= float(value) <= most:
            return float(value)
    raise InputError(
        f"{declared.option} must be a number from {least:,} to {most:,}, not {value!r}."
    )


def _read_text(declared: Rule, value: object) -> str:
    return checked_line(declared.option, str(value))


_READERS: dict[type, Callable[[Rule, Any], object]] = {
    bool: _read_switch,
    float: _read_fraction,
    str: _read_text,
}


@dataclass(frozen=True)
class RuleSet:
    """The base of a game's rules. Each field that `rule` declares becomes an option."""

    def __init_subclass__(cls) -> None:
        """Find the slips that `dataclasses` would explain badly, or not at all."""
        annotated = inspect.get_annotations(cls)
        for name in {*annotated, *vars(cls)}:
            is_half_declared = name not in annotated and isinstance(vars(cls)[name], Field)
            if is_half_declared or name not in vars(cls):
                raise InputError(f'Declare each rule like this: {name}: int = rule(1, "Its help.")')
            if name in annotated and hasattr(RuleSet, name):
                raise InputError(f"The name {quoted(name)} is taken. Call the rule something else.")

    @classmethod
    @cache
    def declared(cls) -> list[Rule]:
        return list(map(_declared_by, fields(cls)))

    @classmethod
    def offered(cls) -> list[Rule]:
        """The rules that a user may choose."""
        return [declared for declared in cls.declared() if not declared.retired]

    @classmethod
    def faults_in(cls, stored: Mapping[str, Any]) -> list[str]:
        """A sentence for each retired rule among these."""
        retired = [r for r in cls.declared() if r.retired and r.key in stored]
        return [f"it was played with a fault that is now mended, where {r.help}" for r in retired]

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """Check the given values, which may go by their stored or their Python names."""
        named = {name: r for r in cls.declared() for name in (r.key, r.name)}
        if unknown := given.keys() - named.keys():
            known = ", ".join(r.key for r in cls.offered()) or "none"
            raise InputError(f"There is no rule {quoted(min(unknown))}; this game has {known}.")
        values = {named[name].name: named[name].checked(value) for name, value in given.items()}
        return cls(**cls._presets(values) | values)

    def require_known(self, known: Collection[str]) -> None:
        """For an exact solver, which lists by name the rules that it allows for.

        A rule that was added later is safe only at its default, which is the older behaviour.
        """
        for declared in self.declared():
            if declared.name not in known and getattr(self, declared.name) != declared.default:
                raise UnknownRuleError(
                    f"There is no exact figure with {declared.option} "
                    f"{getattr(self, declared.name)}: the solver does not know that rule."
                )

    def unused(self, players: Sequence[Player]) -> Mapping[str, str]:
        """The rules that can have no effect on these players, by name, each with when that is."""
        return {}

    def stored(self) -> Record:
        """The rules as a run keeps them. An `added` rule is left out while it has its default."""
        preset = self._presets(vars(self))
        return {
            r.key: getattr(self, r.name)
            for r in self.declared()
            if not r.is_shorthand
            and (not r.added or r.name in preset or getattr(self, r.name) != r.default)
        }

    def arguments(self, *left_out: str) -> list[str]:
        """The command-line options that give these rules."""
        stored, preset = self.stored(), self._presets(vars(self))
        words = []
        for declared in self.offered():
            if declared.key not in stored or declared.key in left_out:
                continue
            value = stored[declared.key]
            is_implied = declared.added and preset.get(declared.name) == value
            if not is_implied:
                words += [declared.option, str(value)]
        return words

    @classmethod
    def _presets(cls, values: Mapping[str, Any]) -> Record:
        chosen = (r.presets.get(values.get(r.name, ""), {}) for r in cls.declared() if r.presets)
        return {name: value for preset in chosen for name, value in preset.items()}


def warn_of_unused_rules(
    tables: Iterable[tuple[RuleSet, Sequence[Player]]], but: Collection[str] = ()
) -> None:
    """Warn of each rule that has been changed from its default, and has no effect at any table."""
    changed: dict[str, str] = {}
    used = set(but)
    for rules, players in tables:
        unused = rules.unused(players)
        for declared in rules.offered():
            if declared.name not in unused:
                used.add(declared.option)
            elif getattr(rules, declared.name) != declared.default:
                changed[declared.option] = unused[declared.name]
    for option, when in changed.items():
        if option not in used:
            log.warning("Warning: %s has no effect %s.", option, when)


def with_rule_keywords(rules: type[RuleSet]) -> Callable[[Function], Function]:
    """Show a function's `**rules` as a keyword for each rule."""

    def declare(function: Function) -> Function:
        *own, _ = inspect.signature(function).parameters.values()
        keywords = [
            inspect.Parameter(r.name, inspect.Parameter.KEYWORD_ONLY, default=r.default)
            for r in rules.offered()
        ]
        function.__signature__ = inspect.Signature([*own, *keywords])  # type: ignore[attr-defined]
        return function

    return declare
