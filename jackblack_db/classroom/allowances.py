"""Where a program's output may differ from the report, because the handout allows it."""

import re
from functools import cached_property
from typing import Literal

from jackblack_db.classroom.expected import ReportLine
from jackblack_db.classroom.line_shapes import (
    FINAL_TALLY,
    HEADING,
    RESULT,
    extra_of,
    read_hand,
    read_words,
    words_in,
)
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.submission import Submission, is_error_message, reads_as

Comparison = Literal["agrees", "left-out", "differs"]

_ANNOUNCES_RESULT = re.compile(r"(?i)\b(?:winners?|wins?|won|tie[ds]?)\b")
_DENIES_RESULT = re.compile(r"(?i)\b(?:no|none|nobody|neither|not)\b")


class Allowances:
    """Compares the report with an output, one line at a time."""

    def __init__(self, playthrough: Playthrough, *, require_extra_credit: bool) -> None:
        self._playthrough, self._require_extra_credit = playthrough, require_extra_credit

    def compare(self, line: ReportLine, submission: Submission, index: int) -> Comparison:
        """Say whether `submission.lines[index]` will do, or else whether the line is optional."""
        got = submission.lines[index] if index < len(submission.lines) else None
        if got is not None and reads_as(got, line.text):
            return "agrees"
        if line.is_free and line.topic == "result":
            if got is None or _is_other_business(got):
                return "left-out"
            return "differs" if self.names_a_winner(got) else "agrees"
        if line.is_free:
            if got is None or extra_of(got) != line.extra:
                return "left-out"
            return "differs" if self.lists_words(got) else "agrees"
        is_optional = line.extra is not None and not self._require_extra_credit
        return "left-out" if is_optional and line.extra not in submission.extras else "differs"

    def names_a_winner(self, line: str) -> bool:
        """Whether the line says that some player won or tied."""
        named = self.players_named(line)
        if (result := RESULT.match(line)) and result["names"].partition(" ")[0] in named:
            return True
        # A player may be called Nobody, or Won.
        for name in named:
            line = line.replace(name, "", 1)
        return bool(named and _ANNOUNCES_RESULT.search(line) and not _DENIES_RESULT.search(line))

    def players_named(self, line: str) -> list[str]:
        words = set(words_in(line))
        names = (player.name for player in self._playthrough.players)
        return [name for name in names if any(reads_as(word, name) for word in words)]

    def lists_words(self, line: str) -> bool:
        """Whether the line lists words of the deck, and does not just say that there are none."""
        words = set(read_words(line)) - {"none"}
        return bool(words) and words <= self._words_in_deck

    @cached_property
    def _words_in_deck(self) -> set[str]:
        return {card.face for card in self._playthrough.setup.deck.cards if card.kind == "word"}


def _is_other_business(line: str) -> bool:
    """Whether a line after a round's hands is something other than its result."""
    return bool(
        HEADING.match(line) or FINAL_TALLY.match(line) or read_hand(line) or is_error_message(line)
    )
