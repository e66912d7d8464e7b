"""Judging a program's rounds, so that no earlier slip counts against a later hand.

Each hand is judged by its own cards, and by where the program's own rounds had left the deck.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, count, islice
from typing import NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.differences import (
    has_same_values,
    is_same_face,
    where_in_deck,
    why_format,
    why_none_follows,
    why_played,
    wrong_total,
)
from jackblack_db.classroom.marks import PART_OF_KIND, Flaw, Part
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.printout import (
    ANALYSIS_TITLE,
    FINAL_TALLY,
    HEADING,
    REQUIRED_AVERAGE,
    UNREADABLE,
    Allowances,
    Printout,
    ShownHand,
    is_error_message,
    read_counts,
    read_hand,
    reads_as,
)
from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Player
from jackblack_db.core.text import counted, quoted
from jackblack_db.games.jackblack.rules import high_value, low_value, word_card

STRAY_LINE = "This line should not be here."

_LONGEST_HAND_READ = 10_000


# All that decides whether a hand is right: its line, its cards' places and the total to beat.
HandInContext = tuple[str, tuple[int, ...], int]

_SAYS_TIE = re.compile(r"(?i)\bti(?:e[ds]?)\b")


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


class HandAudit(NamedTuple):
    """A printed hand, with the `places` in the deck that the program's own play gives its cards."""

    playthrough: Playthrough
    seat: int
    shown: ShownHand
    places: Sequence[int]
    to_beat: int
    line_index: int
    line: str

    @property
    def dealt(self) -> list[Card]:
        deck = self.playthrough.setup.deck.cards
        return [deck[place % len(deck)] for place in self.places]

    def flaws(self) -> list[Flaw]:
        if UNREADABLE in self.shown.cards:
            return [self._unreadable()]
        found: list[Flaw] = []
        earlier: list[Part] = []
        for flaw in (*self._dealing(), *self._words(), *self._values(), *self._hitting()):
            # A wrong card or value on show may not be the one that the program counted.
            found.append(flaw.or_else(*earlier))
            if flaw.part not in ("dealing", "last-round"):
                earlier.append(flaw.part)
        return found or list(self._format())

    def _flaw(self, reason: str, *suspects: Part, is_format: bool = False) -> Flaw:
        return Flaw(suspects, reason, self.line_index, self.line, is_format)

    def _unreadable(self) -> Flaw:
        """Blame the kind of card that lies where the line has something that is no card."""
        card = self.dealt[self.shown.cards.index(UNREADABLE)]
        values = scoring.values_of(self.dealt, self.playthrough.rules)
        text = scoring.card_text(card, values[self.dealt.index(card)])
        reason = f"A {card.kind} card is written like this: {quoted(text)}."
        suspects = dict.fromkeys((PART_OF_KIND[card.kind], *PART_OF_KIND.values()))
        return self._flaw(reason, *suspects, is_format=sum(values) == self.shown.total)

    def _dealing(self) -> Iterator[Flaw]:
        for place, ours, theirs in zip(self.places, self.dealt, self.shown.cards, strict=True):
            is_alike = is_same_face(ours, theirs)
            if is_alike and (ours.kind != "symbol" or has_same_values(ours, theirs)):
                continue
            reason = (
                f"{quoted(scoring.card_name(ours))} should come where this has "
                f"{quoted(scoring.card_name(theirs))}. {where_in_deck(self.playthrough, place)}"
            )
            if is_alike:
                yield self._flaw(reason, "symbols", "dealing", "last-round")
            elif place >= self.playthrough.deck_size:
                yield self._flaw(reason, "last-round", "dealing", PART_OF_KIND[ours.kind])
            elif theirs.kind == "number" and ours.kind != "number":
                # The program may be showing a word or a symbol by its value alone.
                yield self._flaw(reason, PART_OF_KIND[ours.kind], "dealing")
            else:
                yield self._flaw(reason, "dealing")
            return

    def _words(self) -> Iterator[Flaw]:
        for card in self.shown.cards:
            if card.kind == "word" and card != (right := word_card(card.face)):
                yield self._flaw(scoring.why_word(right), "word-values")
                return

    def _best_values(self, size: int) -> tuple[int, ...]:
        """Return what the first cards should count. Nonsense is left as the program shows it."""
        cards = self.shown.cards[:size]
        if all(0 <= low_value(card) <= high_value(card) <= 999 for card in cards):
            return scoring.values_of(cards, self.playthrough.rules)
        return self.shown.values[:size]

    def _values(self) -> Iterator[Flaw]:
        shown, rules = self.shown, self.playthrough.rules
        if shown.values != self._best_values(len(shown.cards)):
            yield self._flaw(scoring.why_total(shown.cards, rules), "symbols")
        if diagnosis := wrong_total(shown, rules.target):
            yield self._flaw(diagnosis.reason, "results")

    def _hitting(self) -> Iterator[Flaw]:
        """Find a decision that is wrong however the program values its symbols, or else may be."""
        playthrough, shown = self.playthrough, self.shown
        strategy, target = playthrough.line_up[self.seat], playthrough.rules.target
        if not strategy.goes_by_total:
            return
        limit, size = strategy.hit_limit(self.to_beat, target), len(shown.cards)

        def wrong(total: int, *suspects: Part, hits: bool) -> Flaw:
            player = playthrough.players[self.seat]
            why = scoring.why_decision(player, total, self.to_beat, target, hits=hits)
            return self._flaw(f"By the rules, {why}", *suspects)

        best = sum(self._best_values(size))
        if max(best, shown.total, sum(shown.values)) <= limit:
            yield wrong(best, "hitting", hits=True)
        most_possible = accumulate(map(high_value, shown.cards[:-1]))
        for held, most in enumerate(most_possible, 1):
            if most > limit and (total := sum(self._best_values(held))) > limit:
                suspects: list[Part] = ["symbols", "hitting"]
                if sum(map(low_value, shown.cards[:held])) > limit:
                    suspects = ["hitting"]
                elif total == limit + 1:
                    # Being out by one is far likelier in a comparison than in a choice of symbols.
                    suspects.reverse()
                yield wrong(total, *suspects, hits=False)
                return

    def _format(self) -> Iterator[Flaw]:
        """Blame a line's wording on the part that writes the first piece that is amiss."""
        shown = self.shown
        texts = list(map(scoring.card_text, self.dealt, shown.values))
        ending = f". TOTAL: {shown.total}{' (BUST)' if shown.is_bust else ''}."
        expected = f"{self.playthrough.players[self.seat].name}: {', '.join(texts)}{ending}"
        if reads_as(self.line, expected):
            return
        amiss = [
            PART_OF_KIND[card.kind]
            for card, text in zip(self.dealt, texts, strict=True)
            if text.removeprefix(card.face) not in self.line
        ]
        amiss.append("dealing" if self.line.endswith(ending) else "results")
        yield self._flaw(why_format(expected, self.line), amiss[0], is_format=True)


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
        self, allowances: Allowances, report: ShownReport, right_hands: set[HandInContext]
    ) -> None:
        playthrough = allowances.playthrough
        self._right_hands = right_hands
        self._playthrough, self._allowances, self._report = playthrough, allowances, report
        self._names = [player.name for player in playthrough.players]
        self._drawn = 0
        self.flaws: list[Flaw] = []
        self.shown: set[Part] = set()
        self.rounds: list[OwnRound] = []
        self.doubts: set[Part] = set()
        for number, shown in enumerate(report.rounds, 1):
            is_cut = shown is report.rounds[-1] and not report.closing
            if self._drawn >= playthrough.deck_size:
                self._add(why_none_follows(number - 1), shown.start, "last-round")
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
                playthrough, seat, hand, places[: len(hand.cards)], to_beat, index, line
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
        leaders = scoring.leaders_of(totals, target)
        deserved = self._outcomes(leaders, is_tie=len(leaders) > 1)
        expected = scoring.result_text(leaders, is_tie=len(leaders) > 1)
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
            self._add(STRAY_LINE, stray, part, is_format=True)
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
        following = playthrough.round_from(self._drawn, len(self.rounds) + 1)
        if playthrough.rules.last_round == "finish":
            reason = f"The game ends with {counted(left, 'card')} left. {why_played(following)}"
            self._add(reason, index, "last-round", "dealing")
        elif not following.outlasts_deck:
            # A program that plays wrongly may have needed more cards for that round.
            others: list[Part] = ["dealing", "hitting", "symbols", "word-values"]
            self._add(why_played(following), index, "last-round", *others)
