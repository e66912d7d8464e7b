"""Judging one printed hand by its own cards, and by where the program had left the deck."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from jackblack_db.classroom import scoring
from jackblack_db.classroom.allowances import Allowances
from jackblack_db.classroom.marks import PART_OF_KIND, Flaw, Part
from jackblack_db.classroom.playthrough import Playthrough
from jackblack_db.classroom.printout import UNREADABLE, ShownHand
from jackblack_db.core.cards import Card
from jackblack_db.core.text import quoted
from jackblack_db.games.jackblack.rules import high_value, low_value, word_card


class HandAudit(NamedTuple):
    """A printed hand, with the `places` in the deck that the program's own play gives its cards."""

    allowances: Allowances
    seat: int
    shown: ShownHand
    places: Sequence[int]
    to_beat: int
    line_index: int
    line: str

    @property
    def playthrough(self) -> Playthrough:
        return self.allowances.playthrough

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
        if sum(values) == self.shown.total:
            return self._flaw(reason, PART_OF_KIND[card.kind], is_format=True)
        return self._flaw(reason, PART_OF_KIND[card.kind]).or_else(*PART_OF_KIND.values())

    def _dealing(self) -> Iterator[Flaw]:
        for place, ours, theirs in zip(self.places, self.dealt, self.shown.cards, strict=True):
            is_symbol = ours.kind == theirs.kind == "symbol"
            has_face = ours.kind == theirs.kind and self.allowances.reads_as(theirs.face, ours.face)
            has_values = (ours.min_value, ours.max_value) == (theirs.min_value, theirs.max_value)
            if has_face and (has_values or not is_symbol):
                continue
            reason = (
                f"{quoted(scoring.card_name(ours))} should come where this has "
                f"{quoted(scoring.card_name(theirs))}. {self._where(place)}"
            )
            if is_symbol and has_values and not ours.face.isascii():
                yield self._flaw(f"{reason} A symbol may be longer than one byte.", "symbols")
            elif is_symbol and has_face:
                yield self._flaw(reason, "symbols", "dealing", "last-round")
            elif place >= self.playthrough.deck_size:
                yield self._flaw(reason, "last-round", "dealing", PART_OF_KIND[ours.kind])
            elif theirs.kind == "number" and ours.kind != "number":
                # The program may be showing a word or a symbol by its value alone.
                yield self._flaw(reason, PART_OF_KIND[ours.kind], "dealing")
            else:
                yield self._flaw(reason, "dealing")
            return

    def _where(self, place: int) -> str:
        size = self.playthrough.deck_size
        where = (
            f"It is card {place % size + 1:,} of {size:,}, counting up from the deck file's end."
        )
        if place >= size:
            return f"The deck has run out, and starts again in the same order. {where}"
        return f"{where} Each player is dealt one card before anyone hits."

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
        best = self._best_values(len(shown.cards))
        if shown.values != best and not scoring.is_as_good(shown.cards, shown.values, best):
            why = scoring.why_total(shown.cards, rules)
            yield self._flaw(f"Symbols are valued afresh after every card. {why}", "symbols")
        if shown.values and shown.total != sum(shown.values):
            why = f"The cards make {scoring.addition(shown.values)}, not {shown.total}."
            yield self._flaw(why, "results")
        elif shown.is_bust != (shown.total > rules.target):
            verb = "is not" if shown.is_bust else "is"
            why = f"A hand is marked (BUST) if over {rules.target}, and {shown.total} {verb}."
            yield self._flaw(why, "results")

    def _hitting(self) -> Iterator[Flaw]:
        """Find a decision that is wrong however the program values its symbols, or else may be."""
        playthrough, shown = self.playthrough, self.shown
        strategy, target = playthrough.line_up[self.seat], playthrough.rules.target
        if not strategy.goes_by_total:
            return
        limit, size = strategy.hit_limit(self.to_beat, target), len(shown.cards)

        def wrong(held: int, *suspects: Part, hits: bool) -> Flaw:
            player, values = playthrough.players[self.seat], self._best_values(held)
            total = sum(values)
            why = scoring.why_decision(player, total, self.to_beat, target, hits=hits)
            added = f"The total is {scoring.addition(values)}. " if held > 1 else ""
            return self._flaw(f"{added}By the rules, {why}", *suspects)

        best = sum(self._best_values(size))
        if max(best, shown.total, sum(shown.values)) <= limit:
            yield wrong(size, "hitting", hits=True)
        most_possible = accumulate(map(high_value, shown.cards[:-1]))
        for held, most in enumerate(most_possible, 1):
            if most > limit and (total := sum(self._best_values(held))) > limit:
                suspects: list[Part] = ["symbols", "hitting"]
                if sum(map(low_value, shown.cards[:held])) > limit:
                    suspects = ["hitting"]
                elif total == limit + 1:
                    # Being out by one is far likelier in a comparison than in a choice of symbols.
                    suspects.reverse()
                yield wrong(held, *suspects, hits=False)
                return

    def _format(self) -> Iterator[Flaw]:
        """Blame a line's wording on the part that writes the first piece that is amiss."""
        shown = self.shown
        texts = list(map(scoring.card_text, self.dealt, shown.values))
        name = self.playthrough.players[self.seat].name
        expected = scoring.hand_text(name, texts, shown.total, is_bust=shown.is_bust)
        if self.allowances.reads_as(self.line, expected):
            return
        amiss = [
            PART_OF_KIND[card.kind]
            for card, text in zip(self.dealt, texts, strict=True)
            if text.removeprefix(card.face) not in self.line
        ]
        ending = expected[expected.rindex(". TOTAL") :]
        amiss.append("dealing" if self.line.endswith(ending) else "results")
        yield self._flaw(why_format(expected, self.line), amiss[0], is_format=True)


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
