"""An entrant's code and the terms on which it plays, in a form that can go to any worker."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from jackblack_db.core.errors import StrategyError
from jackblack_db.core.runs import Code, Record
from jackblack_db.engine.user_namespace import PRIVATE_PACKAGE
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.entrant_process import Frame, load_copy
from jackblack_db.execution.sandbox import Plan
from jackblack_db.execution.submissions import place_of
from jackblack_db.execution.toolchains import library_path


class Breakdown(NamedTuple):
    """How a seat's strategy failed. `frames` are the calls that it was in, innermost first."""

    seat: int
    status: str
    reason: str
    trial_no: int | None
    frames: list[Frame]


class BreakdownError(StrategyError):
    """A guarded strategy failed, at a table whose players have these `names`."""

    def __init__(self, breakdown: Breakdown, names: Sequence[str] = ()) -> None:
        super().__init__(breakdown, names)
        self.breakdown, self.names = breakdown, names

    def __str__(self) -> str:
        who = self.names[self.breakdown.seat - 1] if self.names else "A strategy"
        return f"{who} {self.breakdown.status}: {self.breakdown.reason}"


class Terms(NamedTuple):
    """The seconds for a decision and the megabytes for an entrant.

    `modules` are loaded once for all entrants. If `answers_last`, what a pure entrant answered at
    one table stands at the others.
    """

    time_limit: float
    memory_limit: int
    modules: tuple[str, ...]
    answers_last: bool = True


@dataclass(frozen=True)
class EntrantCode:
    """A `Code.decide` for an entrant, which only a `GuardedSeat` can run.

    `load` is called in the sandbox, with its folder. With no `plan`, the code is the user's own.
    A process is used again only for code with the same `token`.
    """

    load: Callable[[Path], tuple[Code, Record]]
    plan: Plan | None
    search_path: list[str]
    token: str
    loads_the_game: bool = False

    def can_import(self, module_name: str) -> bool:
        """Whether its process has this module of ours. If not, a class must be sent whole."""
        if module_name.startswith(PRIVATE_PACKAGE):
            return self.loads_the_game
        file = getattr(sys.modules.get(module_name), "__file__", None)
        if self.plan is None or file is None or module_name.startswith("jackblack_db."):
            return True
        depth = module_name.count(".") + (Path(file).name == "__init__.py")
        return str(Path(file).resolve().parents[depth]) in self.search_path

    def __call__(self, _view: object) -> NoReturn:
        raise RuntimeError("An entrant's code runs only in its sandbox.")


def code_of_file(sources: UserSources, plan: Plan) -> Code:
    load = partial(load_copy, sources, place_of(sources.file))
    return Code(EntrantCode(load, plan, library_path(), sources.token))


def code_of_function(load: Callable[[], Code], name: str, *, loads_the_game: bool = False) -> Code:
    """For a function that the user passed, or that comes with their game. It is not confined."""
    search_path = [str(Path(entry).absolute()) for entry in sys.path]
    return Code(EntrantCode(partial(_load_function, load), None, search_path, name, loads_the_game))


def _load_function(load: Callable[[], Code], _folder: Path) -> tuple[Code, Record]:
    return load(), {}
