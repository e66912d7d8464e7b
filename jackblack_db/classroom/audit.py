"""Auditing a whole output: what it shows of each part, and every fault in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import zip_longest

from jackblack_db.classroom.differences import why_format, why_words
from jackblack_db.classroom.expected import EXTRAS, Figures, ReportLine
from jackblack_db.classroom.marks import LACKS, SITUATIONS, Audit, Flaw, Part
from jackblack_db.classroom.printout import (
    ANALYSIS_TITLE,
    FINAL_TALLY,
    Allowances,
    Printout,
    extra_of,
    kind_averaged,
    read_average,
    read_counts,
    read_words,
    reads_as,
)
from jackblack_db.classroom.round_audit import STRAY_LINE, HandInContext, RoundAudit, ShownReport
from jackblack_db.classroom.slips import SlipFit
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.games.jackblack.transcript import players_text

GOES_ON = "The report has ended, and the output goes on."

_ALWAYS_ASKED: set[Part] = {"start-up", "last-round", "tally", "analysis", "averages-by-kind"}
_SUSPECTS_BY_TOPIC: dict[str, tuple[Part, ...]] = {
    "player": ("start-up",),
    "heading": ("dealing", "last-round"),
    "hand": ("hitting", "symbols", "word-values", "dealing", "results", "last-round"),
    "result": ("results",),
    "end": ("tally", "last-round"),
    "tally": ("tally",),
}

_AVERAGE_OF = re.compile(r"(?i)\W*(?:average|avg)\b[^:]{0,60}?\b(hit|win|los)")


class Auditor:
    """Audits any number of outputs against one setup."""

    def __init__(self, allowances: Allowances) -> None:
        self._playthrough, self._allowances = allowances.playthrough, allowances
        self._right_hands: set[HandInContext] = set()

    @cached_property
    def situations(self) -> set[str]:
        """Those of `SITUATIONS` that the right game meets, and "round" if it reports any."""
        playthrough = self._playthrough
        met = set(LACKS)
        for played in playthrough.rounds():
            if played.outlasts_deck:
                met.add("deck runs out")
            if not playthrough.is_reported(played):
                break
            leaders = played.leaders
            met |= {"round", *(card.kind for hand in played.hands for card in hand.cards)}
            if len(leaders) < len(played.hands):
                met.discard("nobody ever loses")
            if len(leaders) != 1:
                met.add("tie" if leaders else "all bust")
                continue
            met.add("win")
            met.discard("nobody ever wins")
            if any(card.kind == "word" for card in leaders[0].cards):
                met.discard("no word wins")
        return met - {"number"}

    @cached_property
    def asked(self) -> set[Part]:
        asked = _ALWAYS_ASKED | {SITUATIONS[kind] for kind in self.situations & {"word", "symbol"}}
        if "round" in self.situations:
            asked |= {"dealing", "hitting", "results"}
        return asked if "no word wins" in self.situations else asked | {"word-list"}

    def audit(self, printout: Printout, fit: SlipFit) -> Audit:
        """`fit` compares the output with the right report. If it is whole, nothing is wrong."""
        if fit.is_whole:
            shown = self.asked - set(EXTRAS) | printout.extras
            left_out = [extra for extra in EXTRAS if extra in self.asked - shown]
            omitted = [Flaw((extra,), "It is left out.", fit.matched) for extra in left_out]
            return Audit(omitted, self.asked, shown, self.situations)
        report = ShownReport(printout, self._playthrough.players)
        rounds = RoundAudit(self._allowances, report, self._right_hands)
        flaws, shown = [*self._opening(report), *rounds.flaws], set(rounds.shown)
        if report.opening:
            shown.add("start-up")
        stop = None
        if report.closing:
            figures = _FigureAudit(self._allowances, report, rounds)
            flaws += figures.flaws
            # Noughts for no rounds at all are right, but show no skill.
            if rounds.rounds or "round" not in self.situations:
                shown |= figures.shown
            required = [flaw for flaw in figures.missing if flaw.part not in EXTRAS]
            if required and not printout.is_finished:
                stop = required[0]._replace(is_format=False)
            else:
                flaws += figures.missing
        else:
            suspects = rounds.suspects_for_stopping() if report.end else ("start-up",)
            stop = Flaw(suspects, "The output ends before the report does.", report.end)
        # The first difference from the right report is a fault, even if nothing above saw one.
        first = min((flaw.line_index for flaw in (*flaws, stop) if flaw), default=None)
        if first is None or (first > fit.matched and first != report.end):
            flaws.append(_flaw_where_it_parts(fit, printout))
        return Audit(flaws, self.asked, shown, self.situations, stop)

    def _opening(self, report: ShownReport) -> Iterator[Flaw]:
        """Check the list of players, unless the output stops within it."""
        if not report.rounds and not report.closing:
            return
        players = self._playthrough.players
        theirs = [report.lines[index] for index in report.opening]
        words = iter(re.findall(r"[\w-]+", " ".join(theirs)))
        # Looking through an iterator uses it up, so this also checks the order.
        lists_all = all(strategy_text(player) in words for player in players)
        pairs = zip_longest(players_text(players).strip().splitlines(), theirs, fillvalue="")
        for index, (ours, got) in enumerate(pairs):
            if not reads_as(got, ours):
                reason = why_format(ours, got) if ours else STRAY_LINE
                yield Flaw(("start-up",), reason, index, got or None, is_format=lists_all)
                return


def _flaw_where_it_parts(fit: SlipFit, printout: Printout) -> Flaw:
    """Blame the first line that differs on whichever part writes the expected one."""
    expected, index, got = fit.next_line, fit.matched, printout.line_at(fit.matched)
    if expected is None:
        return Flaw(("analysis",), GOES_ON, index, got, is_format=True)
    reason = f"The report has this line here: {expected.text}"
    return Flaw(suspects_for(expected), reason, index, got, is_format=expected.topic != "hand")


def suspects_for(line: ReportLine) -> tuple[Part, ...]:
    if line.extra:
        return (line.extra,)
    if line.topic == "title":
        return ("dealing",) if line.round else ("start-up", "analysis")
    return _SUSPECTS_BY_TOPIC.get(line.topic, ("analysis",))


class _FigureAudit:
    """Judges the tally and the analysis against the rounds that the program printed itself.

    `missing` has a flaw for each line that is absent.
    """

    def __init__(self, allowances: Allowances, report: ShownReport, own: RoundAudit) -> None:
        self._allowances, self._report, self._own = allowances, report, own
        self.flaws: list[Flaw] = []
        self.shown: set[Part] = set()
        self.missing: list[Flaw] = []
        unread = {index: self._subject(report.lines[index]) for index in report.closing}
        for number, line in enumerate(self._lines()):
            subject = self._subject(line.text)
            index = next((index for index in unread if unread[index] == subject), None)
            if index is not None:
                del unread[index]
                self._audit(number, line, index)
            elif not line.is_free:
                reason = f"This line is missing: {line.text}"
                is_title = line.topic in ("end", "title")
                self.missing.append(Flaw((_part_of(line),), reason, report.end, is_format=is_title))
        for index in unread:
            suspects, got = self._suspects_for_stray(index), report.lines[index]
            self.flaws.append(Flaw(suspects, STRAY_LINE, index, got, is_format=True))

    def _suspects_for_stray(self, index: int) -> tuple[Part, ...]:
        """Blame a line by its place. One that is above the analysis may be its title, reworded."""
        earlier = self._report.lines[self._report.closing[0] : index + 1]
        if extra := extra_of(earlier[-1]):
            return (extra,)
        if any(ANALYSIS_TITLE.match(line) or _AVERAGE_OF.match(line) for line in earlier):
            return ("analysis",)
        return "tally", "analysis"

    def _subject(self, line: str) -> str | None:
        """Name what a line is about, in a way that survives a change of wording."""
        if subject := kind_averaged(line) or extra_of(line):
            return subject
        if average := _AVERAGE_OF.match(line):
            return average[1].lower()
        if read_counts(line):
            return f"tally of {self._allowances.players_named(' '.join(line.split()[:2]))[:1]}"
        if FINAL_TALLY.match(line):
            return "tally title"
        return "analysis title" if ANALYSIS_TITLE.match(line) else None

    def _lines(self, *, as_deserved: bool = False, ties_as: str = "tie") -> list[ReportLine]:
        """Return the closing lines that follow from the announced or the deserved outcomes."""
        playthrough = self._allowances.playthrough
        figures = Figures(playthrough, playthrough.correct._replace(tie_is_analysed_as=ties_as))
        for played in self._own.rounds:
            figures.add(played.hands, played.deserved if as_deserved else played.announced)
        return [line for line in figures.lines() if line.text]

    @cached_property
    def _other_readings(self) -> Sequence[list[ReportLine]]:
        """The lines by the deserved outcomes, and with a tie taken for a win, and for a loss."""
        return [
            self._lines(as_deserved=True),
            self._lines(ties_as="win"),
            self._lines(ties_as="loss"),
        ]

    def _audit(self, number: int, line: ReportLine, index: int) -> None:
        got, part = self._report.lines[index], _part_of(line)
        self.shown.add(part)
        if reads_as(got, line.text) or (line.is_free and not self._allowances.lists_words(got)):
            return
        deserved, *with_ties_miscounted = (lines[number] for lines in self._other_readings)
        if agreeing := next((one for one in (line, deserved) if self._agrees(one, got)), None):
            if not agreeing.is_free and not reads_as(got, agreeing.text):
                why = why_format(agreeing.text, got)
                self.flaws.append(Flaw((part,), why, index, got, is_format=True))
            return
        reason = why_words(line.text, got) if line.topic == "words" else line.explanation
        flaw = Flaw((part,), f"Going by the program's own rounds: {reason}", index, got)
        if any(self._agrees(one, got) for one in with_ties_miscounted):
            flaw = flaw.or_else("tally", "results", "analysis")
        self.flaws.append(flaw.or_else(*sorted(self._own.doubts)))

    def _agrees(self, line: ReportLine, got: str) -> bool:
        """Whether the line has the same content, however it is worded."""
        if line.topic == "tally":
            return read_counts(got) == read_counts(line.text)
        if line.topic == "average":
            return read_average(got) == read_average(line.text)
        if line.is_free:
            return not self._allowances.lists_words(got)
        return line.topic != "words" or read_words(got) == read_words(line.text)


def _part_of(line: ReportLine) -> Part:
    return line.extra or ("tally" if line.topic in ("end", "tally") else "analysis")
