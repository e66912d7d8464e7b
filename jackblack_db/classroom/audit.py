"""Auditing a whole output: what it shows of each part, and every fault in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import zip_longest

from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.expected import EXTRAS, Figures, ReportLine
from jackblack_db.classroom.hand_audit import why_format
from jackblack_db.classroom.marks import LACKS, SITUATIONS, Audit, Flaw, Part
from jackblack_db.classroom.printout import (
    ANALYSIS_TITLE,
    AVERAGE_OF,
    Printout,
    extra_of,
    read_average,
    read_counts,
    read_words,
    reads_as,
    subject_of,
)
from jackblack_db.classroom.round_audit import STRAY_LINE, HandInContext, RoundAudit, ShownReport
from jackblack_db.classroom.slips import SlipFit
from jackblack_db.core.text import quoted
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.games.jackblack.transcript import players_text

_GOES_ON = "The report has ended, and the output goes on."

_ALWAYS_ASKED: set[Part] = {"start-up", "last-round", "tally", "analysis"}
_SUSPECTS_BY_TOPIC: dict[str, tuple[Part, ...]] = {
    "player": ("start-up",),
    "heading": ("dealing", "last-round"),
    "hand": ("hitting", "symbols", "word-values", "dealing", "results", "last-round"),
    "result": ("results",),
    "end": ("tally", "last-round"),
    "tally": ("tally",),
}


class Auditor:
    """Audits any number of outputs against one setup."""

    def __init__(self, allowances: Allowances) -> None:
        self._playthrough, self._allowances = allowances.playthrough, allowances
        self._right_hands: set[HandInContext] = set()

    @cached_property
    def situations(self) -> set[str]:
        """Those of `SITUATIONS` that the right game meets, and "round" and "hit" if it has any."""
        playthrough = self._playthrough
        met = set(LACKS)
        for played in playthrough.rounds():
            if played.outlasts_deck:
                met.add("deck runs out")
            if not playthrough.is_reported(played):
                break
            leaders = played.leaders
            met |= {"round", *(card.kind for hand in played.hands for card in hand.cards)}
            if played.cards_needed > len(played.hands):
                met.add("hit")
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
        if "win" in self.situations:
            asked.add("averages-by-kind")
        return asked if "no word wins" in self.situations else asked | {"word-list"}

    def audit(self, printout: Printout, fit: SlipFit) -> Audit:
        """`fit` compares the output with the right report. If it is whole, nothing is wrong."""
        if fit.is_whole:
            shown = self.asked - (set(EXTRAS) - printout.extras)
            left_out = [extra for extra in EXTRAS if extra in self.asked - shown]
            omitted = [Flaw((extra,), "It is left out.", fit.matched) for extra in left_out]
            return Audit(omitted, self.asked, shown, self.situations, is_played=True)
        report = ShownReport(printout, self._playthrough.players)
        needs_hits = "hit" in self.situations
        rounds = RoundAudit(self._allowances, report, self._right_hands, needs_hits=needs_hits)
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
        if needs_hits and not rounds.has_hits:
            # With one card to a hand there is no sum or bust, and every average is 0 or 1.
            shown -= {"results", "analysis", "averages-by-kind"}
        faults = [flaw for flaw in (*flaws, stop) if flaw and not _is_excused(flaw, fit)]
        first = min(faults, key=lambda f: (f.line_index != fit.matched, f.line_index), default=None)
        # The first difference from the right report is a fault, even if nothing above saw one.
        if first is None or fit.matched < first.line_index != report.end:
            flaws.append(first := _flaw_where_it_parts(fit, printout))
        return Audit(flaws, self.asked, shown, self.situations, stop, first, rounds.is_played)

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


def _is_excused(flaw: Flaw, fit: SlipFit) -> bool:
    """Extra credit that is only left out is no difference, unless the comparison stopped there."""
    wanted = fit.next_line.extra if fit.next_line else None
    return flaw.part in EXTRAS and flaw.got is None and flaw.part != wanted


def _flaw_where_it_parts(fit: SlipFit, printout: Printout) -> Flaw:
    """Blame the first line that differs on whichever part writes the expected one."""
    expected, index, got = fit.next_line, fit.matched, printout.line_at(fit.matched)
    if expected is None:
        return Flaw(("analysis",), _GOES_ON, index, got, is_format=True)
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
        self._subjects = {index: self._subject(report.lines[index]) for index in report.closing}
        unread = dict(self._subjects)
        # The handout does not say whether tied hands are winning ones, so the closer reading holds.
        self._ties_as = min(("tie", "win"), key=self._misfits)
        spare_lines = 0
        for number, line in enumerate(self._lines(self._ties_as)):
            subject = self._subject(line.text)
            index = next((index for index in unread if unread[index] == subject), None)
            if index is not None:
                del unread[index]
                self._audit(number, line, index)
            elif line.is_free:
                spare_lines += 1
            else:
                reason = f"This line is missing: {line.text}"
                is_title = line.topic in ("end", "title")
                self.missing.append(Flaw((_part_of(line),), reason, report.end, is_format=is_title))
        # A remark such as "Nobody won." may stand in place of each free line.
        for index in list(unread)[: max(0, len(unread) - spare_lines)]:
            suspects, got = self._suspects_for_stray(index), report.lines[index]
            self.flaws.append(Flaw(suspects, STRAY_LINE, index, got, is_format=True))

    def _misfits(self, ties_as: str) -> list[bool]:
        """Say of each line whether it disagrees. The required lines come first, and so decide."""
        theirs = {subject: self._report.lines[index] for index, subject in self._subjects.items()}
        found = ((line, theirs.get(self._subject(line.text))) for line in self._lines(ties_as))
        return [got is not None and not self._agrees(line, got) for line, got in found]

    def _suspects_for_stray(self, index: int) -> tuple[Part, ...]:
        """Blame a line by its place. One that is above the analysis may be its title, reworded."""
        earlier = self._report.lines[self._report.closing[0] : index + 1]
        if extra := extra_of(earlier[-1]):
            return (extra,)
        if any(ANALYSIS_TITLE.match(line) or AVERAGE_OF.match(line) for line in earlier):
            return ("analysis",)
        return "tally", "analysis"

    def _subject(self, line: str) -> str | None:
        """Name what a line is about, in a way that survives a change of wording."""
        if (subject := subject_of(line)) or not read_counts(line):
            return subject
        return f"tally of {self._allowances.players_named(' '.join(line.split()[:2]))[:1]}"

    def _lines(self, ties_as: str, *, as_deserved: bool = False) -> list[ReportLine]:
        """Return the closing lines that follow from the announced or the deserved outcomes."""
        playthrough = self._allowances.playthrough
        figures = Figures(playthrough, playthrough.correct._replace(tie_is_analysed_as=ties_as))
        for played in self._own.rounds:
            figures.add(played.hands, played.deserved if as_deserved else played.announced)
        return [line for line in figures.lines() if line.text]

    @cached_property
    def _other_readings(self) -> Sequence[list[ReportLine]]:
        """The lines by the deserved outcomes, and with a tie taken for a loss."""
        return [self._lines(self._ties_as, as_deserved=True), self._lines("loss")]

    def _audit(self, number: int, line: ReportLine, index: int) -> None:
        got, part = self._report.lines[index], _part_of(line)
        agreeing = line
        if not self._agrees(line, got):
            agreeing, with_ties_lost = (lines[number] for lines in self._other_readings)
            if not self._agrees(agreeing, got):
                reason = _why_words(line.text, got) if line.topic == "words" else line.explanation
                flaw = Flaw((part,), f"Going by the program's own rounds: {reason}", index, got)
                if self._agrees(with_ties_lost, got):
                    flaw = flaw.or_else("tally", "results", "analysis")
                self.flaws.append(flaw.or_else(*sorted(self._own.doubts)))
                return
        if agreeing.is_free:
            return
        if line.topic in ("tally", "average", "words"):
            self.shown.add(part)
        if not reads_as(got, text := self._allowances.with_choices_of(got, agreeing)):
            self.flaws.append(Flaw((part,), why_format(text, got), index, got, is_format=True))

    def _agrees(self, line: ReportLine, got: str) -> bool:
        """Whether the line has the same content, however it is worded."""
        if line.is_free:
            return self._allowances.will_do(got, line)
        if line.topic == "tally":
            return read_counts(got) == read_counts(line.text)
        if line.topic == "average":
            return read_average(got) == read_average(line.text)
        return line.topic != "words" or set(read_words(got)) == set(read_words(line.text))


def _why_words(expected: str, got: str) -> str:
    ours, theirs = set(read_words(expected)), set(read_words(got))
    if ours - theirs:
        return f"{quoted(min(ours - theirs))} was in a winning hand, and is not listed."
    if theirs - ours:
        return f"{quoted(min(theirs - ours))} is listed, and was in no winning hand."
    return "No word won, and the line holds bytes that are not text."


def _part_of(line: ReportLine) -> Part:
    return line.extra or ("tally" if line.topic in ("end", "tally") else "analysis")
