"""A game's rule options, declared once for storage, the command line and Python."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any, NamedTuple, Self, TypeVar, get_args

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.runs import Record
from jackblack_db.core.text import check_choice, quoted

Function = TypeVar("Function", bound=Callable[..., Any])


def rule(
    default: Any, help: str, *, key: str = "", within: tuple[int, int] = (0, 0), added: bool = False
) -> Any:
    """A field of a `RuleSet`: a `Literal` of its choices, or a number `within` two ends.

    `key` is its stored name, where Python forbids that as the field's. An `added` rule is one that
    release 0.1.0 lacked. Its default is how that release played, and is not stored.
    """
    return field(
        default=default, metadata={"help": help, "key": key, "within": within, "added": added}
    )


class Rule(NamedTuple):
    name: str
    type: Any
    default: Any
    help: str
    key: str
    within: tuple[int, int]
    added: bool

    @classmethod
    def of(cls, declared: Field[Any]) -> Self:
        about = {**declared.metadata, "key": declared.metadata["key"] or declared.name}
        return cls(declared.name, declared.type, declared.default, **about)

    @property
    def option(self) -> str:
        return f"--{self.key.replace('_', '-')}"

    def check(self, value: Any) -> None:
        if self.type is int:
            check_range(self.option, value, *self.within)
        else:
            check_choice(self.option, value, get_args(self.type))


@dataclass(frozen=True)
class RuleSet:
    """The base of each game's `Rules`. One that exists has been checked."""

    def __post_init__(self) -> None:
        for declared in self.declared():
            declared.check(getattr(self, declared.name))

    @classmethod
    def declared(cls) -> list[Rule]:
        return list(map(Rule.of, fields(cls)))

    @classmethod
    def read(cls, given: Mapping[str, Any]) -> Self:
        """From values under their stored or their Python names. The rest take their defaults."""
        names = {name: r.name for r in cls.declared() for name in (r.key, r.name)}
        if unknown := given.keys() - names.keys():
            known = ", ".join(r.key for r in cls.declared()) or "none"
            raise InputError(f"There is no rule {quoted(min(unknown))}; this game has {known}.")
        return cls(**{names[name]: value for name, value in given.items()})

    def stored(self) -> Record:
        values = ((r, getattr(self, r.name)) for r in self.declared())
        return {r.key: value for r, value in values if not r.added or value != r.default}

    def arguments(self, *left_out: str) -> list[str]:
        """The command-line options that give these rules."""
        stored = self.stored()
        given = (r for r in self.declared() if r.key in stored and r.key not in left_out)
        return [word for r in given for word in (r.option, str(stored[r.key]))]


def taking(rules: type[RuleSet]) -> Callable[[Function], Function]:
    """Show a function's `**rules` as a keyword for each rule."""

    def declare(function: Function) -> Function:
        *own, _ = inspect.signature(function).parameters.values()
        keywords = [
            inspect.Parameter(r.name, inspect.Parameter.KEYWORD_ONLY, default=r.default)
            for r in rules.declared()
        ]
        function.__signature__ = inspect.Signature([*own, *keywords])  # type: ignore[attr-defined]
        return function

    return declare
