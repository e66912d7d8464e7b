"""The known slips, and the search for those that explain a program's output."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations, product, tee
from typing import Any, NamedTuple, get_args

from jackblack_db.games.jackblack.classroom.expected import Line, report_lines
from jackblack_db.games.jackblack.classroom.submission import reads_as
from jackblack_db.games.jackblack.classroom.table import Habits, Table
from jackblack_db.games.jackblack.rules import Rules, Symbols

_MOST_SLIPS_IN_ONE_LINE = 4


class Slip(NamedTuple):
    """`habit` is the field of `Habits` that it sets to `value`."""

    name: str
    hint: str
    habit: str
    value: Any


_TIES = "ties-as-wins", "ties counted as wins"
_IN_PLAY = (
    Slip("stands-on-max-hit", "standing on the max hit", "stands_on_max_hit", True),
    Slip("deck-from-top", "reading the deck from the top of the file", "reads_from_top", True),
    Slip("y-as-vowel", "y as a vowel", "y_is_vowel", True),
    Slip("symbol-fixed", "a symbol's value fixed when drawn", "fixes_symbols", True),
)
_IN_RESULTS = (
    *(Slip(*_TIES, "tie_is_won_by", winner) for winner in ("all", "first", "last")),
    *(Slip(*_TIES, "tie_is_tallied_as", kinds) for kinds in (("win",), ("win", "tie"))),
    Slip(*_TIES, "tie_is_analysed_as", "win"),
)


class Fit(NamedTuple):
    """How a program that has these slips compares with some output.

    It prints the first `lines` alike. `next_line` is what it prints then, if anything.
    """

    slips: tuple[Slip, ...]
    habits: Habits
    lines: int
    next_line: Line | None
    is_whole: bool

    @property
    def reach(self) -> int:
        return self.lines + self.is_whole


class Replays:
    """A table's report under any slips. Each is played once, and only as far as it is needed."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._in_play = (*_other_editions(table.correct.rules), *_IN_PLAY)
        self._reports: dict[Habits, Iterator[Line]] = {}

    def lines(self, habits: Habits) -> Iterator[Line]:
        """Those that are not blank."""
        if habits not in self._reports:
            lines = (line for line in report_lines(self.table, habits) if line.text)
            self._reports[habits] = tee(lines, 1)[0]
        return copy(self._reports[habits])

    def fit(self, got: Sequence[str], slips: tuple[Slip, ...] = ()) -> Fit:
        habits = self.table.correct._replace(**{slip.habit: slip.value for slip in slips})
        alike = 0
        for line in self.lines(habits):
            if alike == len(got) or not (
                got[alike] == line.text or reads_as(got[alike], line.text)
            ):
                return Fit(slips, habits, alike, line, is_whole=False)
            alike += 1
        return Fit(slips, habits, alike, None, is_whole=alike == len(got))

    def best_fits(self, got: Sequence[str], plain: Fit) -> list[Fit]:
        """The fewest slips that explain the most lines, in every way that does equally well."""
        best = [plain]
        while not best[0].is_whole and best[0].lines < len(got):
            further = [fit for known in best for fit in self._further(got, known)]
            if not further:
                break
            reach = max(fit.reach for fit in further)
            best = _distinct(f for f in further if f.reach == reach)
        fewest = min(len(fit.slips) for fit in best)
        return [fit for fit in best if len(fit.slips) == fewest]

    def _further(self, got: Sequence[str], known: Fit) -> list[Fit]:
        """The fewest further slips that get past the line where `known` stops."""
        taken = {slip.habit for slip in known.slips}
        singles = {
            slip: self.fit(got, (*known.slips, slip))
            for slip in (*self._in_play, *_IN_RESULTS)
            if slip.habit not in taken
        }
        fits = list(singles.values())
        # Several slips can show in one line. Any that an earlier line rules out is left out.
        possible = [s for s in self._in_play if s in singles and singles[s].lines == known.lines]
        is_play = known.next_line is not None and known.next_line.part in ("heading", "hand", "end")
        for size in range(2, _MOST_SLIPS_IN_ONE_LINE + 1):
            if is_play and all(fit.reach <= known.reach for fit in fits):
                groups = filter(_go_together, combinations(possible, size))
                fits = [self.fit(got, (*known.slips, *group)) for group in groups]
        return [fit for fit in fits if fit.reach > known.reach]


def hint_of(fits: Sequence[Fit]) -> str | None:
    """Each different set of slips in words. Where a slip has several forms, the first serves."""
    hints: dict[frozenset[str], str] = {}
    for fit in fits:
        own = {slip.name: slip.hint for slip in fit.slips}
        hints.setdefault(frozenset(own), "; ".join(own.values()))
    return "; or else ".join(hints.values()) or None


def _distinct(fits: Iterable[Fit]) -> list[Fit]:
    by_habits: dict[Habits, Fit] = {}
    for fit in fits:
        by_habits.setdefault(fit.habits, fit)
    return list(by_habits.values())


def _go_together(slips: Sequence[Slip]) -> bool:
    return len({slip.habit for slip in slips}) == len(slips)


def _other_editions(rules: Rules) -> list[Slip]:
    """The two that have names come first, so that they win when a mixture fits no better."""
    named: Mapping[Rules, str] = {
        Rules(symbols="uniform", last_round="drop"): "--edition course",
        Rules(): "--edition standard",
    }
    every = (Rules(*choices) for choices in product(get_args(Symbols), ("finish", "drop")))
    return [
        Slip(
            "other-edition",
            f"the other edition ({named.get(other) or ' '.join(other.arguments())})",
            "rules",
            other,
        )
        for other in dict.fromkeys((*named, *every))
        if other != rules
    ]
