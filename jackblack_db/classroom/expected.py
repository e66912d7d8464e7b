"""The report that a program should print, a line at a time, with what each line is about."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, Self

from jackblack_db.classroom.playthrough import (
    PlayedHand,
    PlayedRound,
    Playthrough,
    ProgramBehaviour,
)
from jackblack_db.classroom.scoring import (
    card_text,
    result_text,
)
from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.jackblack.measures import HAND_SIZES, WINNING_KINDS
from jackblack_db.games.jackblack.rules import (
    KINDS,
)
from jackblack_db.games.jackblack.transcript import figures_text, players_text, round_text

Topic = Literal["title", "player", "heading", "hand", "result", "end", "tally", "average", "words"]
Extra = Literal["averages-by-kind", "word-list"]
"""The two pieces of extra credit, which a program may leave out."""
EXTRAS: tuple[Extra, ...] = ("averages-by-kind", "word-list")

_SIZE_AVERAGES = [measure for measure in HAND_SIZES.measures if measure.sentence]
_KIND_AVERAGES = [measure for measure in WINNING_KINDS.measures if measure.sentence]
_COUNTER_NOUNS = {
    "wins": "winning hand",
    "losses": "losing hand",
    "hands": "hand",
    "hits": "hit",
    "winning_cards": "card",
    "losing_cards": "card",
    **{kind: f"{kind} card" for kind in KINDS},
}


class ReportLine(NamedTuple):
    """A line of the report, and what it is about.

    For a tally or an average, `explanation` explains the figure. The `end` is the line that opens
    the final tally, and its `round` is the last one that began. A line `is_free` where the handout
    does not say what it should be: the result when all bust, an average over no hands, and the
    list of words when none won.
    """

    text: str
    topic: Topic
    round: PlayedRound | None = None
    player: str | None = None
    explanation: str = ""
    extra: Extra | None = None
    is_free: bool = False

    @property
    def round_no(self) -> int | None:
        return self.round.number if self.round and self.topic != "end" else None

    @property
    def hand(self) -> PlayedHand:
        assert self.round
        return next(hand for hand in self.round.hands if hand.player.name == self.player)


def report_lines(playthrough: Playthrough, behaviour: ProgramBehaviour) -> Iterator[ReportLine]:
    """Yield every line of the report, even blank ones. A round is played only when it is read."""
    title, *seats, blank = players_text(playthrough.players).splitlines()
    yield ReportLine(title, "title")
    for text, player in zip(seats, playthrough.players, strict=True):
        yield ReportLine(text, "player", player=player.name)
    yield ReportLine(blank, "title")
    figures = Figures(playthrough, behaviour)
    for played in playthrough.rounds(behaviour):
        if not (played.outlasts_deck and behaviour.rules.last_round == "drop"):
            outcomes = _outcomes(played, behaviour)
            figures.add(played.cards, outcomes)
            yield from _round_lines(played, outcomes)
    yield from figures.lines(played)


def _outcomes(played: PlayedRound, behaviour: ProgramBehaviour) -> list[str]:
    """Return each hand's outcome, as a program with this behaviour would judge it."""
    leaders = played.leaders
    if behaviour.tie_is_won_by == "first":
        leaders = leaders[:1]
    elif behaviour.tie_is_won_by == "last":
        leaders = leaders[-1:]
    outcome = "tie" if len(leaders) > 1 and behaviour.tie_is_won_by == "nobody" else "win"
    return [outcome if hand in leaders else "loss" for hand in played.hands]


def _round_lines(played: PlayedRound, outcomes: list[str]) -> Iterator[ReportLine]:
    names = dict(enumerate(hand.player.name for hand in played.hands))
    stored = []
    for seat, hand in enumerate(played.hands):
        cards = list(map(card_text, hand.cards, hand.values))
        stored.append((seat, hand.total, hand.total > played.target, outcomes[seat], cards))
    heading, *hands, result, blank = round_text(played.number, stored, names).splitlines()
    yield ReportLine(heading, "heading", played)
    for text, name in zip(hands, names.values(), strict=True):
        yield ReportLine(text, "hand", played, name)
    if outcomes.count("win") > 1:
        # A program that lets all the leaders win calls them winners, however many they are.
        result = result_text((hand.player.name for hand in played.leaders), is_tie=False)
    yield ReportLine(result, "result", played, is_free=not played.leaders)
    yield ReportLine(blank, "title", played)


class Figures:
    """Adds up the tally and the analysis. Its counters have the names that the measures use."""

    def __init__(self, playthrough: Playthrough, behaviour: ProgramBehaviour) -> None:
        self._behaviour = behaviour
        self._tally = {player.name: Counter[str]() for player in playthrough.players}
        self._counters = Counter[str]()
        self._words: dict[str, None] = {}
        self._rounds = 0

    @classmethod
    def of(cls, playthrough: Playthrough, rounds: Iterable[PlayedRound]) -> Self:
        """Add up a game that was played by the rules."""
        figures = cls(playthrough, playthrough.correct)
        for played in filter(playthrough.is_reported, rounds):
            figures.add(played.cards, _outcomes(played, playthrough.correct))
        return figures

    @property
    def averages(self) -> dict[str, float]:
        return {
            measure.name: self._counters[measure.numerator]
            / (self._counters[measure.denominator] or 1)
            for measure in _SIZE_AVERAGES + _KIND_AVERAGES
        }

    @property
    def round_alike(self) -> bool:
        """Whether every language prints the same averages. C makes 0.125 0.12, and Java 0.13."""
        thousandths = (round(1000 * average, 6) for average in self.averages.values())
        return all(value % 10 != 5 for value in thousandths)

    def add(self, hands: Sequence[Sequence[Card]], outcomes: Sequence[str]) -> None:
        """Count a round, given each seat's cards and outcome."""
        self._rounds += 1
        for name, hand, outcome in zip(self._tally, hands, outcomes, strict=True):
            is_tie = outcome == "tie"
            for tallied in self._behaviour.tie_is_tallied_as if is_tie else [outcome]:
                self._tally[name][tallied] += 1
            self._count(hand, self._behaviour.tie_is_analysed_as if is_tie else outcome)

    def _count(self, hand: Sequence[Card], outcome: str) -> None:
        counters, size = self._counters, len(hand)
        counters["hands"] += 1
        counters["hits"] += size - 1
        if outcome == "loss":
            counters["losses"] += 1
            counters["losing_cards"] += size
        elif outcome == "win":
            counters.update([card.kind for card in hand], wins=1, winning_cards=size)
            self._words |= dict.fromkeys(card.face for card in hand if card.kind == "word")

    def lines(self, last_round: PlayedRound | None = None) -> Iterator[ReportLine]:
        tally = [
            {"name": name, "wins": own["win"], "losses": own["loss"], "ties": own["tie"]}
            for name, own in self._tally.items()
        ]
        analysis: Record = {**self.averages, "words_from_winning_hands": list(self._words)}
        texts = iter(figures_text(Summary(tally, analysis)).splitlines())
        yield ReportLine(next(texts), "end", last_round)
        for name in self._tally:
            yield ReportLine(next(texts), "tally", player=name, explanation=self._why_tally(name))
        yield ReportLine(next(texts), "title")
        # The analysis's title comes before the first averages, and a blank line before the rest.
        for averages in (_SIZE_AVERAGES, _KIND_AVERAGES):
            yield ReportLine(next(texts), "title")
            extra: Extra | None = "averages-by-kind" if averages is _KIND_AVERAGES else None
            for measure in averages:
                why = self._why_average(measure.numerator, measure.denominator)
                line = ReportLine(next(texts), "average", explanation=why, extra=extra)
                yield line._replace(is_free=not self._counters[measure.denominator])
        yield ReportLine(next(texts), "words", extra="word-list", is_free=not self._words)

    def _why_tally(self, name: str) -> str:
        own = self._tally[name]
        return (
            f"Of {counted(self._rounds, 'round')}, {name} won {own['win']}, lost "
            f"{own['loss']} and tied {own['tie']}. A tie is neither a win nor a loss, and a "
            "bust is a loss even when everyone busts."
        )

    def _why_average(self, numerator: str, denominator: str) -> str:
        top, bottom = self._counters[numerator], self._counters[denominator]
        hands = _COUNTER_NOUNS[denominator]
        if not bottom:
            return f"There is no {hands}, so any text will do."
        noun = _COUNTER_NOUNS[numerator]
        rule = (
            "A hit is any card after a hand's first."
            if numerator == "hits"
            else "A bust hand is losing, and a tied one is not. Tied hands may count as winning, "
            "if they do so in every figure."
        )
        return (
            f"{counted(top, noun)} / {counted(bottom, hands)} = {top / bottom:.6g}, "
            f"which %.2f prints as {top / bottom:.2f}. {rule}"
        )
