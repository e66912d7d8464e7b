"""Help in sections: the program's commands by job, and each command's options by purpose."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from typer import Typer
from typer.core import TyperCommand, TyperGroup

# An option's purpose usually follows from its name. Filters and rules vary in name, so they give
# their section themselves, as Typer's `rich_help_panel`.
FILTERS, RULES = "Filters, which must all hold", "Rules"
_OWN = "Options"
_OPTIONS_BY_SECTION = {
    _OWN: (),
    FILTERS: (),
    RULES: (),
    "Trials": (
        *("--trials", "--total-rounds", "--precision", "--seed", "--shuffle"),
        *("--jobs", "--scheduler", "--resume"),
    ),
    "Storage": ("--db", "--label", "--tag", "--untag", "--note"),
    "Output": (
        *("--format", "--output", "--force", "--bom", "--charts", "--feedback"),
        *("--summary", "--full", "--commands", "--quiet"),
    ),
}
_SECTION_OF_OPTION = {name: key for key, names in _OPTIONS_BY_SECTION.items() for name in names}
# A list this short is read at a glance, and headings would only lengthen it.
_MOST_OPTIONS_IN_ONE_LIST = 6

_Function = TypeVar("_Function", bound=Callable[..., Any])


class SectionedCommand(TyperCommand):
    """A command whose help lists its options in sections."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        _write_options(self, ctx, formatter)


class SectionedGroup(TyperGroup):
    """A group whose help lists its commands under the headings that `sections` gives."""

    def sections(self, ctx: Any) -> Mapping[str, Sequence[str]]:
        return {"Commands": self.list_commands(ctx)}

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = self.sections(ctx)
        # Padded alike, so that the summaries line up from one section to the next.
        width = max(len(name) for names in sections.values() for name in names)
        for heading, names in sections.items():
            rows = [(name.ljust(width), _summary(self.get_command(ctx, name))) for name in names]
            _write_section(formatter, heading, rows)
        _write_options(self, ctx, formatter)


class Commands(Typer):
    """A Typer whose commands are `SectionedCommand`s, unless one names another class."""

    def command(self, name: str | None = None, **settings: Any) -> Callable[[_Function], _Function]:
        settings["cls"] = settings.get("cls") or SectionedCommand
        return super().command(name, **settings)


def _write_options(command: Any, context: Any, formatter: Any) -> None:
    parameters = command.get_params(context)
    is_short = sum(p.param_type_name == "option" for p in parameters) <= _MOST_OPTIONS_IN_ONE_LIST
    records = defaultdict(list)
    for parameter in parameters:
        if record := parameter.get_help_record(context):
            if parameter.param_type_name == "argument":
                records["Arguments"].append(record)
            else:
                records[_OWN if is_short else section_of(parameter)].append(record)
    for heading in ("Arguments", *_OPTIONS_BY_SECTION):
        _write_section(formatter, heading, records[heading])


def _write_section(formatter: Any, heading: str, records: list[tuple[str, str]]) -> None:
    if records:
        with formatter.section(heading):
            formatter.write_dl(records)


def _summary(command: Any) -> str:
    """The first paragraph of a command's help, whole. Typer would cut it short with dots."""
    return " ".join((command.help or "").partition("\n\n")[0].split())


def section_of(option: Any) -> str:
    return option.rich_help_panel or _SECTION_OF_OPTION.get(option.opts[0], _OWN)
