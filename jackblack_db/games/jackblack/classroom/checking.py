"""Checking programs' output against the report that a deck and its players should give."""

import logging
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, zip_longest
from pathlib import Path
from typing import TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_FILE_BYTES
from jackblack_db.core.paths import FilePath, as_path, claim_input, is_same_file
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import printable
from jackblack_db.games.jackblack.classroom.differences import LineDifference
from jackblack_db.games.jackblack.classroom.expected import ReportLine, report_lines
from jackblack_db.games.jackblack.classroom.hand_faults import Cause, Evidence, Fault
from jackblack_db.games.jackblack.classroom.playthrough import Playthrough
from jackblack_db.games.jackblack.classroom.slips import SlipFit, SlipSearch, hint_of
from jackblack_db.games.jackblack.classroom.submission import Submission, Trouble, is_error_message

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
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


class Verdict(TypedDict):
    """One transcript's first difference that matters. If it `matches`, the rest is empty.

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


def check(
    setup: Setup,
    transcripts: Sequence[FilePath],
    *,
    exact: bool = False,
    skip: Sequence[FilePath] = (),
) -> list[Verdict]:
    """Compare each file with the report of an unshuffled JackBlack setup. Nothing is stored or run.

    "-" is standard input. A folder stands for its files, but for hidden ones and those in `skip`.
    Start-up messages, blank lines, trailing spaces, line ends, colours and encodings count only
    if `exact`.
    """
    if list(transcripts).count(STANDARD_INPUT) > 1:
        raise InputError("Standard input can be read only once.")
    checker, skipped = _Checker(setup, exact), list(map(as_path, skip))
    files = [file for given in transcripts for file in _files_of(given, skipped)]
    return [
        checker.verdict(
            printable(str(file or STANDARD_INPUT)), _read_start(file, checker.byte_limit + 1)
        )
        for file in files
    ]


def check_text(setup: Setup, text: str | bytes, *, exact: bool = False) -> Verdict:
    """Like `check`, for one program's output that is already in memory."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return _Checker(setup, exact).verdict(STANDARD_INPUT, data)


def _files_of(given: FilePath, skipped: Sequence[Path]) -> Sequence[Path | None]:
    """Return the files that a path stands for. None stands for standard input."""
    if given == STANDARD_INPUT:
        return [None]
    if not (path := as_path(given)).exists() or not given:
        raise InputError(f"File does not exist: {printable(str(given))}.")
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    for entry in sorted(path.iterdir()):
        if entry.name.startswith(".") or entry.name.lower() in _SYSTEM_FILES:
            continue
        if not entry.is_file():
            log.warning("Warning: Skipped %s, which is not a file.", entry)
        elif not any(is_same_file(entry, other) for other in skipped):
            files.append(entry)
    if not files:
        raise InputError(f"The folder {path} holds no files to check.")
    return files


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


class _Checker:
    """Checks any number of outputs against one setup, and shares its replays between them."""

    def __init__(self, setup: Setup, exact: bool) -> None:
        self._playthrough, self._exact = Playthrough(setup), exact
        self._search = SlipSearch(self._playthrough)
        self.byte_limit = min(
            _BYTES_FOR_ANY_DECK + _BYTES_PER_CARD * len(setup.deck), MAX_FILE_BYTES
        )

    def verdict(self, file: str, data: bytes) -> Verdict:
        submission = Submission(data[: self.byte_limit], is_whole=len(data) <= self.byte_limit)
        plain = self._search.fit(submission.lines)
        verdict = _matching_verdict(file)
        if not plain.is_whole or not submission.is_whole:
            verdict = self._mismatch(file, submission, plain)
        exact_verdict = self._exact_mismatch(file, submission) if self._exact else None
        # Report whichever difference comes first.
        if exact_verdict and (
            verdict["line"] is None or (exact_verdict["line"] or 0) < verdict["line"]
        ):
            return exact_verdict
        return verdict

    def _correct_lines(self, start: int) -> Iterator[ReportLine]:
        return islice(self._search.lines(self._playthrough.correct), start, None)

    def _mismatch(self, file: str, submission: Submission, plain: SlipFit) -> Verdict:
        """Describe the first line that differs, where `plain`, the fit with no slips, stops."""
        index, expected = plain.matched, plain.next_line
        # The file is too long if the report ends before half of its lines.
        is_too_long = next(self._correct_lines(len(submission.lines) // 2), None) is None
        trouble = submission.trouble(is_too_long=is_too_long)
        got = submission.lines[index] if index < len(submission.lines) else None
        longest = _MOST_EXTRA_CHARACTERS + (2 * len(expected.text) if expected else 0)
        if got and len(got) > longest:
            got = got[:longest] + "..."
        best, *equally_good = self._search.best_fits(submission.lines, plain)
        if expected is None:
            fault, round_no = Fault("format", "The report has ended, and the file goes on."), None
        elif got is None or _breaks_off(submission, index, expected, trouble):
            fault, round_no = _fault_of_stopping(expected, trouble)
        else:
            previous = next(self._correct_lines(index - 1)) if index else None
            later = [
                line[:longest] for line in submission.lines[index : index + _LINES_OF_EVIDENCE]
            ]
            evidence = Evidence(best.behaviour, later)
            difference = LineDifference(self._playthrough, previous, expected, got, evidence)
            fault, round_no = difference.fault()
        return Verdict(
            file=file,
            matches=False,
            line=submission.number_of(index),
            round=round_no,
            player=expected.player if expected else None,
            cause=fault.cause,
            expected=expected.text if expected else None,
            got=got,
            hint=hint_of([best, *equally_good]),
            reason=f"{fault.reason} {_TROUBLES[trouble] if trouble else ''}".strip(),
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

    def _exact_mismatch(self, file: str, submission: Submission) -> Verdict | None:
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
                why = _why_not_exact(ours, theirs or b"", submission.encoding)
                verdict = _matching_verdict(file)
                verdict |= {
                    "matches": False,
                    "line": index + 1,
                    "round": line.round_no if line else None,
                    "player": line.player if line else None,
                    "cause": "format",
                    "expected": line.text if line else None,
                    "got": got and got[: len(ours) + _MOST_EXTRA_CHARACTERS],
                    "reason": f"With --exact, {why}.",
                }
                return verdict
        return None


def _matching_verdict(file: str) -> Verdict:
    return Verdict(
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
    played = expected.round
    if played and played.outlasts_deck and trouble == "crashed":
        reason = f"The deck runs out in round {played.number}, and the report stops here."
        return Fault("last-round", reason), played.number
    reason = "" if trouble else _TROUBLES["cut-off"]
    return Fault("format", reason), expected.round_no


def _why_not_exact(ours: bytes, theirs: bytes, encoding: str | None) -> str:
    if encoding != "utf-8" and (not theirs.isascii() or b"\0" in theirs):
        return "the file must be UTF-8, with no byte-order mark"
    if ours.rstrip(b"\n") == theirs.rstrip(b"\r\n") and ours and theirs:
        return "each line ends with LF alone"
    if not ours.strip() or not theirs.strip():
        return "blank lines count, and so does anything after the report"
    if ours.strip() == theirs.strip():
        return "spaces at the ends of a line count"
    return "start-up messages, colours, encodings and the form of the arrow count"
