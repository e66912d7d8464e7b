"""Comparing one output with the right report: its first difference, and its marks."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple, TypedDict

from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.differences import LineDifference
from jackblack_db.classroom.expected import EXTRAS, ReportLine, report_lines
from jackblack_db.classroom.hand_faults import Cause, Evidence, Fault
from jackblack_db.classroom.marking.audit import Auditor, suspects_for
from jackblack_db.classroom.marking.findings import Audit, Finding
from jackblack_db.classroom.marking.marks import Marks, marks_of
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.slips import Slip, SlipFit, SlipSearch, hint_of
from jackblack_db.classroom.submission import Submission, Trouble, is_error_message
from jackblack_db.core.limits import MAX_FILE_BYTES
from jackblack_db.core.runs import Setup

# A program that loops can fill a disk, so only this much is read. It is far more than any report.
_BYTES_FOR_ANY_DECK = 2**20
_BYTES_PER_CARD = 1_000
# A line is shortened once it is about this much longer than the expected one.
_MOST_EXTRA_CHARACTERS = 400
_LINES_OF_EVIDENCE = 200
_TROUBLES: dict[Trouble, str] = {
    "empty": "The file is empty.",
    "not-text": "The file is not text. Save what the program prints, not the program.",
    "no-report": "The file holds no JackBlack report.",
    "crashed": "The program seems to have crashed: the file holds an error message.",
    "looping": "The program seems to loop: its output repeats itself, or goes on far too long.",
    "cut-off": "The output is cut off before the end of the report.",
}


class Difference(TypedDict):
    """One output's first difference that matters. If it `matches`, the rest is empty.

    `expected` is None past the report's end, and `got` past the file's. `reason` says why the
    report is right. `hint` puts the known `slips` in words, and `hint_fails_at` is the first line
    that they leave unexplained. `trouble` is what is wrong with the file as a whole.
    """

    file: str
    matches: bool
    line: int | None
    round: int | None
    player: str | None
    cause: Cause | None
    expected: str | None
    got: str | None
    hint: str | None
    reason: str | None
    slips: list[str]
    hint_fails_at: int | None
    trouble: Trouble | None


class Verdict(Difference, Marks):
    """One transcript's first difference that matters, and its marks.

    If it `matches`, the fields from `line` to `trouble` are empty. `score` includes the
    `extra_credit` earned, and `marks` has each part's share of it.
    """


class Rubric(NamedTuple):
    """How strictly an output is judged, and what each part is worth."""

    exact: bool
    require_extra_credit: bool
    points: Mapping[str, float]

    def marks(self, audits: Sequence[Audit]) -> Marks:
        return marks_of(audits, self.points, require_extra_credit=self.require_extra_credit)


class Checker:
    """Checks any number of outputs against one setup, and shares its replays between them."""

    def __init__(self, setup: Setup, rubric: Rubric) -> None:
        self._playthrough, self._rubric = Playthrough(setup), rubric
        allowances = Allowances(self._playthrough, require_extra_credit=rubric.require_extra_credit)
        self._search = SlipSearch(self._playthrough, allowances)
        self.auditor = Auditor(self._playthrough, allowances)
        self.byte_limit = min(
            _BYTES_FOR_ANY_DECK + _BYTES_PER_CARD * len(setup.deck), MAX_FILE_BYTES
        )

    def read(self, data: bytes) -> Submission:
        return Submission(data[: self.byte_limit], is_whole=len(data) <= self.byte_limit)

    def verdict(self, file: str, data: bytes) -> Verdict:
        submission = self.read(data)
        return {**self.difference(file, submission), **self._rubric.marks([self.audit(submission)])}

    def matches(self, submission: Submission) -> bool:
        """Say what `difference` would, without the search for slips."""
        is_right = submission.is_whole and self._search.fit(submission).is_whole
        return is_right and not (self._rubric.exact and self._exact_mismatch("", submission))

    def audit(self, submission: Submission) -> Audit:
        audit = self.auditor.audit(submission, self._search.fit(submission))
        has_fault = audit.stop or any(found.suspects[0] not in EXTRAS for found in audit.findings)
        if self._rubric.exact and not has_fault and (exact := self._exact_mismatch("", submission)):
            _, line = self._exact_lines[min(exact["line"] or 1, len(self._exact_lines)) - 1]
            finding = Finding(suspects_for(line), exact["reason"] or "", 0, exact["got"], True)
            return audit._replace(findings=[*audit.findings, finding])
        return audit

    def slips_in_play(self, submission: Submission) -> list[tuple[Slip, ...]]:
        """Return the sets of slips that fit best, if they explain every round of the output."""
        fits = self._search.best_fits(submission, self._search.fit(submission))
        stop = fits[0].next_line
        return [] if stop and stop.round else [fit.slips for fit in fits]

    def difference(
        self,
        file: str,
        submission: Submission,
        slips: Sequence[tuple[Slip, ...]] | None = None,
        ending: tuple[Trouble, str] | None = None,
    ) -> Difference:
        """Find the first difference. A hint is one of these sets of `slips`, if any are given.

        `ending` is known trouble with the program, by name and in words. Otherwise it is guessed.
        """
        plain = self._search.fit(submission)
        difference = no_difference(file)
        if not plain.is_whole or not submission.is_whole or ending:
            if slips is None:
                fits = self._search.best_fits(submission, plain)
            else:
                tried = (self._search.fit(submission, one_set) for one_set in slips)
                fits = [fit for fit in tried if fit.reach > plain.reach] or [plain]
            difference = self._mismatch(file, submission, plain, fits, ending)
        exact = self._exact_mismatch(file, submission) if self._rubric.exact else None
        # Report whichever difference comes first.
        if exact and (difference["line"] is None or (exact["line"] or 0) < difference["line"]):
            return exact
        return difference

    def _correct_lines(self, start: int) -> Iterator[ReportLine]:
        return islice(self._search.lines(self._playthrough.correct), start, None)

    def _mismatch(
        self,
        file: str,
        submission: Submission,
        plain: SlipFit,
        fits: Sequence[SlipFit],
        ending: tuple[Trouble, str] | None,
    ) -> Difference:
        """Describe the first line that differs, where `plain`, the fit with no slips, stops."""
        index, expected, best = plain.matched, plain.next_line, fits[0]
        # The file is too long if the report ends before half of its lines.
        is_too_long = next(self._correct_lines(len(submission.lines) // 2), None) is None
        guess = submission.trouble(is_too_long=is_too_long)
        trouble, in_words = ending or (guess, _TROUBLES[guess] if guess else "")
        got = submission.lines[index] if index < len(submission.lines) else None
        longest = _MOST_EXTRA_CHARACTERS + (2 * len(expected.text) if expected else 0)
        if got and len(got) > longest:
            got = got[:longest] + "..."
        if expected is None:
            reason = "Every required line of the report is right."
            if got:
                reason = "The report has ended, and the output goes on."
            fault, round_no = Fault("format", reason), None
        elif got is None or _breaks_off(submission, index, expected, trouble):
            fault, round_no = _fault_of_stopping(expected, trouble)
        else:
            later = [
                line[:longest] for line in submission.lines[index : index + _LINES_OF_EVIDENCE]
            ]
            evidence = Evidence(best.behaviour, later)
            difference = LineDifference(self._playthrough, expected, got, evidence)
            fault, round_no = difference.fault()
        return Difference(
            file=file,
            matches=False,
            line=submission.number_of(index),
            round=round_no,
            player=expected.player if expected else None,
            cause=fault.cause,
            expected=expected.text if expected else None,
            got=got,
            hint=hint_of(fits),
            reason=f"{fault.reason} {in_words}".strip(),
            slips=list(dict.fromkeys(slip.name for slip in best.slips)),
            hint_fails_at=submission.number_of(best.matched)
            if best.slips and not best.is_whole
            else None,
            trouble=trouble,
        )

    @cached_property
    def _exact_lines(self) -> list[tuple[bytes, ReportLine]]:
        lines = report_lines(self._playthrough, self._playthrough.correct)
        return [(f"{line.text}\n".encode(), line) for line in lines]

    def _exact_mismatch(self, file: str, submission: Submission) -> Difference | None:
        """Describe the first line whose bytes differ from the report's, if there is one."""
        pairs = zip_longest(self._exact_lines, submission.data.splitlines(keepends=True))
        for index, (wanted, theirs) in enumerate(pairs):
            ours, line = wanted or (b"", None)
            if ours != theirs:
                got = (
                    submission.as_written[min(index, len(submission.as_written) - 1)]
                    if theirs
                    else None
                )
                why = _why_not_exact(line, theirs or b"", submission.encoding)
                difference = no_difference(file)
                difference |= {
                    "matches": False,
                    "line": index + 1,
                    "round": line.round_no if line else None,
                    "player": line.player if line else None,
                    "cause": "format",
                    "expected": line.text if line else None,
                    "got": got and got[: len(ours) + _MOST_EXTRA_CHARACTERS],
                    "reason": f"With --exact, {why}.",
                }
                return difference
        return None


def no_difference(file: str) -> Difference:
    return Difference(
        file=file,
        matches=True,
        line=None,
        round=None,
        player=None,
        cause=None,
        expected=None,
        got=None,
        hint=None,
        reason=None,
        slips=[],
        hint_fails_at=None,
        trouble=None,
    )


def _breaks_off(
    submission: Submission, index: int, expected: ReportLine, trouble: Trouble | None
) -> bool:
    """Return whether the output stops here: in mid-line, or with text that is no report."""
    got = submission.lines[index]
    if trouble == "no-report" or (trouble == "crashed" and (not index or is_error_message(got))):
        return True
    is_last = index == len(submission.lines) - 1 and submission.ends_mid_line
    return is_last and expected.text.startswith(got.rstrip("\ufffd"))


def _fault_of_stopping(expected: ReportLine, trouble: Trouble | None) -> tuple[Fault, int | None]:
    """Return the fault, and its round, of an output that stops before the expected line."""
    if expected.extra and not trouble:
        return Fault("analysis", "This line of the extra credit is missing."), None
    played = expected.round
    if played and played.outlasts_deck and trouble == "crashed":
        reason = f"The deck runs out in round {played.number}, and the report stops here."
        return Fault("last-round", reason), played.number
    reason = "" if trouble else _TROUBLES["cut-off"]
    return Fault("format", reason), expected.round_no


def _why_not_exact(line: ReportLine | None, theirs: bytes, encoding: str | None) -> str:
    ours = f"{line.text}\n".encode() if line else b""
    if encoding != "utf-8" and (not theirs.isascii() or b"\0" in theirs):
        return "the file must be UTF-8, with no byte-order mark"
    if ours.rstrip(b"\n") == theirs.rstrip(b"\r\n") and ours and theirs:
        return "each line ends with LF alone"
    if line and line.is_free and ours.strip() != theirs.strip():
        return "even a line that the handout leaves open must be the report's own"
    if line and (line.extra or not theirs) and not theirs.strip():
        return "the whole report must be there, with its extra credit"
    if not ours.strip() or not theirs.strip():
        return "blank lines count, and so does anything after the report"
    if ours.strip() == theirs.strip():
        return "spaces at the ends of a line count"
    return "start-up messages, colours, encodings and the form of the arrow count"
