"""Comparing a program's output with the right report: its first difference, and its marks."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import islice, zip_longest
from typing import Literal, NamedTuple, TypedDict

from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.audit import Auditor, suspects_for
from jackblack_db.classroom.expected import ReportLine, report_lines
from jackblack_db.classroom.marks import Audit, Flaw, Marks, Rubric, charges
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.printout import Printout, Trouble
from jackblack_db.classroom.slips import Slip, SlipFit, SlipSearch, hint_of
from jackblack_db.core.limits import MAX_FILE_BYTES
from jackblack_db.core.runs import Record, Setup

Cause = Literal[
    "start-up", "card", "word-value", "symbol-value", "total", "hit-or-stand", "result",
    "last-round", "tally", "analysis", "format",
]  # fmt: skip
CAUSE_OF_PART: Mapping[str, Cause] = {
    "start-up": "start-up",
    "dealing": "card",
    "word-values": "word-value",
    "symbols": "symbol-value",
    "hitting": "hit-or-stand",
    "results": "result",
    "last-round": "last-round",
    "tally": "tally",
}

# A program that loops can fill a disk, so only this much is read. It is far more than any report.
_BYTES_FOR_ANY_DECK = 2**20
_BYTES_PER_CARD = 1_000
# A line is shortened once it is about this much longer than the expected one.
_MOST_EXTRA_CHARACTERS = 400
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


class _Whose(TypedDict):
    student: str | None
    student_id: str | None
    file: str
    source_hash: str | None


class Verdict(_Whose, Marks, Difference):
    """One transcript's first difference that matters, and its marks.

    If it `matches`, the fields from `line` to `trouble` are empty. `score` is out of
    `max_score`, `extra_credit_score` comes on top, and `marks` has each part's share.
    """


class ProgramVerdict(Verdict):
    """A program's verdict on the smallest game found that it fails, and its marks over all games.

    `deck` and `players` are that game's card and player lines, `arguments` is what the program was
    given, and `errors` ends what it wrote to standard error. Of all the `tests`, it `passed` some
    and `failed` some; after it loops, others are not run. `command` repeats the check.
    """

    deck: list[str] | None
    players: list[str] | None
    arguments: list[str] | None
    errors: list[str] | None
    tests: int
    passed: int
    failed: int
    seed: int
    command: str


class Ending(NamedTuple):
    """What is known to have gone wrong with a program's process, by name and in words."""

    trouble: Trouble
    reason: str


def no_difference() -> Difference:
    return Difference(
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


def difference_at(line_no: int, expected: ReportLine | None, got: str | None) -> Difference:
    """Return a difference that has no reason or hint yet."""
    return {
        **no_difference(),
        "matches": False,
        "line": line_no,
        "round": expected.round_no if expected else None,
        "player": expected.player if expected else None,
        "cause": "format",
        "expected": expected.text if expected else None,
        "got": got,
    }


class Checker:
    """Checks any number of outputs against one setup, and shares its replays between them."""

    def __init__(self, setup: Setup, rubric: Rubric, *, may_garble: bool = True) -> None:
        self._playthrough, self._rubric = Playthrough(setup), rubric
        allowances = Allowances(
            self._playthrough,
            require_extra_credit=rubric.require_extra_credit,
            may_garble=may_garble,
        )
        self._search = SlipSearch(allowances)
        self.auditor = Auditor(allowances)
        self.byte_limit = min(
            _BYTES_FOR_ANY_DECK + _BYTES_PER_CARD * len(setup.deck), MAX_FILE_BYTES
        )

    def read(self, data: bytes) -> Printout:
        return Printout(data[: self.byte_limit], is_whole=len(data) <= self.byte_limit)

    def verdict(self, data: bytes, ending: Ending | None = None) -> Record:
        """Return the fields of a `Verdict`, but for whose it is."""
        audit = self.audit(printout := self.read(data))
        difference = self.difference(printout, audit, charges([audit]), ending=ending)
        return {**self._rubric.marks([audit]), **difference}

    def matches(self, printout: Printout) -> bool:
        """Say what `difference` would, without the search for slips."""
        is_right = printout.is_whole and self._search.fit(printout).is_whole
        return is_right and not self._exact_mismatch(printout)

    def audit(self, printout: Printout) -> Audit:
        fit = self._search.fit(printout)
        audit = self.auditor.audit(printout, fit)
        if not (exact := self._earlier_exact_mismatch(printout, fit)):
            return audit
        line = self._every_line[min(exact["line"] or 1, len(self._every_line)) - 1]
        flaw = Flaw(suspects_for(line), exact["reason"] or "", 0, exact["got"], is_format=True)
        return audit.with_flaws([flaw])

    def slips_in_play(self, printout: Printout) -> list[tuple[Slip, ...]]:
        """Return the sets of slips that fit best, if they explain every round of the output."""
        fits = self._search.best_fits(printout, self._search.fit(printout))
        stop = fits[0].next_line
        return [] if stop and stop.round else [fit.slips for fit in fits]

    def difference(
        self,
        printout: Printout,
        audit: Audit,
        charged: Collection[str],
        slips: Sequence[tuple[Slip, ...]] | None = None,
        ending: Ending | None = None,
    ) -> Difference:
        """Describe the audit's first flaw, whose cause is the part that was `charged` for it.

        A hint is one of these sets of `slips`, if any are given. With no `ending`, any trouble
        with the program is guessed from its output.
        """
        plain = self._search.fit(printout)
        if exact := self._earlier_exact_mismatch(printout, plain):
            return exact
        if plain.is_whole and printout.is_whole and not ending:
            return no_difference()
        ending = ending or self._guessed_ending(printout)
        expected, got = plain.next_line, printout.line_at(plain.matched)
        longest = _MOST_EXTRA_CHARACTERS + (2 * len(expected.text) if expected else 0)
        shown = got[:longest] + "..." if got and len(got) > longest else got
        difference = difference_at(printout.number_of(plain.matched), expected, shown)
        difference["cause"], reason = _cause_and_reason(audit, charged, expected, ending)
        difference["reason"] = f"{reason} {ending.reason if ending else ''}".strip()
        difference["trouble"] = ending.trouble if ending else None
        last = expected.round if expected and expected.topic == "end" else None
        if last and difference["cause"] == "last-round":
            difference["round"] = last.number + self._playthrough.is_reported(last)
        if slips is None:
            fits = self._search.best_fits(printout, plain)
        else:
            tried = (self._search.fit(printout, one_set) for one_set in slips)
            fits = [fit for fit in tried if fit.reach > plain.reach] or [plain]
        difference["hint"] = hint_of(fits)
        difference["slips"] = list(dict.fromkeys(slip.name for slip in fits[0].slips))
        if fits[0].slips and not fits[0].is_whole:
            difference["hint_fails_at"] = printout.number_of(fits[0].matched)
        return difference

    def _guessed_ending(self, printout: Printout) -> Ending | None:
        # The file is too long if the report ends before half of its lines.
        report = self._search.lines(self._playthrough.correct)
        is_too_long = next(islice(report, len(printout.lines) // 2, None), None) is None
        trouble = printout.trouble(is_too_long=is_too_long)
        return Ending(trouble, _TROUBLES[trouble]) if trouble else None

    def _earlier_exact_mismatch(self, printout: Printout, plain: SlipFit) -> Difference | None:
        """Return what --exact finds, unless a difference that always counts is no later."""
        exact = self._exact_mismatch(printout)
        is_first = exact and (exact["line"] or 0) < printout.number_of(plain.matched)
        return exact if is_first or plain.is_whole else None

    @cached_property
    def _every_line(self) -> list[ReportLine]:
        return list(report_lines(self._playthrough, self._playthrough.correct))

    def _exact_mismatch(self, printout: Printout) -> Difference | None:
        """With --exact, describe the first line whose bytes differ from the report's, if any."""
        if not self._rubric.exact:
            return None
        pairs = zip_longest(self._every_line, printout.data.splitlines(keepends=True))
        for index, (line, theirs) in enumerate(pairs):
            ours = f"{line.text}\n".encode() if line else b""
            if ours == theirs:
                continue
            got = None
            if theirs:
                written = printout.as_written[min(index, len(printout.as_written) - 1)]
                got = written[: len(ours) + _MOST_EXTRA_CHARACTERS]
            why = _why_not_exact(line, ours, theirs or b"", printout.encoding)
            return difference_at(index + 1, line, got) | {"reason": f"With --exact, {why}."}
        return None


def _cause_and_reason(
    audit: Audit, charged: Collection[str], expected: ReportLine | None, ending: Ending | None
) -> tuple[Cause, str]:
    if (flaw := audit.first) is None:
        return "format", "Every required line of the report is right."
    if flaw is audit.stop and expected:
        played = expected.round
        if played and played.outlasts_deck and ending and ending.trouble == "crashed":
            return "last-round", f"The deck runs out in round {played.number}, and it stops here."
        return "format", "" if ending else flaw.reason
    if flaw.is_format:
        return "format", flaw.reason
    part = next((part for part in flaw.suspects if part in charged), flaw.part)
    is_total = part == "results" and expected and expected.topic == "hand"
    return "total" if is_total else CAUSE_OF_PART.get(part, "analysis"), flaw.reason


def _why_not_exact(
    line: ReportLine | None, ours: bytes, theirs: bytes, encoding: str | None
) -> str:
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
