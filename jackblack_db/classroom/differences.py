"""Naming the cause of a line that differs, and saying why the report's line is right."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.expected import ReportLine
from jackblack_db.classroom.playthrough import (
    PlayedHand,
    PlayedRound,
    Playthrough,
    ProgramBehaviour,
)
from jackblack_db.classroom.printout import (
    FINAL_TALLY,
    HEADING,
    RESULT,
    ShownHand,
    read_average,
    read_counts,
    read_hand,
    read_words,
    reads_as,
)
from jackblack_db.core.cards import Card
from jackblack_db.core.text import counted, quoted
from jackblack_db.games.jackblack.rules import low_value

Cause = Literal[
    "start-up",
    "card",
    "word-value",
    "symbol-value",
    "total",
    "hit-or-stand",
    "result",
    "last-round",
    "tally",
    "analysis",
    "format",
]

_WORDS_RULE = "Each word is listed once, in the order in which it first wins; a tie is no win."


class Diagnosis(NamedTuple):
    """What kind of mistake a line shows, why the report's line is right, and in which round."""

    cause: Cause
    reason: str
    round_no: int | None = None


class LineDifference(NamedTuple):
    """The first line that differs from the report.

    One line alone cannot always settle the cause. So `behaviour` has the slips that fit the whole
    output best, and `later_lines` goes on from the one that differs.
    """

    playthrough: Playthrough
    expected: ReportLine
    got: str
    behaviour: ProgramBehaviour
    later_lines: Sequence[str]

    def diagnosis(self) -> Diagnosis:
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
        found = checks[line.topic]() if line.topic in checks else None
        return (found or self._wrong_format())._replace(round_no=line.round_no)

    @property
    def _round(self) -> PlayedRound:
        assert self.expected.round
        return self.expected.round

    def _wrong_format(self, advice: str = "") -> Diagnosis:
        return Diagnosis("format", why_format(self.expected.text, self.got) + advice)

    def _check_player(self) -> Diagnosis:
        return self._wrong_format(
            " The players file gives the names, their order and the max hits."
        )

    def _check_heading(self) -> Diagnosis | None:
        return (
            Diagnosis("last-round", why_played(self._round))
            if FINAL_TALLY.match(self.got)
            else None
        )

    def _check_end(self) -> Diagnosis:
        """Explain a line that stands where the final tally should begin."""
        if not HEADING.match(self.got) and not read_hand(self.got):
            return self._wrong_format()
        last = self._round
        if not self.playthrough.is_reported(last):
            reason = f"{_shortfall(last)} With --last-round drop it is not played."
            return Diagnosis("last-round", reason, last.number)
        return Diagnosis("last-round", why_none_follows(last.number), last.number + 1)

    def _check_hand(self) -> Diagnosis | None:
        hand, shown = self.expected.hand, read_hand(self.got)
        if shown and reads_as(shown.name, hand.player.name):
            # The earliest mistake in a hand led to any others.
            return (
                self._wrong_card(hand, shown)
                or self._wrong_symbols(hand, shown)
                or wrong_total(shown, self.playthrough.rules.target)
                or self._wrong_size(hand, shown)
            )
        if self._round.outlasts_deck and (FINAL_TALLY.match(self.got) or RESULT.match(self.got)):
            return Diagnosis("last-round", why_played(self._round))
        return self._wrong_format(" Every player has a line, in seat order.") if shown else None

    def _wrong_card(self, hand: PlayedHand, shown: ShownHand) -> Diagnosis | None:
        for index, (card, theirs) in enumerate(zip(hand.cards, shown.cards, strict=False)):
            if is_same_face(card, theirs):
                if has_same_values(card, theirs):
                    continue
                if card.kind == "word":
                    return Diagnosis("word-value", scoring.why_word(card))
            place = hand.places[index]
            when = f"hit {index}" if index else "first card"
            reason = (
                f"{hand.player.name}'s {when} is {quoted(scoring.card_name(card))}, "
                f"not {quoted(scoring.card_name(theirs))}. {where_in_deck(self.playthrough, place)}"
            )
            if place >= self.playthrough.deck_size:
                return Diagnosis("last-round", reason)
            return Diagnosis("card", f"{reason} Each player is dealt one card before anyone hits.")
        return None

    def _wrong_symbols(self, hand: PlayedHand, shown: ShownHand) -> Diagnosis | None:
        rules = self.playthrough.rules
        shared = hand.cards[: len(shown.cards)]
        if all(card.kind != "symbol" for card in shared):
            return None
        right = scoring.values_of(shared, rules)
        if len(shown.cards) <= len(shared):
            is_wrong = shown.values != right
        else:
            # The line shows the values after its extra cards, and not those that led to the extra
            # hit. So go by the slips that fit the file, or by how it values its other hands.
            slips_change_total = sum(self.behaviour.values_of(shared)) != sum(right)
            is_shown_lower = sum(shown.values[: len(shared)]) < sum(right)
            is_wrong = slips_change_total or (is_shown_lower and self._misvalues_later_hands())
        if not is_wrong:
            return None
        reason = (
            f"Symbols are valued afresh after every card. With "
            f"{scoring.listed(map(scoring.card_name, shared))}: {scoring.why_total(shared, rules)}"
        )
        if len(shown.cards) != len(hand.cards):
            reason += f" {self._why_decision(hand, len(shared))}"
        return Diagnosis("symbol-value", reason)

    def _misvalues_later_hands(self) -> bool:
        """Whether any has values that its own cards do not justify."""
        return any(
            hand.values != scoring.values_of(hand.cards, self.playthrough.rules)
            for hand in filter(None, map(read_hand, self.later_lines))
            if all(low_value(card) > 0 for card in hand.cards)
        )

    def _wrong_size(self, hand: PlayedHand, shown: ShownHand) -> Diagnosis | None:
        size, playthrough = len(shown.cards), self.playthrough
        if size == len(hand.cards):
            return None
        reason = "Every player is dealt a card."
        if size:
            why_total = scoring.why_total(hand.cards[:size], playthrough.rules)
            reason = f"{why_total} {self._why_decision(hand, size)}"
        # Stopping just as the deck runs out is blamed on that, unless the max hit explains it.
        has_run_out = size < len(hand.cards) and hand.places[size] >= playthrough.deck_size
        if has_run_out and shown.total != hand.player.max_hit:
            wanted = quoted(scoring.card_name(hand.cards[size]))
            where = where_in_deck(playthrough, hand.places[size])
            return Diagnosis("last-round", f"{reason} Next is {wanted}. {where}")
        return Diagnosis("hit-or-stand" if size else "card", reason)

    def _why_decision(self, hand: PlayedHand, size: int) -> str:
        """Explain what the player does on holding the hand's first `size` cards."""
        rules = self.playthrough.rules
        total = sum(scoring.values_of(hand.cards[:size], rules))
        hits = size < len(hand.cards)
        return scoring.why_decision(hand.player, total, hand.to_beat, rules.target, hits=hits)

    def _check_result(self) -> Diagnosis | None:
        if self.expected.is_free:
            return Diagnosis("result", "Everyone is bust, so all lose, and nobody wins or ties.")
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
        return Diagnosis(
            "result",
            f"The totals are {shown_totals}. {scoring.why_result(totals, self._round.target)}",
        )

    def _check_tally(self) -> Diagnosis | None:
        ours, theirs = read_counts(self.expected.text), read_counts(self.got)
        if any(ours[kind] != number for kind, number in theirs.items()):
            return Diagnosis("tally", self.expected.explanation)
        return None

    def _has_same_label(self) -> bool:
        ours, theirs = (text.partition(":")[0].lower() for text in (self.expected.text, self.got))
        return ours.split() == theirs.split()

    def _check_average(self) -> Diagnosis | None:
        if not self._has_same_label():
            return None
        if read_average(self.got) == read_average(self.expected.text):
            return self._wrong_format(" An average has two decimals, and then a full stop.")
        return Diagnosis("analysis", self.expected.explanation)

    def _check_words(self) -> Diagnosis | None:
        reason = why_words(self.expected.text, self.got) if self._has_same_label() else None
        return Diagnosis("analysis", reason) if reason else None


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


def why_none_follows(round_no: int) -> str:
    return f"Round {round_no} drew the deck's last card, so no round follows it."


def _shortfall(played: PlayedRound) -> str:
    needed = counted(played.cards_needed, "card")
    return f"Round {played.number} needs {needed}, and the deck holds only {played.cards_left}."


def is_same_face(ours: Card, theirs: Card) -> bool:
    return ours.kind == theirs.kind and reads_as(theirs.face, ours.face)


def has_same_values(ours: Card, theirs: Card) -> bool:
    return (ours.min_value, ours.max_value) == (theirs.min_value, theirs.max_value)


def where_in_deck(playthrough: Playthrough, place: int) -> str:
    where = (
        f"It is card {place % playthrough.deck_size + 1:,} of {playthrough.deck_size:,}, "
        "counting up from the deck file's last line."
    )
    if place >= playthrough.deck_size:
        return f"The deck has run out, and starts again in the same order. {where}"
    return where


def wrong_total(shown: ShownHand, target: int) -> Diagnosis | None:
    if shown.values and shown.total != sum(shown.values):
        return Diagnosis(
            "total", f"The cards make {scoring.addition(shown.values)}, not {shown.total}."
        )
    if shown.is_bust != (shown.total > target):
        is_or_not = "is not" if shown.is_bust else "is"
        return Diagnosis(
            "total", f"A hand is marked (BUST) if over {target}, and {shown.total} {is_or_not}."
        )
    return None
