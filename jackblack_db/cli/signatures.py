"""Letting a command take a group of options as one parameter. Typer needs one for each."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import wraps
from inspect import Parameter
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args

from typer import Context, Option

from jackblack_db.cli.console import tell
from jackblack_db.cli.help import RULES
from jackblack_db.cli.options import Output
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.engine.rules import RuleSet

Command = Callable[..., None]

_FORMATS_BY_SUFFIX = {
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".parquet": "parquet",
}


class RuleOptions(NamedTuple):
    """Marks a parameter that stands for a game's rules: `Annotated[Record, RuleOptions(Rules)]`.

    Each rule becomes an option, unless its key is in `left_out`. The command is passed a dictionary
    of those that the user gave.
    """

    rules: type[RuleSet]
    left_out: tuple[str, ...] = ()


def grouping(command: Command, without: Collection[str] = ()) -> Command:
    """Decorate a command so that Typer sees an option for each member of its grouped parameters.

    A parameter is a group if it is a dataclass or has `RuleOptions`. The values are gathered again
    before the command is called. Unless `--format` is given, it follows the extension of
    `--output`. Members that are named in `without` are no options, and keep their defaults.
    """
    declared = inspect.signature(command).parameters.values()
    groups = {}
    for parameter in declared:
        groups[parameter.name] = [o for o in _options_of(parameter) if o.name not in without]
    spread = [_keyword("_context", Context), *chain.from_iterable(groups.values())]
    annotations = {parameter.name: parameter.annotation for parameter in spread}
    follows_output = "format" in annotations and annotations.get("output") is Output
    # The annotation has the form `Annotated[Literal["table", "csv"], Option(...)]`.
    formats = get_args(get_args(annotations["format"])[0]) if follows_output else ()

    @wraps(command)
    def call(_context: Context, **values: Any) -> None:
        arguments: dict[str, Any] = {}
        if follows_output and not _was_given(_context, "format"):
            values["format"] = _format_for(values["output"], formats, values["format"])
        for parameter in declared:
            own = {option.name: values[option.name] for option in groups[parameter.name]}
            if parameter.annotation is Context:
                arguments[parameter.name] = _context
            elif options := _rule_options(parameter):
                given = {k: v for k, v in own.items() if _was_given(_context, k)}
                _warn_of_overridden_shorthand(options.rules, given)
                arguments[parameter.name] = given
            elif is_dataclass(parameter.annotation):
                arguments[parameter.name] = parameter.annotation(**own)  # type: ignore[operator]
            else:
                arguments |= own
        command(**arguments)

    call.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    call.__annotations__ = annotations
    return call


def _was_given(context: Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"


def _warn_of_overridden_shorthand(rules: type[RuleSet], given: Mapping[str, Any]) -> None:
    for rule in rules.declared():
        meaning = rule.presets.get(given.get(rule.name, ""), {})
        if rule.is_shorthand and meaning and meaning.keys() <= given.keys():
            warn_of_unused([rule.option], "when every rule that it stands for is given too")


def _format_for(output: Path | None, formats: Sequence[str], usual: str) -> str:
    """Return the format that the file's extension suggests, if it is one of the `formats`."""
    suggested = _FORMATS_BY_SUFFIX.get(output.suffix.lower()) if output else None
    if suggested and suggested not in formats:
        tell(f"Warning: this command writes no {suggested}, so {output} is plain text.")
    return suggested if suggested and suggested in formats else usual


def _options_of(parameter: Parameter) -> Iterator[Parameter]:
    """Yield the parameters that Typer should see in place of this one."""
    if options := _rule_options(parameter):
        for rule in options.rules.offered():
            kind = str | None if rule.parse else rule.type
            metavar = {bool: "yes|no", str: "TEXT"}.get(type(rule.default), "N")
            has_choices = not rule.parse and kind is not int
            option = Option(
                rule.option,
                help=rule.help,
                metavar=None if has_choices else metavar,
                rich_help_panel=RULES,
            )
            if rule.key not in options.left_out:
                yield _keyword(rule.name, Annotated[kind, option], rule.default)
    elif is_dataclass(parameter.annotation):
        for f in fields(parameter.annotation):
            yield _keyword(f.name, f.type, Parameter.empty if f.default is MISSING else f.default)
    elif parameter.annotation is not Context:
        yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _rule_options(parameter: Parameter) -> RuleOptions | None:
    return next((a for a in get_args(parameter.annotation) if isinstance(a, RuleOptions)), None)


def _keyword(name: str, annotation: Any, default: Any = Parameter.empty) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
