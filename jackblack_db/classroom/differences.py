"""Naming the cause of a line that differs, and saying why the report's line is right."""

import re
from itertools import zip_longest
from typing import NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.expected import ReportLine
from jackblack_db.classroom.hand_faults import Evidence, Fault, hand_fault
from jackblack_db.classroom.line_shapes import (
    FINAL_TALLY,
    HEADING,
    RESULT,
    read_average,
    read_counts,
    read_hand,
    read_words,
)
from jackblack_db.classroom.playthrough import PlayedRound, Playthrough
from jackblack_db.classroom.submission import reads_as
from jackblack_db.core.text import counted, quoted

_WORDS_RULE = "Each word is listed once, in the order in which it first wins; a tie is no win."


class LineDifference(NamedTuple):
    """The first line that differs from the report."""

    playthrough: Playthrough
    expected: ReportLine
    got: str
    evidence: Evidence

    def fault(self) -> tuple[Fault, int | None]:
        """Return the fault, and the number of the round that it is in."""
        line = self.expected
        if line.topic == "end":
            return self._check_end()
        checks = {
            "player": self._check_player,
            "heading": self._check_heading,
            "hand": self._check_hand,
            "result": self._check_result,
            "tally": self._check_tally,
            "average": self._check_average,
            "words": self._check_words,
        }
        # A check returns None if the content is right, which leaves only the format to blame.
        fault = checks[line.topic]() if line.topic in checks else None
        return fault or self._format_fault(), line.round_no

    @property
    def _round(self) -> PlayedRound:
        assert self.expected.round
        return self.expected.round

    def _format_fault(self, advice: str = "") -> Fault:
        return Fault("format", why_format(self.expected.text, self.got) + advice)

    def _check_player(self) -> Fault:
        return self._format_fault(
            " The players file gives the names, their order and the max hits."
        )

    def _check_heading(self) -> Fault | None:
        return Fault("last-round", why_played(self._round)) if FINAL_TALLY.match(self.got) else None

    def _check_end(self) -> tuple[Fault, int | None]:
        """Explain a line that stands where the final tally should begin."""
        if not HEADING.match(self.got) and not read_hand(self.got):
            return self._format_fault(), None
        last = self._round
        if not self.playthrough.is_reported(last):
            reason = f"{_shortfall(last)} With --last-round drop it is not played."
            return Fault("last-round", reason), last.number
        reason = f"Round {last.number} drew the deck's last card, so no round follows it."
        return Fault("last-round", reason), last.number + 1

    def _check_hand(self) -> Fault | None:
        hand, shown = self.expected.hand, read_hand(self.got)
        if shown and reads_as(shown.name, hand.player.name):
            return hand_fault(self.playthrough, hand, shown, self.evidence)
        if self._round.outlasts_deck and (FINAL_TALLY.match(self.got) or RESULT.match(self.got)):
            return Fault("last-round", why_played(self._round))
        return self._format_fault(" Every player has a line, in seat order.") if shown else None

    def _check_result(self) -> Fault | None:
        if self.expected.is_free:
            return Fault("result", "Everyone is bust, so all lose, and nobody wins or ties.")
        leaders = [hand.player.name for hand in self._round.leaders]
        if shown := RESULT.match(self.got):
            names = re.split(r",? and |[,& ]+", shown["names"].strip())
            same_names = len(names) == len(leaders) and all(map(reads_as, names, leaders))
            says_winner = shown["winner"] is not None
            if same_names and says_winner == (len(leaders) == 1):
                return None
        elif not HEADING.match(self.got) and not FINAL_TALLY.match(self.got):
            return None
        totals = {hand.player.name: hand.total for hand in self._round.hands}
        shown_totals = scoring.listed(f"{name} {total}" for name, total in totals.items())
        return Fault(
            "result",
            f"The totals are {shown_totals}. {scoring.why_result(totals, self._round.target)}",
        )

    def _check_tally(self) -> Fault | None:
        ours, theirs = read_counts(self.expected.text), read_counts(self.got)
        if any(ours[kind] != number for kind, number in theirs.items()):
            return Fault("tally", self.expected.explanation)
        return None

    def _has_same_label(self) -> bool:
        ours, theirs = (text.partition(":")[0].lower() for text in (self.expected.text, self.got))
        return ours.split() == theirs.split()

    def _check_average(self) -> Fault | None:
        if not self._has_same_label():
            return None
        if read_average(self.got) == read_average(self.expected.text):
            return self._format_fault(" An average has two decimals, and then a full stop.")
        return Fault("analysis", self.expected.explanation)

    def _check_words(self) -> Fault | None:
        reason = why_words(self.expected.text, self.got) if self._has_same_label() else None
        return Fault("analysis", reason) if reason else None


def why_format(expected: str, got: str) -> str:
    """Quote two different lines from where they part."""
    column = next(n for n, (a, b) in enumerate(zip_longest(expected, got)) if a != b)
    if column == 0 and got.strip().casefold()[:3] != expected.casefold()[:3]:
        return "This line should not be here, or one is missing."
    if expected[column : column + 1].isalnum() or got[column : column + 1].isalnum():
        # The lines part inside a word, so quote them from the start of that word.
        column = expected.rfind(" ", 0, column) + 1
    ours, theirs = (
        quoted(rest) if rest else "nothing" for rest in (expected[column:], got[column:])
    )
    return f"From column {column + 1} the report has {ours}, and this line has {theirs}."


def why_words(expected: str, got: str) -> str | None:
    """Say where two lists of winning words part, if they do."""
    for number, words in enumerate(zip_longest(read_words(expected), read_words(got)), 1):
        if words[0] != words[1]:
            right, wrong = (quoted(word) if word else "the end of the list" for word in words)
            return f"At word {number} comes {right}, not {wrong}. {_WORDS_RULE}"
    return None


def why_played(played: PlayedRound) -> str:
    if played.outlasts_deck:
        return f"{_shortfall(played)} It is played to its end, with the deck started again."
    left = counted(played.cards_left, "card")
    return f"The deck still holds {left}, and round {played.number} needs {played.cards_needed}."


def _shortfall(played: PlayedRound) -> str:
    needed = counted(played.cards_needed, "card")
    return f"Round {played.number} needs {needed}, and the deck holds only {played.cards_left}."
