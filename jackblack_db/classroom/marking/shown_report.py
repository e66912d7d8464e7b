"""Sorting a program's lines into its opening, its rounds and its closing figures."""

from dataclasses import dataclass, field

from jackblack_db.classroom.line_shapes import (
    ANALYSIS_TITLE,
    FINAL_TALLY,
    HEADING,
    REQUIRED_AVERAGE,
    ShownHand,
    read_counts,
    read_hand,
)
from jackblack_db.classroom.submission import Submission, is_error_message, reads_as
from jackblack_db.core.runs import Player

_LONGEST_HAND_READ = 10_000


@dataclass
class ShownRound:
    """A round's lines, as indexes into `Submission.lines`. Its `hands` are by seat, from 0."""

    start: int
    has_heading: bool
    hands: dict[int, tuple[int, ShownHand]] = field(default_factory=dict)
    others: list[int] = field(default_factory=list)


class ShownReport:
    """`opening` and `closing` index the lines before and after the rounds. `end` is past all."""

    def __init__(self, submission: Submission, players: list[Player]) -> None:
        self.lines, self._players = submission.lines, players
        self.opening: list[int] = []
        self.rounds: list[ShownRound] = []
        self.closing: list[int] = []
        # A line that was cut short, or an error message, says nothing about any part.
        is_cut = submission.ends_mid_line and not submission.is_finished
        self.end = max(0, len(self.lines) - is_cut) if submission.has_report else 0
        for index, line in enumerate(self.lines[: self.end]):
            if not self._read(index, line):
                self.end = index
                break

    def _read(self, index: int, line: str) -> bool:
        """Put a line in its place. Return False if it is the start of an error message."""
        hand = read_hand(line, partly=True) if len(line) <= _LONGEST_HAND_READ else None
        seat = self._seat_of(hand.name) if hand else None
        if hand and seat is not None and not self.closing:
            if not self.rounds or seat in self.rounds[-1].hands:
                self.rounds.append(ShownRound(index, has_heading=False))
            self.rounds[-1].hands[seat] = index, hand
        elif index and is_error_message(line) and not read_counts(line) and "Max Hit" not in line:
            return False
        elif self.closing or FINAL_TALLY.match(line) or (self.rounds and _opens_analysis(line)):
            self.closing.append(index)
        elif len(read_counts(line)) == 3:
            self.closing += [*self._take_reworded_title(), index]
        elif HEADING.match(line):
            self.rounds.append(ShownRound(index, has_heading=True))
        else:
            (self.rounds[-1].others if self.rounds else self.opening).append(index)
        return True

    def _take_reworded_title(self) -> list[int]:
        """Take the line above the tally out of the last round, unless it is the round's result."""
        if not self.rounds:
            return []
        last = self.rounds[-1]
        has_result = not all(hand.is_bust for _, hand in last.hands.values())
        return [last.others.pop()] if len(last.others) > has_result else []

    def _seat_of(self, name: str) -> int | None:
        return next((n for n, p in enumerate(self._players) if reads_as(name, p.name)), None)


def _opens_analysis(line: str) -> bool:
    return bool(ANALYSIS_TITLE.match(line) or REQUIRED_AVERAGE.match(line))
