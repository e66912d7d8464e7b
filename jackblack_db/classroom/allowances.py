"""What the handout leaves open, and so must be accepted in a program's output."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from jackblack_db.classroom import scoring
from jackblack_db.classroom.expected import ReportLine
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.printout import (
    FINAL_TALLY,
    HEADING,
    Printout,
    is_error_message,
    read_hand,
    read_words,
    reads_as,
    subject_of,
)

Comparison = Literal["agrees", "left-out", "differs"]

SAYS_WIN = re.compile(r"(?i)\b(?:winners?|wins?|won)\b")
SAYS_TIE = re.compile(r"(?i)\bti(?:e[ds]?)\b")
_RESULT = re.compile(r"(?i)\s*(?:winners?|tied?)\b[: ]*(?P<names>.*?)\.?$")
_DENIES_RESULT = re.compile(r"(?i)\b(?:no|none|nobody|neither|not)\b")


class Allowances:
    """Compares the report with an output, a line at a time.

    A console `may_garble` what a student saved. Nothing comes between us and a program that we run.
    """

    def __init__(
        self, playthrough: Playthrough, *, require_extra_credit: bool, may_garble: bool
    ) -> None:
        self.playthrough, self._require_extra_credit = playthrough, require_extra_credit
        self._may_garble = may_garble

    def reads_as(self, got: str, expected: str) -> bool:
        return reads_as(got, expected) if self._may_garble else got == expected

    def compare(self, line: ReportLine, printout: Printout, index: int) -> Comparison:
        """Say whether `printout.lines[index]` will do, or else whether the line is optional."""
        got = printout.line_at(index)
        if got is not None and self.reads_as(got, self.with_choices_of(got, line)):
            return "agrees"
        if line.is_free:
            if got is None or _is_other_business(got, line):
                return "left-out"
            return "agrees" if self.will_do(got, line) else "differs"
        is_optional = line.extra is not None and not self._require_extra_credit
        return "left-out" if is_optional and line.extra not in printout.extras else "differs"

    def with_choices_of(self, got: str, line: ReportLine) -> str:
        """Return the line with the program's own order of words, or its equal choice of symbols."""
        if line.topic == "words" and set(words := read_words(got)) == set(read_words(line.text)):
            label = line.text.partition(":")[0]
            return f"{label}: {', '.join(words)}." if words else line.text
        shown = read_hand(got) if line.topic == "hand" else None
        if shown and scoring.is_as_good((hand := line.hand).cards, shown.values, hand.values):
            is_bust = hand.total > self.playthrough.rules.target
            cards = map(scoring.card_text, hand.cards, shown.values)
            return scoring.hand_text(hand.player.name, cards, hand.total, is_bust=is_bust)
        return line.text

    def will_do(self, got: str, line: ReportLine) -> bool:
        """Whether it may stand for a free line: it is text, and claims no winner and no word."""
        if line.topic == "result" and self.names_a_winner(got):
            return False
        words = set(read_words(got)) - {"none"} if line.topic == "words" else set()
        return got.expandtabs().isprintable() and not (words and words <= self._words_in_deck)

    def names_a_winner(self, line: str) -> bool:
        """Whether the line says that some player won or tied."""
        named = self.players_named(line)
        if (result := _RESULT.match(line)) and result["names"].partition(" ")[0] in named:
            return True
        # A player may be called Nobody, or Won.
        for name in named:
            line = line.replace(name, "", 1)
        announces = SAYS_WIN.search(line) or SAYS_TIE.search(line)
        return bool(named and announces and not _DENIES_RESULT.search(line))

    def players_named(self, line: str) -> list[str]:
        words = set(_words_in(line))
        names = (player.name for player in self.playthrough.players)
        return [name for name in names if any(reads_as(word, name) for word in words)]

    @cached_property
    def _words_in_deck(self) -> set[str]:
        return {card.face for card in self.playthrough.setup.deck.cards if card.kind == "word"}


def _is_other_business(got: str, free: ReportLine) -> bool:
    """Whether the program has left the free line out, and gone on to something else."""
    if HEADING.match(got) or FINAL_TALLY.match(got) or read_hand(got) or is_error_message(got):
        return True
    return free.topic != "result" and subject_of(got) not in (None, subject_of(free.text))


def _words_in(line: str) -> Iterable[str]:
    """Split a line where a name may end, keeping any marks that are inside a name."""
    for word in line.split():
        yield from (word, word.removesuffix(","), word.removesuffix("."))
        yield from re.split(r"[,:.!&']", word)
