"""The known slips, and the search for those that explain a program's output."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import combinations, product, tee
from typing import Any, NamedTuple, get_args

from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.expected import ReportLine, report_lines
from jackblack_db.classroom.playthrough import ProgramBehaviour
from jackblack_db.classroom.printout import Printout
from jackblack_db.classroom.scoring import FIXING, LOWERING, RAISING
from jackblack_db.games.jackblack.rules import USUAL_TARGET, Rules, Symbols

# When no single slip explains a line, up to this many are tried together.
_MOST_SLIPS_IN_ONE_LINE = 4


class Slip(NamedTuple):
    """A known mistake, which sets one `field` of `ProgramBehaviour` to `value`.

    Its `name` is one of `SLIP_HINTS`. Some have a `detail` to add to those words.
    """

    name: str
    field: str
    value: Any
    detail: str = ""

    @property
    def hint(self) -> str:
        return SLIP_HINTS[self.name] + self.detail


SLIP_HINTS = {
    "other-edition": "the other edition",
    "usual-target": f"playing to {USUAL_TARGET}",
    "stands-on-max-hit": "standing on the max hit",
    "deck-from-top": "reading the deck from the top of the file",
    "y-as-vowel": "y as a vowel",
    "word-without-plus-one": "a word's value without its +1",
    "no-opening-deal": "no opening deal",
    "symbol-fixed": "a symbol's value fixed when drawn",
    "symbols-lowered-in-turn": "lowering symbols one at a time",
    "symbols-raised-in-turn": "raising symbols one at a time",
    "ties-as-wins": "ties counted as wins",
}
_IN_PLAY = (
    Slip("stands-on-max-hit", "stands_on_max_hit", True),
    Slip("deck-from-top", "reads_from_top", True),
    Slip("y-as-vowel", "y_is_vowel", True),
    Slip("word-without-plus-one", "words_lack_one", True),
    Slip("no-opening-deal", "skips_deal", True),
    Slip("symbol-fixed", "shortcut", FIXING),
    *(Slip("symbols-lowered-in-turn", "shortcut", shortcut) for shortcut in LOWERING),
    *(Slip("symbols-raised-in-turn", "shortcut", shortcut) for shortcut in RAISING),
)
_IN_RESULTS = (
    *(Slip("ties-as-wins", "tie_is_won_by", winner) for winner in ("all", "first", "last")),
    *(Slip("ties-as-wins", "tie_is_tallied_as", kinds) for kinds in (("win",), ("win", "tie"))),
)


class SlipFit(NamedTuple):
    """How a program that has these slips compares with some output.

    The two agree for `matched` lines. `next_line` is what the program prints then, if anything.
    `is_whole` says that they agree to the end of both.
    """

    slips: tuple[Slip, ...]
    behaviour: ProgramBehaviour
    matched: int
    next_line: ReportLine | None
    is_whole: bool

    @property
    def reach(self) -> int:
        """How far it gets, counting the end of the output as one more line."""
        return self.matched + 1 if self.is_whole else self.matched


class SlipSearch:
    """Finds the slips that explain an output, by playing the deck again with them.

    Each set of slips is played only once, and only as far as it is needed.
    """

    def __init__(self, allowances: Allowances) -> None:
        self._playthrough, self._allowances = allowances.playthrough, allowances
        self._in_play = (*_other_rules(self._playthrough.rules), *_IN_PLAY)
        self._reports: dict[ProgramBehaviour, Iterator[ReportLine]] = {}

    def lines(self, behaviour: ProgramBehaviour) -> Iterator[ReportLine]:
        """Return the lines that a program with this behaviour prints, but for mere spacing."""
        if behaviour not in self._reports:
            every_line = report_lines(self._playthrough, behaviour)
            lines = (line for line in every_line if line.text or line.is_free)
            # A copy of a `tee` starts from the top, and shares the lines already played.
            self._reports[behaviour] = tee(lines, 1)[0]
        return copy(self._reports[behaviour])

    def fit(self, got: Printout, slips: tuple[Slip, ...] = ()) -> SlipFit:
        """Compare the output with that of a program that has these slips."""
        behaviour = self._playthrough.correct._replace(**{slip.field: slip.value for slip in slips})
        fit = self._fit(got, slips, behaviour)
        if not (fit.next_line and fit.next_line.topic in ("average", "words")):
            return fit
        # The handout does not say whether tied hands are among the winning ones.
        other = self._fit(got, slips, behaviour._replace(tie_is_analysed_as="win"))
        return other if other.reach > fit.reach else fit

    def _fit(self, got: Printout, slips: tuple[Slip, ...], behaviour: ProgramBehaviour) -> SlipFit:
        matched, size = 0, len(got.lines)
        for line in self.lines(behaviour):
            # Nearly every line is the same to the letter, which is far quicker to test.
            if matched < size and got.lines[matched] == line.text:
                matched += 1
                continue
            comparison = self._allowances.compare(line, got, matched)
            if comparison == "differs":
                return SlipFit(slips, behaviour, matched, line, is_whole=False)
            matched += comparison == "agrees"
        return SlipFit(slips, behaviour, matched, None, is_whole=matched == size)

    def best_fits(self, got: Printout, plain: SlipFit) -> list[SlipFit]:
        """Return the fewest slips that explain the most lines, in each way that does as well.

        The search starts from `plain`, the fit with no slips, and adds more while they help.
        """
        best = [plain]
        while not best[0].is_whole and best[0].matched < len(got.lines):
            further = [fit for known in best for fit in self._extend(got, known)]
            if not further:
                break
            reach = max(fit.reach for fit in further)
            furthest: dict[ProgramBehaviour, SlipFit] = {}
            for fit in further:
                if fit.reach == reach:
                    furthest.setdefault(fit.behaviour, fit)
            best = list(furthest.values())
        fewest = min(len(fit.slips) for fit in best)
        return [fit for fit in best if len(fit.slips) == fewest]

    def _extend(self, got: Printout, known: SlipFit) -> list[SlipFit]:
        """Add to `known` the fewest slips that get past the line where it stops, in every way."""
        taken = {slip.field for slip in known.slips}
        singles = {
            slip: self.fit(got, (*known.slips, slip))
            for slip in (*self._in_play, *_IN_RESULTS)
            if slip.field not in taken
        }
        fits = list(singles.values())
        # Several slips can show in one line. Try together those that no earlier line rules out.
        possible = [
            s for s in self._in_play if s in singles and singles[s].matched == known.matched
        ]
        is_play = known.next_line and known.next_line.topic in ("heading", "hand", "end")
        for size in range(2, _MOST_SLIPS_IN_ONE_LINE + 1):
            if is_play and all(fit.reach <= known.reach for fit in fits):
                groups = filter(_are_compatible, combinations(possible, size))
                fits = [self.fit(got, (*known.slips, *group)) for group in groups]
        return [fit for fit in fits if fit.reach > known.reach]


def hint_of(fits: Sequence[SlipFit]) -> str | None:
    """Put each different set of slips in words, naming a slip once whatever its forms."""
    hints: dict[frozenset[str], str] = {}
    for fit in fits:
        own = {slip.name: slip.hint for slip in fit.slips}
        hints.setdefault(frozenset(own), "; ".join(own.values()))
    return "; or else ".join(hints.values()) or None


def _are_compatible(slips: Sequence[Slip]) -> bool:
    return len({slip.field for slip in slips}) == len(slips)


def _other_rules(rules: Rules) -> Iterator[Slip]:
    """Yield a slip for each other set of rules that a program may have been written for."""
    # The two named editions come first, so that they are preferred when a mixture fits no better.
    editions = {
        Rules(symbols="uniform", last_round="drop"): "--edition course",
        Rules(): "--edition standard",
    }
    for choices in product(get_args(Symbols), ("finish", "drop")):
        mixture = Rules(*choices)
        editions.setdefault(mixture, " ".join(mixture.arguments()))
    for edition, options in editions.items():
        other = replace(edition, target=rules.target)
        if other != rules:
            yield Slip("other-edition", "rules", other, f" ({options})")
    if rules.target != USUAL_TARGET:
        usual = replace(rules, target=USUAL_TARGET)
        yield Slip("usual-target", "rules", usual, f", not {rules.target}")
