"""The report that a table should print, a line at a time, with what each line is about."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.jackblack.classroom.scoring import card_text
from jackblack_db.games.jackblack.classroom.table import Habits, Hand, Round, Table
from jackblack_db.games.jackblack.measures import HAND_SIZES, WINNING_KINDS
from jackblack_db.games.jackblack.rules import TARGET
from jackblack_db.games.jackblack.transcript import figures_text, players_text, round_text

Part = Literal["title", "player", "heading", "hand", "result", "end", "tally", "average", "words"]

_AVERAGES = [m for source in (HAND_SIZES, WINNING_KINDS) for m in source.measures if m.sentence]
_COUNTER_NOUNS = {"wins": "winning hand", "losses": "losing hand", "hands": "hand", "hits": "hit"}


class Line(NamedTuple):
    """`working` is the arithmetic of a figure. The `round` of the `end` is the last one begun."""

    text: str
    part: Part
    round: Round | None = None
    player: str | None = None
    working: str = ""

    @property
    def round_no(self) -> int | None:
        return self.round.number if self.round and self.part != "end" else None

    @property
    def hand(self) -> Hand:
        assert self.round
        return next(hand for hand in self.round.hands if hand.player.name == self.player)


def report_lines(table: Table, habits: Habits) -> Iterator[Line]:
    """Blank lines too. The rounds are played only as far as they are read."""
    title, *seats, blank = players_text(table.players).splitlines()
    yield Line(title, "title")
    for text, player in zip(seats, table.players, strict=True):
        yield Line(text, "player", player=player.name)
    yield Line(blank, "title")
    figures = _Figures(table, habits)
    for played in table.rounds(habits):
        if not (played.outlasts_deck and habits.rules.last_round == "drop"):
            outcomes = _outcomes(played, habits)
            figures.add(played, outcomes)
            yield from _round_lines(played, outcomes)
    yield from figures.lines(played)


def _outcomes(played: Round, habits: Habits) -> list[str]:
    leaders = played.leaders
    winners = {"all": leaders, "first": leaders[:1], "last": leaders[-1:]}.get(habits.tie_is_won_by)
    outcome = "tie" if leaders[1:] and not winners else "win"
    return [outcome if hand in (winners or leaders) else "loss" for hand in played.hands]


def _round_lines(played: Round, outcomes: list[str]) -> Iterator[Line]:
    names = dict(enumerate(hand.player.name for hand in played.hands))
    stored = [
        (seat, h.total, h.total > TARGET, outcomes[seat], list(map(card_text, h.cards, h.values)))
        for seat, h in enumerate(played.hands)
    ]
    heading, *hands, result, blank = round_text(played.number, stored, names).splitlines()
    yield Line(heading, "heading", played)
    for text, name in zip(hands, names.values(), strict=True):
        yield Line(text, "hand", played, name)
    yield Line(result.replace("TIED", "WINNER", "tie" not in outcomes), "result", played)
    yield Line(blank, "title", played)


class _Figures:
    """The tally and the analysis. The counters have the names that the measures use."""

    def __init__(self, table: Table, habits: Habits) -> None:
        self._habits = habits
        self._tally = {player.name: Counter[str]() for player in table.players}
        self._counters = Counter[str]()
        self._words: dict[str, None] = {}
        self._rounds = 0

    def add(self, played: Round, outcomes: list[str]) -> None:
        self._rounds += 1
        for hand, outcome in zip(played.hands, outcomes, strict=True):
            is_tie = outcome == "tie"
            for tallied in self._habits.tie_is_tallied_as if is_tie else [outcome]:
                self._tally[hand.player.name][tallied] += 1
            self._count(hand, self._habits.tie_is_analysed_as if is_tie else outcome)

    def _count(self, hand: Hand, outcome: str) -> None:
        counters, size = self._counters, len(hand.cards)
        counters["hands"] += 1
        counters["hits"] += size - 1
        if outcome == "loss":
            counters["losses"] += 1
            counters["losing_cards"] += size
        elif outcome == "win":
            counters.update([card.kind for card in hand.cards], wins=1, winning_cards=size)
            self._words |= dict.fromkeys(card.face for card in hand.cards if card.kind == "word")

    def lines(self, last_round: Round) -> Iterator[Line]:
        tally: list[Record] = [
            {"name": name, "wins": own["win"], "losses": own["loss"], "ties": own["tie"]}
            for name, own in self._tally.items()
        ]
        counters = self._counters
        analysis: Record = {
            m.name: counters[m.numerator] / (counters[m.denominator] or 1) for m in _AVERAGES
        }
        summary = Summary(tally, analysis | {"words_from_winning_hands": list(self._words)})
        title, *texts, words = figures_text(summary).splitlines()
        yield Line(title, "end", last_round)
        for text, row in zip(texts, tally, strict=False):
            yield Line(text, "tally", player=row["name"], working=self._why_tally(row))
        workings = {m.sentence: self._why_average(m.numerator, m.denominator) for m in _AVERAGES}
        for text in texts[len(tally) :]:
            working = workings.get(text.partition(":")[0], "")
            yield Line(text, "average" if working else "title", working=working)
        yield Line(words, "words")

    def _why_tally(self, row: Record) -> str:
        return (
            f"Of {counted(self._rounds, 'round')}, {row['name']} won {row['wins']}, lost "
            f"{row['losses']} and tied {row['ties']}. A tie is neither a win nor a loss, and a "
            "bust is a loss even when everyone busts."
        )

    def _why_average(self, numerator: str, denominator: str) -> str:
        top, bottom = self._counters[numerator], self._counters[denominator]
        hands = _COUNTER_NOUNS[denominator]
        if not bottom:
            return f"There is no {hands}, and an average over none is 0.00."
        noun = _COUNTER_NOUNS.get(numerator, "card" if "_" in numerator else f"{numerator} card")
        rule = (
            "A hit is any card after a hand's first."
            if numerator == "hits"
            else "A tied hand is neither winning nor losing, and a bust hand is losing."
        )
        return (
            f"{counted(top, noun)} / {counted(bottom, hands)} = {top / bottom:.6g}, "
            f"which %.2f prints as {top / bottom:.2f}. {rule}"
        )
