"""Judging a program's rounds, each by where the program's own earlier rounds left the deck."""

import re
from collections.abc import Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.differences import why_format, why_played
from jackblack_db.classroom.line_shapes import UNREADABLE
from jackblack_db.classroom.marking.findings import PART_OF_KIND, Finding, Part
from jackblack_db.classroom.marking.hand_audit import HandAudit
from jackblack_db.classroom.marking.shown_report import ShownReport, ShownRound
from jackblack_db.classroom.playthrough import Playthrough, best_standing
from jackblack_db.classroom.submission import reads_as
from jackblack_db.core.cards import Card
from jackblack_db.core.text import counted

# All that decides whether a hand is right: its line, its cards' places and the total to beat.
HandInContext = tuple[str, tuple[int, ...], int]

_SAYS_TIE = re.compile(r"(?i)\bti(?:e[ds]?)\b")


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
    """

    def __init__(
        self,
        playthrough: Playthrough,
        allowances: Allowances,
        report: ShownReport,
        right_hands: set[HandInContext],
    ) -> None:
        self._right_hands = right_hands
        self._playthrough, self._allowances, self._report = playthrough, allowances, report
        self._names = [player.name for player in playthrough.players]
        self._drawn = 0
        self.findings: list[Finding] = []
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

    def suspects_for_stopping(self) -> tuple[Part, ...]:
        """Return what the program should have done next, if it stopped among the rounds."""
        playthrough = self._playthrough
        if self._drawn >= playthrough.deck_size:
            return ("tally", "last-round")
        following = playthrough.round_from(self._drawn, 0, playthrough.correct)
        if following.outlasts_deck:
            return ("last-round",)
        return ("dealing", "hitting", "word-values", "symbols", "results", "last-round")

    def _add(self, reason: str, index: int, *suspects: Part, is_format: bool = False) -> None:
        lines = self._report.lines
        got = lines[index] if index < len(lines) else None
        self.findings.append(Finding(suspects, reason, index, got, is_format))

    def _audit(self, number: int, shown: ShownRound, *, is_cut: bool) -> None:
        playthrough, lines, heading = self._playthrough, self._report.lines, f"ROUND {number}"
        first_finding, start = len(self.findings), self._drawn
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
            ours = self.findings[first_finding:]
            self.findings[first_finding:] = [finding.or_else("last-round") for finding in ours]

    def _meets_deck_end(self, start: int) -> bool:
        return self._playthrough.round_from(start, 0, self._playthrough.correct).outlasts_deck

    def _audit_hands(self, shown: ShownRound) -> tuple[list[Sequence[Card]], dict[str, int]]:
        """Return each seat's cards, and the total of each player who has a line."""
        playthrough, start = self._playthrough, self._drawn
        hands: list[Sequence[Card]] = [[] for _ in self._names]
        totals: dict[str, int] = {}
        hit_places = count(start + len(self._names))
        for seat, (index, hand) in sorted(shown.hands.items()):
            places = [start + seat, *islice(hit_places, max(0, len(hand.cards) - 1))]
            to_beat = best_standing(totals.values(), playthrough.rules.target)
            line = self._report.lines[index]
            audit = HandAudit(
                playthrough, seat, hand, places[: len(hand.cards)], to_beat, index, line
            )
            in_context = line, tuple(places), to_beat
            findings = [] if in_context in self._right_hands else audit.findings()
            if not findings:
                self._right_hands.add(in_context)
            for finding in findings:
                is_stuck = finding.suspects[0] == "hitting" and self._has_none_left(places, start)
                suspects = ("last-round", *finding.suspects) if is_stuck else finding.suspects
                self.findings.append(finding._replace(suspects=suspects))
            hands[seat] = audit.dealt if UNREADABLE in hand.cards else hand.cards
            totals[self._names[seat]] = hand.total
            self.shown |= {"dealing", "hitting", *(PART_OF_KIND[c.kind] for c in hands[seat])}
            if UNREADABLE in hand.cards:
                self.doubts |= set(PART_OF_KIND.values())
        self._drawn = next(hit_places)
        return hands, totals

    def _has_none_left(self, places: Sequence[int], start: int) -> bool:
        """Whether the deck had just run out when the hand with these cards ended."""
        size = self._playthrough.deck_size
        return max(*places, start + len(self._names) - 1) + 1 >= size > max(places, default=0)

    def _audit_result(
        self, shown: ShownRound, totals: Mapping[str, int]
    ) -> tuple[list[str], list[str]]:
        """Judge the result by the program's own totals. Return the outcomes, said and deserved."""
        lines, target = self._report.lines, self._playthrough.rules.target
        self.shown.add("results")
        best = best_standing(totals.values(), target)
        leaders = [name for name, total in totals.items() if total == best]
        deserved = self._outcomes(leaders, is_tie=len(leaders) > 1)
        expected = f"{'TIED' if len(leaders) > 1 else 'WINNER'}: {', '.join(leaders)}."
        if leaders and [lines[index] for index in shown.others] == [expected]:
            return deserved, deserved
        last_hand = max(index for index, _ in shown.hands.values())
        claims = [n for n in shown.others if self._allowances.names_a_winner(lines[n])]
        after_hands = [n for n in shown.others if n > last_hand]
        index = next(iter(claims or after_hands), None)
        line = "" if index is None else lines[index]
        named = self._allowances.players_named(line) if leaders or claims else []
        announced = self._outcomes(named, is_tie=_SAYS_TIE.search(line) is not None)
        if announced != deserved:
            where = last_hand if index is None else index
            self._add(scoring.why_result(totals, target), where, "results")
        elif leaders and index is not None and not reads_as(line, expected):
            self._add(why_format(expected, line), index, "results", is_format=True)
        for stray in set(shown.others) - {index}:
            part: Part = "results" if stray > last_hand else "dealing"
            self._add("This line should not be here.", stray, part, is_format=True)
        return announced, deserved

    def _outcomes(self, leaders: Sequence[str], *, is_tie: bool) -> list[str]:
        outcome = "tie" if is_tie else "win"
        return [outcome if name in leaders else "loss" for name in self._names]

    def _audit_ending(self) -> None:
        """Check that the program did not stop while it had a round to play."""
        playthrough, index = self._playthrough, self._report.closing[0]
        if self._report.rounds or playthrough.rules.last_round == "drop":
            self.shown.add("last-round")
        left = playthrough.deck_size - self._drawn
        if left <= 0:
            return
        following = playthrough.round_from(self._drawn, len(self.rounds) + 1, playthrough.correct)
        if playthrough.rules.last_round == "finish":
            reason = f"The game ends with {counted(left, 'card')} left. {why_played(following)}"
            self._add(reason, index, "last-round", "dealing")
        elif not following.outlasts_deck:
            # A program that plays wrongly may have needed more cards for that round.
            others: list[Part] = ["dealing", "hitting", "symbols", "word-values"]
            self._add(why_played(following), index, "last-round", *others)
