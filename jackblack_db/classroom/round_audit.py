"""Judging a program's rounds, so that no earlier slip counts against a later hand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.allowances import SAYS_TIE, SAYS_WIN, Allowances
from jackblack_db.classroom.hand_audit import HandAudit, why_format
from jackblack_db.classroom.marks import PART_OF_KIND, Flaw, Part
from jackblack_db.classroom.printout import (
    ANALYSIS_TITLE,
    FINAL_TALLY,
    HEADING,
    REQUIRED_AVERAGE,
    UNREADABLE,
    Printout,
    ShownHand,
    is_error_message,
    read_counts,
    read_hand,
    reads_as,
)
from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Player
from jackblack_db.core.text import counted

STRAY_LINE = "This line should not be here."

_LONGEST_HAND_READ = 10_000
# Of the cards that a real game prints, at least these shares are from one end of the deck, or else
# from anywhere in it.
_SHARE_FROM_AN_END, _SHARE_FROM_ANYWHERE = 0.75, 0.95


# All that decides whether a hand is right: its line, its cards' places and the total to beat.
HandInContext = tuple[str, tuple[int, ...], int]


@dataclass
class ShownRound:
    """A round's lines, as indexes into `Printout.lines`. Its `hands` are by seat, from 0."""

    start: int
    hands: dict[int, tuple[int, ShownHand]] = field(default_factory=dict)
    others: list[int] = field(default_factory=list)


class ShownReport:
    """`opening` and `closing` index the lines before and after the rounds. `end` is past all."""

    def __init__(self, printout: Printout, players: Sequence[Player]) -> None:
        self.lines, self._players = printout.lines, players
        self.opening: list[int] = []
        self.rounds: list[ShownRound] = []
        self.closing: list[int] = []
        # A line that was cut short, or an error message, says nothing about any part.
        is_cut = printout.ends_mid_line and not printout.is_finished
        self.end = max(0, len(self.lines) - is_cut) if printout.has_report else 0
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
                self.rounds.append(ShownRound(index))
            self.rounds[-1].hands[seat] = index, hand
        elif index and is_error_message(line) and not read_counts(line) and "Max Hit" not in line:
            return False
        elif self.closing or FINAL_TALLY.match(line) or (self.rounds and _opens_analysis(line)):
            self.closing.append(index)
        elif len(read_counts(line)) == 3:
            self.closing += [*self._take_reworded_title(), index]
        elif HEADING.match(line):
            self.rounds.append(ShownRound(index))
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


class OwnRound(NamedTuple):
    """A round as the program played it, with each seat's outcome as announced and as deserved."""

    hands: Sequence[Sequence[Card]]
    announced: Sequence[str]
    deserved: Sequence[str]


class RoundAudit:
    """Goes through a report's rounds.

    `rounds` is what the tally and the analysis must agree with. If some hand could not be read,
    `doubts` has the parts that may be why they do not. `right_hands` is shared by a class's
    reports, which have most of their hands in common, so that each is audited only once.
    If it `needs_hits`, a hand of one card shows nothing about symbols.
    """

    def __init__(
        self,
        allowances: Allowances,
        report: ShownReport,
        right_hands: set[HandInContext],
        *,
        needs_hits: bool,
    ) -> None:
        playthrough = allowances.playthrough
        self._right_hands = right_hands
        self._playthrough, self._allowances, self._report = playthrough, allowances, report
        self._names = [player.name for player in playthrough.players]
        self._drawn = 0
        self._needs_hits, self.has_hits = needs_hits, False
        self._printed: list[Card] = []
        self._numbers_in_place = Counter[bool]()
        self.flaws: list[Flaw] = []
        self.shown: set[Part] = set()
        self.rounds: list[OwnRound] = []
        self.doubts: set[Part] = set()
        for number, shown in enumerate(report.rounds, 1):
            is_cut = shown is report.rounds[-1] and not report.closing
            if self._drawn >= playthrough.deck_size:
                reason = f"Round {number - 1} drew the deck's last card, so no round follows it."
                self._add(reason, shown.start, "last-round")
                if not report.closing:
                    break
            if not (is_cut and len(shown.hands) < len(self._names)):
                self._audit(number, shown, is_cut=is_cut)
        if report.closing:
            self._audit_ending()
        elif self._drawn >= playthrough.deck_size:
            self.shown.add("last-round")

    @property
    def is_played(self) -> bool | None:
        """Whether the cards printed are the deck's, even if misdealt. None if there are none."""
        deck = self._playthrough.setup.deck.cards
        if not (size := min(len(self._printed), len(deck))):
            return None
        # A program that cannot read words or symbols may still deal the numbers.
        if self._numbers_in_place[True] > max(self._numbers_in_place[False], 2):
            return True
        # A few cards could be anywhere in a long deck by chance.
        is_shuffled = 3 * size >= len(deck) and self._share_from(deck) >= _SHARE_FROM_ANYWHERE
        return is_shuffled or self._share_from_an_end() >= _SHARE_FROM_AN_END

    def _share_from_an_end(self) -> float:
        deck, size = self._playthrough.setup.deck.cards, max(len(self._printed), 1)
        return max(self._share_from(deck[:size]), self._share_from(deck[-size:]))

    def _share_from(self, cards: Sequence[Card]) -> float:
        printed = self._printed[: len(cards)]
        return (_by_identity(printed) & _by_identity(cards)).total() / max(len(printed), 1)

    def suspects_for_stopping(self) -> tuple[Part, ...]:
        """Return what the program should have done next, if it stopped among the rounds."""
        if self._drawn >= self._playthrough.deck_size:
            return ("tally", "last-round")
        if self._meets_deck_end(self._drawn):
            return ("last-round",)
        return ("dealing", "hitting", "word-values", "symbols", "results", "last-round")

    def _add(self, reason: str, index: int, *suspects: Part, is_format: bool = False) -> None:
        self.flaws.append(Flaw(suspects, reason, index, self._report.lines[index], is_format))

    def _audit(self, number: int, shown: ShownRound, *, is_cut: bool) -> None:
        playthrough, lines, heading = self._playthrough, self._report.lines, f"ROUND {number}"
        first_flaw, start = len(self.flaws), self._drawn
        if lines[shown.start] != heading:
            reason = f"The line that opens this round is {heading}."
            self._add(reason, shown.start, "dealing", is_format=True)
        hands, totals = self._audit_hands(shown)
        if list(shown.hands) != list(range(len(self._names))):
            last_round: list[Part] = ["last-round"] if self._meets_deck_end(start) else []
            reason = "Every player has a line, in seat order."
            self._add(reason, shown.start, *last_round, "dealing")
            self.doubts |= {*last_round, "dealing"}
        if shown.hands and (shown.others or not is_cut):
            self.rounds.append(OwnRound(hands, *self._audit_result(shown, totals)))
        if self._drawn > playthrough.deck_size and playthrough.rules.last_round == "drop":
            reason = f"Round {number} outlasts the deck. With --last-round drop it is not played."
            self._add(reason, shown.start, "last-round")
        if self._drawn >= playthrough.deck_size:
            # A program that mishandles the deck's end may do anything in this round.
            ours = self.flaws[first_flaw:]
            self.flaws[first_flaw:] = [flaw.or_else("last-round") for flaw in ours]

    def _meets_deck_end(self, start: int) -> bool:
        return self._playthrough.round_from(start).outlasts_deck

    def _audit_hands(self, shown: ShownRound) -> tuple[list[Sequence[Card]], dict[str, int]]:
        """Return each seat's cards, and the total of each player who has a line."""
        playthrough, start = self._playthrough, self._drawn
        hands: list[Sequence[Card]] = [[] for _ in self._names]
        totals: dict[str, int] = {}
        hit_places = count(start + len(self._names))
        for seat, (index, hand) in sorted(shown.hands.items()):
            places = [start + seat, *islice(hit_places, max(0, len(hand.cards) - 1))]
            to_beat = scoring.best_standing(totals.values(), playthrough.rules.target)
            line = self._report.lines[index]
            audit = HandAudit(
                self._allowances, seat, hand, places[: len(hand.cards)], to_beat, index, line
            )
            in_context = line, tuple(places), to_beat
            flaws = [] if in_context in self._right_hands else audit.flaws()
            if not flaws:
                self._right_hands.add(in_context)
            for flaw in flaws:
                is_stuck = flaw.part == "hitting" and self._has_none_left(places, start)
                suspects = ("last-round", *flaw.suspects) if is_stuck else flaw.suspects
                self.flaws.append(flaw._replace(suspects=suspects))
            hands[seat] = audit.dealt if UNREADABLE in hand.cards else hand.cards
            totals[self._names[seat]] = hand.total
            self._note_evidence(audit, flaws)
        self._drawn = next(hit_places)
        return hands, totals

    def _note_evidence(self, audit: HandAudit, flaws: Sequence[Flaw]) -> None:
        cards = audit.shown.cards
        if UNREADABLE in cards:
            self.doubts |= set(PART_OF_KIND.values())
            return
        self._printed += cards
        pairs = zip(audit.dealt, cards, strict=True)
        self._numbers_in_place.update(ours == got for ours, got in pairs if ours.kind == "number")
        parts: set[Part] = {"dealing", "hitting", *(PART_OF_KIND[card.kind] for card in cards)}
        if len(cards) > 1:
            self.has_hits = True
        elif self._needs_hits:
            parts -= {"symbols"}
        self.shown |= parts - {flaw.part for flaw in flaws if not flaw.is_format}

    def _has_none_left(self, places: Sequence[int], start: int) -> bool:
        """Whether the deck had just run out when the hand with these cards ended."""
        size = self._playthrough.deck_size
        return max(*places, start + len(self._names) - 1) + 1 >= size > max(places, default=0)

    def _audit_result(
        self, shown: ShownRound, totals: Mapping[str, int]
    ) -> tuple[list[str], list[str]]:
        """Judge the result by the program's own totals. Return the outcomes, said and deserved."""
        lines, target = self._report.lines, self._playthrough.rules.target
        leaders = scoring.leaders_of(totals, target)
        deserved = self._outcomes(leaders, is_tie=len(leaders) > 1)
        expected = scoring.result_text(leaders, is_tie=len(leaders) > 1)
        if leaders and [lines[index] for index in shown.others] == [expected]:
            self.shown.add("results")
            return deserved, deserved
        last_hand = max(index for index, _ in shown.hands.values())
        claims = [n for n in shown.others if self._allowances.names_a_winner(lines[n])]
        after_hands = [n for n in shown.others if n > last_hand]
        index = next(iter(claims or after_hands), None)
        line = "" if index is None else lines[index]
        named = self._allowances.players_named(line) if leaders or claims else []
        # Several names with neither word are a tie that is misspelt or reworded.
        is_tie = bool(SAYS_TIE.search(line)) or (len(named) > 1 and not SAYS_WIN.search(line))
        announced = self._outcomes(named, is_tie=is_tie)
        if announced != deserved:
            where = last_hand if index is None else index
            self._add(scoring.why_result(totals, target), where, "results")
        else:
            self.shown.add("results")
            if leaders and index is not None and not reads_as(line, expected):
                self._add(why_format(expected, line), index, "results", is_format=True)
        for stray in set(shown.others) - {index}:
            part: Part = "results" if stray > last_hand else "dealing"
            self._add(STRAY_LINE, stray, part, is_format=True)
        return announced, deserved

    def _outcomes(self, leaders: Sequence[str], *, is_tie: bool) -> list[str]:
        outcome = "tie" if is_tie else "win"
        return [outcome if name in leaders else "loss" for name in self._names]

    def _audit_ending(self) -> None:
        """Check that the program did not stop while it had a round to play."""
        playthrough, index = self._playthrough, self._report.closing[0]
        left = playthrough.deck_size - self._drawn
        following = playthrough.round_from(self._drawn, len(self.rounds) + 1)
        if left <= 0 or not playthrough.is_reported(following):
            self.shown.add("last-round")
            return
        reason = f"The game ends with {counted(left, 'card')} left. A round is played "
        suspects: list[Part] = ["last-round"]
        if playthrough.rules.last_round == "finish":
            reason += "while any are, and the deck starts again if it runs out in that round."
        else:
            reason += f"if they are enough, and the next needs {following.cards_needed}."
        # A program that plays wrongly may have passed over some cards, or have needed more.
        if left <= self._drawn and self._share_from_an_end() < 1:
            suspects.append("dealing")
        if left <= self._drawn and playthrough.rules.last_round == "drop":
            suspects += ["dealing", "hitting", "symbols", "word-values"]
        self._add(reason, index, *dict.fromkeys(suspects))


def _by_identity(cards: Iterable[Card]) -> Counter[object]:
    """A symbol is known by its values, since its face may be garbled, and a word by its face."""
    return Counter((c.min_value, c.max_value) if c.kind == "symbol" else c.face for c in cards)
