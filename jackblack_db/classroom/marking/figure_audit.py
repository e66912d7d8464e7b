"""Judging a program's tally and analysis against the rounds that it printed itself."""

import re
from collections.abc import Sequence
from functools import cached_property

from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.differences import why_format, why_words
from jackblack_db.classroom.expected import Figures, ReportLine
from jackblack_db.classroom.line_shapes import (
    ANALYSIS_TITLE,
    FINAL_TALLY,
    extra_of,
    kind_averaged,
    read_average,
    read_counts,
    read_words,
)
from jackblack_db.classroom.marking.findings import Finding, Part
from jackblack_db.classroom.marking.round_audit import RoundAudit
from jackblack_db.classroom.marking.shown_report import ShownReport
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.submission import reads_as

_AVERAGE_OF = re.compile(r"(?i)\W*(?:average|avg)\b[^:]{0,60}?\b(hit|win|los)")


class FigureAudit:
    """Goes through the lines after the rounds. `missing` has the parts of any that are absent."""

    def __init__(
        self, playthrough: Playthrough, allowances: Allowances, report: ShownReport, own: RoundAudit
    ) -> None:
        self._playthrough, self._allowances, self._own = playthrough, allowances, own
        self._report = report
        self.findings: list[Finding] = []
        self.shown: set[Part] = set()
        self.missing: list[Finding] = []
        unread = {index: self._subject(report.lines[index]) for index in report.closing}
        for number, line in enumerate(self._lines("announced")):
            subject = self._subject(line.text)
            index = next((index for index in unread if unread[index] == subject), None)
            if index is not None:
                del unread[index]
                self._audit(number, line, index)
            elif not line.is_free:
                reason = f"This line is missing: {line.text}"
                is_title = line.topic in ("end", "title")
                self.missing.append(Finding((_part_of(line),), reason, report.end, None, is_title))
        for index in unread:
            got = report.lines[index]
            suspects = self._suspects_for_stray(index)
            self.findings.append(
                Finding(suspects, "This line should not be here.", index, got, True)
            )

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

    def _lines(self, outcomes: str, ties_as: str = "tie") -> list[ReportLine]:
        """Return the closing lines that follow from the announced or the deserved outcomes."""
        behaviour = self._playthrough.correct._replace(tie_is_analysed_as=ties_as)
        figures = Figures(self._playthrough, behaviour)
        for played in self._own.rounds:
            figures.add(played.hands, getattr(played, outcomes))
        return [line for line in figures.lines() if line.text]

    @cached_property
    def _other_readings(self) -> Sequence[list[ReportLine]]:
        """The lines by the deserved outcomes, and with a tie taken for a win, and for a loss."""
        return [self._lines("deserved"), *(self._lines("announced", k) for k in ("win", "loss"))]

    def _audit(self, number: int, line: ReportLine, index: int) -> None:
        got, part = self._report.lines[index], _part_of(line)
        self.shown.add(part)
        if reads_as(got, line.text) or (line.is_free and not self._allowances.lists_words(got)):
            return
        deserved, *with_ties_miscounted = (lines[number] for lines in self._other_readings)
        if agreeing := next((one for one in (line, deserved) if self._agrees(one, got)), None):
            if not agreeing.is_free and not reads_as(got, agreeing.text):
                self.findings.append(
                    Finding((part,), why_format(agreeing.text, got), index, got, True)
                )
            return
        reason = why_words(line.text, got) if line.topic == "words" else line.explanation
        finding = Finding((part,), f"Going by the program's own rounds: {reason}", index, got)
        if any(self._agrees(one, got) for one in with_ties_miscounted):
            finding = finding.or_else("tally", "results", "analysis")
        self.findings.append(finding.or_else(*sorted(self._own.doubts)))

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
