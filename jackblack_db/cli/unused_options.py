"""Warning of options that have no effect. None is ignored in silence."""

from collections import Counter
from collections.abc import Collection
from contextvars import ContextVar
from typing import Any

from jackblack_db.cli.console import tell
from jackblack_db.cli.help import SectionedCommand, SectionedGroup

# Each use of an option on this command line, in order.
_given: ContextVar[tuple[Any, ...]] = ContextVar("given_options", default=())


class AdaptingCommand(SectionedCommand):
    """A command whose options depend on the values of some of them."""

    def adapted(self, values: dict[str, Any]) -> Any:
        """Return the command that is to run in its place, given the options that this one knows."""
        raise NotImplementedError


class OptionCountingGroup(SectionedGroup):
    """Notes the options of the command that it starts, and warns of those that are repeated.

    Typer itself keeps the last value of a repeated option, and says nothing.
    """

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None and not ctx.resilient_parsing:
            if isinstance(command, AdaptingCommand):
                command = command.adapted(_parsed(command, ctx, rest)[0])
            *_, found = _parsed(command, ctx, rest)
            options = [option for option in found if option.param_type_name == "option"]
            of_group = _given.get() if ctx.parent else ()
            _given.set((*of_group, *options))
            times = Counter(option.opts[0] for option in _given.get())
            for single in dict.fromkeys(o.opts[0] for o in options if not o.multiple):
                if times[single] > 1:
                    tell(f"Warning: {single} is given {times[single]} times; only the last counts.")
        return name, command, rest


def _parsed(command: Any, parent: Any, words: list[str]) -> Any:
    """Mistakes are left for the real parser to report."""
    lenient = command.context_class(
        command, parent=parent, resilient_parsing=True, ignore_unknown_options=True
    )
    return command.make_parser(lenient).parse_args(list(words))


def given_options(command: Any = None) -> list[str]:
    """The long names of the options on this command line, or of those given to one command."""
    options = (option for option in _given.get() if command is None or option in command.params)
    return list(dict.fromkeys(option.opts[0] for option in options))


def warn_of_unused(options: Collection[str], when: str) -> None:
    """Warn of any of these options that were given. `when` ends the sentence."""
    if unused := [option for option in given_options() if option in options]:
        warn_of_no_effect(unused, when)


def warn_of_no_effect(names: Collection[str], when: str) -> None:
    tell(f"Warning: {', '.join(names)} {'has' if len(names) == 1 else 'have'} no effect {when}.")
