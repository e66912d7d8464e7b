"""Judging one printed hand by its own cards, so that no earlier slip counts against it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.differences import why_format
from jackblack_db.classroom.hand_faults import where_in_deck, wrong_total
from jackblack_db.classroom.line_shapes import UNREADABLE, ShownHand
from jackblack_db.classroom.marking.findings import PART_OF_KIND, Finding, Part
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.submission import reads_as
from jackblack_db.core.cards import Card
from jackblack_db.core.text import quoted
from jackblack_db.games.jackblack.rules import high_value, low_value, word_card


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

    def findings(self) -> list[Finding]:
        if UNREADABLE in self.shown.cards:
            return [self._unreadable()]
        found = [*self._dealing(), *self._words(), *self._symbols(), *self._total()]
        found += self._hitting()
        # A wrong card or value on show may not be the one that the program counted.
        earlier: list[Part] = []
        for number, finding in enumerate(found):
            found[number] = finding.or_else(*earlier)
            if finding.suspects[0] not in ("dealing", "last-round"):
                earlier.append(finding.suspects[0])
        return found or list(self._format())

    def _finding(self, reason: str, *suspects: Part, is_format: bool = False) -> Finding:
        return Finding(suspects, reason, self.line_index, self.line, is_format)

    def _unreadable(self) -> Finding:
        """Blame the kind of card that lies where the line has something that is no card."""
        card = self.dealt[self.shown.cards.index(UNREADABLE)]
        values = scoring.values_of(self.dealt, self.playthrough.rules)
        text = scoring.card_text(card, values[self.dealt.index(card)])
        reason = f"A {card.kind} card is written like this: {quoted(text)}."
        suspects = dict.fromkeys((PART_OF_KIND[card.kind], *PART_OF_KIND.values()))
        return self._finding(reason, *suspects, is_format=sum(values) == self.shown.total)

    def _dealing(self) -> Iterator[Finding]:
        for place, ours, theirs in zip(self.places, self.dealt, self.shown.cards, strict=True):
            is_same_face = ours.kind == theirs.kind and reads_as(theirs.face, ours.face)
            if is_same_face and (ours.kind != "symbol" or ours[2:] == theirs[2:]):
                continue
            reason = (
                f"{quoted(scoring.card_name(ours))} should come where this has "
                f"{quoted(scoring.card_name(theirs))}. {where_in_deck(self.playthrough, place)}"
            )
            if is_same_face:
                yield self._finding(reason, "symbols", "dealing", "last-round")
            elif place >= self.playthrough.deck_size:
                yield self._finding(reason, "last-round", "dealing", PART_OF_KIND[ours.kind])
            elif theirs.kind == "number" and ours.kind != "number":
                # The program may be showing a word or a symbol by its value alone.
                yield self._finding(reason, PART_OF_KIND[ours.kind], "dealing")
            else:
                yield self._finding(reason, "dealing")
            return

    def _words(self) -> Iterator[Finding]:
        for card in self.shown.cards:
            if card.kind == "word" and card != (right := word_card(card.face)):
                yield self._finding(scoring.why_word(right), "word-values")
                return

    def _best_values(self, size: int) -> tuple[int, ...]:
        """Return what the first cards should count. Nonsense is left as the program shows it."""
        cards = self.shown.cards[:size]
        if all(0 <= low_value(card) <= high_value(card) <= 999 for card in cards):
            return scoring.values_of(cards, self.playthrough.rules)
        return self.shown.values[:size]

    def _symbols(self) -> Iterator[Finding]:
        cards = self.shown.cards
        if self.shown.values != self._best_values(len(cards)):
            yield self._finding(scoring.why_total(cards, self.playthrough.rules), "symbols")

    def _total(self) -> Iterator[Finding]:
        if fault := wrong_total(self.shown, self.playthrough.rules.target):
            yield self._finding(fault.reason, "results")

    def _hitting(self) -> Iterator[Finding]:
        """Find a decision that is wrong however the program values its symbols, or else may be."""
        playthrough, shown = self.playthrough, self.shown
        strategy, target = playthrough.line_up[self.seat], playthrough.rules.target
        if not strategy.goes_by_total:
            return
        limit, size = strategy.hit_limit(self.to_beat, target), len(shown.cards)

        def wrong(total: int, *suspects: Part, hits: bool) -> Finding:
            player = playthrough.players[self.seat]
            why = scoring.why_decision(player, total, self.to_beat, target, hits=hits)
            return self._finding(f"By the rules, {why}", *suspects)

        best = sum(self._best_values(size))
        if max(best, shown.total, sum(shown.values)) <= limit:
            yield wrong(best, "hitting", hits=True)
        most_possible = accumulate(map(high_value, shown.cards[:-1]))
        for held in (n for n, most in enumerate(most_possible, 1) if most > limit):
            total = sum(self._best_values(held))
            if total > limit:
                suspects: list[Part] = ["symbols", "hitting"]
                if sum(map(low_value, shown.cards[:held])) > limit:
                    suspects = ["hitting"]
                elif total == limit + 1:
                    # Being out by one is far likelier in a comparison than in a choice of symbols.
                    suspects.reverse()
                yield wrong(total, *suspects, hits=False)
                return

    def _format(self) -> Iterator[Finding]:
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
        part: Part = amiss[0] if amiss else "dealing" if self.line.endswith(ending) else "results"
        yield self._finding(why_format(expected, self.line), part, is_format=True)
