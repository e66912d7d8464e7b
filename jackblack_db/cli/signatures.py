"""Commands whose options come in groups. Typer itself wants a parameter for each."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import wraps
from inspect import Parameter
from typing import Annotated, Any, NamedTuple, get_args

from typer import Context, Option

from jackblack_db.engine.rules import RuleSet

Command = Callable[..., None]


class RuleOptions(NamedTuple):
    """In `Annotated[Record, RuleOptions(Rules)]`: an option a rule. Those given are passed on."""

    rules: type[RuleSet]
    left_out: tuple[str, ...] = ()


def grouping(command: Command) -> Command:
    """Spread each parameter that is a dataclass, or has `RuleOptions`, over its options."""
    declared = inspect.signature(command).parameters.values()
    groups = {p.name: list(_members(p)) for p in declared}

    @wraps(command)
    def call(_context: Context, **values: Any) -> None:
        arguments: dict[str, Any] = {}
        for parameter in declared:
            own = {member.name: values[member.name] for member in groups[parameter.name]}
            if _rule_options(parameter):
                sources = {name: _context.get_parameter_source(name) for name in own}
                given = (
                    name for name, source in sources.items() if source and source.name != "DEFAULT"
                )
                arguments[parameter.name] = {name: own[name] for name in given}
            elif is_dataclass(parameter.annotation):
                arguments[parameter.name] = parameter.annotation(**own)  # type: ignore[operator]
            else:
                arguments |= own
        command(**arguments)

    spread = [_keyword("_context", Context), *(m for members in groups.values() for m in members)]
    call.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    call.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    return call


def _members(parameter: Parameter) -> Iterator[Parameter]:
    if options := _rule_options(parameter):
        for rule in options.rules.declared():
            kind = str | None if rule.parse else rule.type
            option = Option(
                rule.option, help=rule.help, metavar="N" if rule.parse or kind is int else None
            )
            if rule.key not in options.left_out:
                yield _keyword(rule.name, Annotated[kind, option], rule.default)
    elif is_dataclass(parameter.annotation):
        yield from (_keyword(f.name, f.type, f.default) for f in fields(parameter.annotation))
    else:
        yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _rule_options(parameter: Parameter) -> RuleOptions | None:
    return next((a for a in get_args(parameter.annotation) if isinstance(a, RuleOptions)), None)


def _keyword(name: str, annotation: Any, default: Any = Parameter.empty) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
