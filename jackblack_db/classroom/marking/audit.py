"""Auditing a whole output: what it shows of each part, and every fault in it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import zip_longest

from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.differences import why_format
from jackblack_db.classroom.expected import EXTRAS, ReportLine
from jackblack_db.classroom.marking.figure_audit import FigureAudit
from jackblack_db.classroom.marking.findings import SITUATIONS, Audit, Finding, Part
from jackblack_db.classroom.marking.round_audit import HandInContext, RoundAudit
from jackblack_db.classroom.marking.shown_report import ShownReport
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.slips import SlipFit
from jackblack_db.classroom.submission import Submission, reads_as
from jackblack_db.games.jackblack.strategies import strategy_text
from jackblack_db.games.jackblack.transcript import players_text

_ALWAYS_ASKED: set[Part] = {"start-up", "last-round", "tally", "analysis", "averages-by-kind"}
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

    def __init__(self, playthrough: Playthrough, allowances: Allowances) -> None:
        self._playthrough, self._allowances = playthrough, allowances
        self._right_hands: set[HandInContext] = set()

    @cached_property
    def situations(self) -> set[str]:
        """Those of `SITUATIONS` that the right game meets, and "round" if it reports any."""
        playthrough = self._playthrough
        met = {"nobody ever wins", "nobody ever loses", "no word wins"}
        for played in playthrough.rounds(playthrough.correct):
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
            met = met - {"nobody ever wins"} | {"win"}
            if any(card.kind == "word" for card in leaders[0].cards):
                met.discard("no word wins")
        return met - {"number"}

    @cached_property
    def asked(self) -> set[Part]:
        asked = _ALWAYS_ASKED | {SITUATIONS[kind] for kind in self.situations & {"word", "symbol"}}
        if "round" in self.situations:
            asked |= {"dealing", "hitting", "results"}
        return asked if "no word wins" in self.situations else asked | {"word-list"}

    def audit(self, submission: Submission, fit: SlipFit) -> Audit:
        """`fit` compares the output with the right report. If it is whole, nothing is wrong."""
        if fit.is_whole:
            shown = self.asked - set(EXTRAS) | submission.extras
            omitted = [
                _left_out(extra, fit.matched) for extra in EXTRAS if extra in self.asked - shown
            ]
            return Audit(omitted, self.asked, shown, self.situations)
        report = ShownReport(submission, list(self._playthrough.players))
        rounds = RoundAudit(self._playthrough, self._allowances, report, self._right_hands)
        findings, shown = [*self._opening(report), *rounds.findings], set(rounds.shown)
        if report.opening:
            shown.add("start-up")
        stop = None
        if report.closing:
            figures = FigureAudit(self._playthrough, self._allowances, report, rounds)
            findings += figures.findings
            # Noughts for no rounds at all are right, but show no skill.
            if rounds.rounds or "round" not in self.situations:
                shown |= figures.shown
            stop, missing = _split_missing(figures.missing, submission)
            findings += missing
        else:
            suspects = rounds.suspects_for_stopping() if report.end else ("start-up",)
            stop = Finding(suspects, "The output ends before the report does.", report.end)
        # The first difference from the right report is a fault, even if nothing above saw one.
        first = min((finding.line_index for finding in (*findings, stop) if finding), default=None)
        if first is None or (first > fit.matched and first != report.end):
            findings.append(finding_at(fit.next_line, submission, fit.matched))
        return Audit(findings, self.asked, shown, self.situations, stop)

    def _opening(self, report: ShownReport) -> Iterator[Finding]:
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
                reason = why_format(ours, got) if ours else "This line should not be here."
                yield Finding(("start-up",), reason, index, got or None, is_format=lists_all)
                return


def finding_at(expected: ReportLine | None, submission: Submission, index: int) -> Finding:
    """Blame a line that differs on whichever part writes the expected one."""
    got = submission.lines[index] if index < len(submission.lines) else None
    if expected is None:
        return Finding(
            ("analysis",), "The report has ended, and the output goes on.", index, got, True
        )
    reason = f"The report has this line here: {expected.text}"
    return Finding(suspects_for(expected), reason, index, got, is_format=expected.topic != "hand")


def suspects_for(line: ReportLine) -> tuple[Part, ...]:
    if line.extra:
        return (line.extra,)
    if line.topic == "title":
        return ("dealing",) if line.round else ("start-up", "analysis")
    return _SUSPECTS_BY_TOPIC.get(line.topic, ("analysis",))


def _left_out(extra: Part, index: int) -> Finding:
    return Finding((extra,), "It is left out.", index)


def _split_missing(
    missing: Sequence[Finding], submission: Submission
) -> tuple[Finding | None, list[Finding]]:
    """Return where an unfinished output stops, or else the lines that a finished one lacks."""
    required = [finding for finding in missing if finding.suspects[0] not in EXTRAS]
    if required and not submission.is_finished:
        return required[0]._replace(is_format=False), []
    return None, list(missing)
