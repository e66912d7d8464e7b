"""Naming the cause of a line that differs, and saying why the report's line is right."""

import re
from itertools import zip_longest
from typing import NamedTuple

from jackblack_db.core.text import counted, quoted
from jackblack_db.games.jackblack.classroom import scoring
from jackblack_db.games.jackblack.classroom.expected import Line
from jackblack_db.games.jackblack.classroom.hand_lines import Evidence, Fault, hand_fault, read_hand
from jackblack_db.games.jackblack.classroom.submission import reads_as
from jackblack_db.games.jackblack.classroom.table import Round, Table

_HEADING = re.compile(r"(?i)\W*round\W*(\d{1,20})\W*$")
_ENDING = re.compile(r"(?i)\W*final tally")
_RESULT = re.compile(r"(?i)\s*(?:(winners?)|tied?)\b[: ]*(.*?)\.?$")
_TALLY = re.compile(r"(?i)(wins?|loss(?:es)?|ties?)\W*?(-?\d{1,20})")
_FIGURE = re.compile(r"-?\d{1,20}(?:[.,]\d+)?")
_WORDS_RULE = "Each word is listed once, in the order in which it first wins; a tie is no win."


class Difference(NamedTuple):
    """The first line that is not the report's. `previous` is the last line that was."""

    table: Table
    previous: Line | None
    expected: Line
    got: str
    evidence: Evidence

    def fault(self) -> tuple[Fault, int | None]:
        """The fault, and the number of the round that it is in."""
        line, previous = self.expected, self.previous
        if previous and previous.part == "hand" and line.part in ("heading", "end"):
            assert previous.round
            if fault := self._after_all_bust():
                return fault, previous.round.number
        if line.part == "end":
            return self._end()
        judge = {
            "player": self._player,
            "heading": self._heading,
            "hand": self._hand,
            "result": self._result,
            "tally": self._tally,
            "average": self._average,
            "words": self._words,
        }.get(line.part)
        fault = (judge and judge()) or self._format()
        return fault, line.round_no

    @property
    def _round(self) -> Round:
        assert self.expected.round
        return self.expected.round

    def _format(self, advice: str = "") -> Fault:
        expected, got = self.expected.text, self.got
        alike = next(n for n, pair in enumerate(zip_longest(expected, got)) if pair[0] != pair[1])
        if not alike and got.strip().casefold()[:3] != expected.casefold()[:3]:
            return Fault("format", f"This line should not be here, or one is missing.{advice}")
        if expected[alike : alike + 1].isalnum() or got[alike : alike + 1].isalnum():
            alike = expected.rfind(" ", 0, alike) + 1
        ours, theirs = (quoted(t[alike:]) if t[alike:] else "nothing" for t in (expected, got))
        reason = f"From column {alike + 1} the report has {ours}, and this line has {theirs}."
        return Fault("format", reason + advice)

    def _player(self) -> Fault:
        return self._format(" The players file gives the names, their order and the max hits.")

    def _after_all_bust(self) -> Fault | None:
        if _HEADING.match(self.got) or _ENDING.match(self.got):
            return None
        reason = "Everyone is bust, so all lose, and the line for the result is empty."
        return Fault("result" if _RESULT.match(self.got) else "format", reason)

    def _heading(self) -> Fault | None:
        return Fault("last-round", why_played(self._round)) if _ENDING.match(self.got) else None

    def _end(self) -> tuple[Fault, int | None]:
        heading = _HEADING.match(self.got)
        if not heading and not read_hand(self.got):
            return self._format(), None
        last = self._round
        if last.outlasts_deck and self.table.correct.rules.last_round == "drop":
            reason = f"{_shortfall(last)} With --last-round drop it is not played."
            return Fault("last-round", reason), last.number
        reason = f"Round {last.number} drew the deck's last card, so no round follows it."
        return Fault("last-round", reason), last.number + 1

    def _hand(self) -> Fault | None:
        hand, shown = self.expected.hand, read_hand(self.got)
        if shown and reads_as(shown.name, hand.player.name):
            return hand_fault(self.table, hand, shown, self.evidence)
        if self._round.outlasts_deck and (_ENDING.match(self.got) or _RESULT.match(self.got)):
            return Fault("last-round", why_played(self._round))
        return self._format(" Every player has a line, in seat order.") if shown else None

    def _result(self) -> Fault | None:
        leaders = [hand.player.name for hand in self._round.leaders]
        if shown := _RESULT.match(self.got):
            names = re.split(r",? and |[,& ]+", shown[2].strip())
            same_names = len(names) == len(leaders) and all(map(reads_as, names, leaders))
            if same_names and bool(shown[1]) == (len(leaders) == 1):
                return None
        elif not _HEADING.match(self.got) and not _ENDING.match(self.got):
            return None
        totals = {hand.player.name: hand.total for hand in self._round.hands}
        shown_totals = scoring.listed(f"{name} {total}" for name, total in totals.items())
        return Fault("result", f"The totals are {shown_totals}. {scoring.why_result(totals)}")

    def _tally(self) -> Fault | None:
        ours, theirs = (
            {kind[0].lower(): int(number) for kind, number in _TALLY.findall(text)[-3:]}
            for text in (self.expected.text, self.got)
        )
        if any(ours[kind] != number for kind, number in theirs.items()):
            return Fault("tally", self.expected.working)
        return None

    def _values(self) -> tuple[str, str] | None:
        """What follows the colon in each line, if the two are about the same thing."""
        (label, ours), (their_label, theirs) = (
            text.partition(":")[::2] for text in (self.expected.text, self.got)
        )
        if label.lower().split() != their_label.lower().split():
            return None
        return ours.strip(" ."), theirs.strip(" .")

    def _average(self) -> Fault | None:
        if not (values := self._values()):
            return None
        ours, theirs = values
        figure = _FIGURE.match(theirs)
        if figure and f"{float(figure[0].replace(',', '.')):.2f}" == ours:
            return self._format(" An average has two decimals, and then a full stop.")
        return Fault("analysis", self.expected.working)

    def _words(self) -> Fault | None:
        if not (values := self._values()):
            return None
        ours, theirs = (re.findall(r"\w+", text.lower().replace("(none)", "")) for text in values)
        if not ours and theirs == ["none"]:
            return None
        for number, words in enumerate(zip_longest(ours, theirs), 1):
            if words[0] != words[1]:
                right, wrong = (quoted(word) if word else "the end of the list" for word in words)
                return Fault(
                    "analysis", f"At word {number} comes {right}, not {wrong}. {_WORDS_RULE}"
                )
        return None


def why_played(played: Round) -> str:
    if played.outlasts_deck:
        return f"{_shortfall(played)} It is played to its end, with the deck started again."
    left = counted(played.cards_left, "card")
    return f"The deck still holds {left}, and round {played.number} needs {played.cards_needed}."


def _shortfall(played: Round) -> str:
    needed = counted(played.cards_needed, "card")
    return f"Round {played.number} needs {needed}, and the deck holds only {played.cards_left}."
