"""Comparing a program's output with the right report: its first difference, and its marks."""

import logging
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple, TypedDict

from jackblack_db.classroom.audit import GOES_ON, Auditor, suspects_for
from jackblack_db.classroom.differences import Cause, Diagnosis, LineDifference
from jackblack_db.classroom.expected import EXTRAS, ReportLine, report_lines
from jackblack_db.classroom.marks import (
    Audit,
    Flaw,
    Marks,
    Rubric,
    checked_points,
)
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.printout import Allowances, Printout, Trouble, is_error_message
from jackblack_db.classroom.slips import Slip, SlipFit, SlipSearch, hint_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_FILE_BYTES
from jackblack_db.core.paths import FilePath, as_path, claim_input, is_same_file
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import printable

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

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")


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


class _Named(TypedDict):
    file: str


class Verdict(_Named, Difference, Marks):
    """One transcript's first difference that matters, and its marks.

    If it `matches`, the fields from `line` to `trouble` are empty. `score` includes the
    `extra_credit` earned, and `marks` has each part's share of it.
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


def difference_at(
    line_no: int, diagnosis: Diagnosis, expected: ReportLine | None, got: str | None
) -> Difference:
    """Return a difference that has no hint yet."""
    return {
        **no_difference(),
        "matches": False,
        "line": line_no,
        "round": diagnosis.round_no,
        "player": expected.player if expected else None,
        "cause": diagnosis.cause,
        "expected": expected.text if expected else None,
        "got": got,
        "reason": diagnosis.reason,
    }


class Checker:
    """Checks any number of outputs against one setup, and shares its replays between them."""

    def __init__(self, setup: Setup, rubric: Rubric) -> None:
        self._playthrough, self._rubric = Playthrough(setup), rubric
        allowances = Allowances(self._playthrough, require_extra_credit=rubric.require_extra_credit)
        self._search = SlipSearch(allowances)
        self.auditor = Auditor(allowances)
        self.byte_limit = min(
            _BYTES_FOR_ANY_DECK + _BYTES_PER_CARD * len(setup.deck), MAX_FILE_BYTES
        )

    def read(self, data: bytes) -> Printout:
        return Printout(data[: self.byte_limit], is_whole=len(data) <= self.byte_limit)

    def verdict(self, file: str, data: bytes) -> Verdict:
        printout = self.read(data)
        marks = self._rubric.marks([self.audit(printout)])
        return {"file": file, **self.difference(printout), **marks}

    def matches(self, printout: Printout) -> bool:
        """Say what `difference` would, without the search for slips."""
        is_right = printout.is_whole and self._search.fit(printout).is_whole
        return is_right and not self._exact_mismatch(printout)

    def audit(self, printout: Printout) -> Audit:
        audit = self.auditor.audit(printout, self._search.fit(printout))
        has_fault = audit.stop or any(flaw.part not in EXTRAS for flaw in audit.flaws)
        if has_fault or not (exact := self._exact_mismatch(printout)):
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
        slips: Sequence[tuple[Slip, ...]] | None = None,
        ending: Ending | None = None,
    ) -> Difference:
        """Find the first difference. A hint is one of these sets of `slips`, if any are given.

        With no `ending`, any trouble with the program is guessed from its output.
        """
        plain = self._search.fit(printout)
        exact = self._exact_mismatch(printout)
        if plain.is_whole and printout.is_whole and not ending:
            return exact or no_difference()
        # Report whichever difference comes first.
        if exact and (exact["line"] or 0) < printout.number_of(plain.matched):
            return exact
        if slips is None:
            fits = self._search.best_fits(printout, plain)
        else:
            tried = (self._search.fit(printout, one_set) for one_set in slips)
            fits = [fit for fit in tried if fit.reach > plain.reach] or [plain]
        return self._mismatch(printout, plain, fits, ending or self._guessed_ending(printout))

    def _guessed_ending(self, printout: Printout) -> Ending | None:
        # The file is too long if the report ends before half of its lines.
        report = self._search.lines(self._playthrough.correct)
        is_too_long = next(islice(report, len(printout.lines) // 2, None), None) is None
        trouble = printout.trouble(is_too_long=is_too_long)
        return Ending(trouble, _TROUBLES[trouble]) if trouble else None

    def _mismatch(
        self, printout: Printout, plain: SlipFit, fits: Sequence[SlipFit], ending: Ending | None
    ) -> Difference:
        """Describe the first line that differs, where `plain`, the fit with no slips, stops."""
        index, expected, best = plain.matched, plain.next_line, fits[0]
        trouble = ending.trouble if ending else None
        got = printout.line_at(index)
        longest = _MOST_EXTRA_CHARACTERS + (2 * len(expected.text) if expected else 0)
        if got and len(got) > longest:
            got = got[:longest] + "..."

        if expected is None:
            reason = GOES_ON if got else "Every required line of the report is right."
            diagnosis = Diagnosis("format", reason)
        elif got is None or _breaks_off(printout, index, expected, trouble):
            diagnosis = _why_it_stops(expected, trouble)
        else:
            later = [line[:longest] for line in printout.lines[index : index + _LINES_OF_EVIDENCE]]
            line = LineDifference(self._playthrough, expected, got, best.behaviour, later)
            diagnosis = line.diagnosis()

        difference = difference_at(printout.number_of(index), diagnosis, expected, got)
        difference["hint"] = hint_of(fits)
        difference["slips"] = list(dict.fromkeys(slip.name for slip in best.slips))
        if best.slips and not best.is_whole:
            difference["hint_fails_at"] = printout.number_of(best.matched)
        if ending:
            difference["trouble"] = ending.trouble
            difference["reason"] = f"{diagnosis.reason} {ending.reason}".strip()
        return difference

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
            diagnosis = Diagnosis("format", f"With --exact, {why}.", line and line.round_no)
            return difference_at(index + 1, diagnosis, line, got)
        return None


def _breaks_off(
    printout: Printout, index: int, expected: ReportLine, trouble: Trouble | None
) -> bool:
    """Return whether the output stops here: in mid-line, or with text that is no report."""
    got = printout.lines[index]
    if trouble == "no-report" or (trouble == "crashed" and (not index or is_error_message(got))):
        return True
    is_last = index == len(printout.lines) - 1 and printout.ends_mid_line
    return is_last and expected.text.startswith(got.rstrip("\ufffd"))


def _why_it_stops(expected: ReportLine, trouble: Trouble | None) -> Diagnosis:
    """Explain an output that stops before the expected line."""
    if expected.extra and not trouble:
        return Diagnosis("analysis", "This line of the extra credit is missing.")
    played = expected.round
    if played and played.outlasts_deck and trouble == "crashed":
        reason = f"The deck runs out in round {played.number}, and the report stops here."
        return Diagnosis("last-round", reason, played.number)
    return Diagnosis("format", "" if trouble else _TROUBLES["cut-off"], expected.round_no)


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


def check(
    setup: Setup,
    transcripts: Sequence[FilePath],
    *,
    exact: bool = False,
    skip: Sequence[FilePath] = (),
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
) -> list[Verdict]:
    """Compare each file with the report of an unshuffled JackBlack setup, and mark it.

    "-" is standard input. A folder stands for its files, but for hidden ones and those in `skip`.
    What the handout leaves open, and how the output was captured, count only if `exact`.
    `points` changes what some parts are worth. Nothing is stored or run.
    """
    if list(transcripts).count(STANDARD_INPUT) > 1:
        raise InputError("Standard input can be read only once.")
    checker = Checker(setup, Rubric(exact, require_extra_credit, checked_points(points)))
    files = [file for given in transcripts for file in _files_of(given, skip)]
    verdicts = []
    for file in files:
        data = _read_start(file, checker.byte_limit + 1)
        verdicts.append(checker.verdict(printable(str(file or STANDARD_INPUT)), data))
    return verdicts


def check_text(
    setup: Setup,
    text: str | bytes,
    *,
    exact: bool = False,
    require_extra_credit: bool = False,
    points: Mapping[str, float] | None = None,
) -> Verdict:
    """Like `check`, for one program's output that is already in memory."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    rubric = Rubric(exact, require_extra_credit, checked_points(points))
    return Checker(setup, rubric).verdict(STANDARD_INPUT, data)


def existing_path(given: FilePath) -> Path:
    if not (path := as_path(given)).exists() or not given:
        raise InputError(f"File does not exist: {printable(str(given))}.")
    return path


def work_in(
    folder: Path, skip: Sequence[FilePath], noun: str, is_work: Callable[[Path], bool]
) -> list[Path]:
    """Return the students' work in a class's folder. `noun` says what `is_work` looks for."""
    found: list[Path] = []
    for entry in sorted(folder.iterdir()):
        is_hidden = entry.name.startswith(".") or entry.name.lower() in _SYSTEM_FILES
        if is_hidden or any(is_same_file(entry, as_path(other)) for other in skip):
            continue
        if is_work(entry):
            found.append(entry)
        else:
            log.warning("Warning: Skipped %s, which is not a %s.", entry, noun)
    if not found:
        raise InputError(f"The folder {folder} holds no {noun}s to check.")
    return found


def _files_of(given: FilePath, skip: Sequence[FilePath]) -> Sequence[Path | None]:
    """Return the files that a path stands for. None stands for standard input."""
    if given == STANDARD_INPUT:
        return [None]
    path = existing_path(given)
    return work_in(path, skip, "file", Path.is_file) if path.is_dir() else [path]


def _read_start(path: Path | None, size: int) -> bytes:
    if path is None:
        # In a notebook, standard input has no binary buffer.
        data: str | bytes = getattr(sys.stdin, "buffer", sys.stdin).read(size)
        return data.encode(errors="replace") if isinstance(data, str) else data
    claim_input(path)
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
