"""What the tracker needs from a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.batch import Batch
from jackblack_db.core.cards import Deck
from jackblack_db.core.charts import Chart
from jackblack_db.core.checks import check_sampling, seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.faces import Face, plain_face
from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Code, Correction, Player, Recipe, Record, Run, Setup, setting
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.user_code import check_source
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import hand_tally, records
from jackblack_db.store.queries.samples import WHOLE_TABLE, Source
from jackblack_db.store.schema.models import Query


@dataclass
class Summary:
    """The figures of a whole run: a row a player, and the game's own analysis.

    `answer` opens the run's page. Without one, the page says who won most often.
    """

    tally: list[Record]
    analysis: Record
    notes: list[str] = field(default_factory=list)
    answer: str = ""


class Breakdown(NamedTuple):
    """The headings of a table of counts, and the words for each of its cases."""

    heading: str
    counted: str = "count"
    named: Callable[[Any], str] = str


class Terms(NamedTuple):
    """How a page speaks of a game, and lays out its cards."""

    title: str
    round: str = "Round"
    total: str = "total"
    sorts_hands: bool = False
    face: Callable[[Record], Face] = plain_face
    """How a card of `round_records` looks."""
    play_faces: Callable[[Record], list[Face]] = lambda _: []
    """The cards of one of a round's `plays`."""
    breakdowns: Mapping[str, Breakdown] = {}
    """By their names in the analysis, or in a player's row of the tally."""


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game. Everything outside `games/` and `cli/` reaches it through these members alone."""

    terms: Terms
    rules: type[RuleSet]
    deck: Deck | Callable[[Deck], None]
    """The one deck that it is played with, or else the check of a user's."""
    own_tables: Sequence[str] = ()
    check_players: Callable[[Sequence[Player]], None]
    draws_per_trial: Callable[[Setup], int]
    """A rough count, for limits and for sharing out work."""
    play: Callable[[Setup], Iterator[Batch]]
    """The rows of a checked setup, which must depend on nothing else."""
    stored_decisions: Callable[[Connection, Run, int], Code] | None = None
    """Code that repeats what one seat did, from the stored rows."""
    correction: Callable[[str, Sequence[Player], Mapping[str, Any]], Correction] = lambda *_: (
        Correction({})
    )
    """Given the release that stored these players and rules, how it played them wrongly."""
    strategy_of: Callable[[Player, Mapping[str, Any]], object] = lambda player, _rules: setting(
        player, "strategy"
    )
    """The name of a player's strategy, which a game may leave to its rules."""
    arguments: Callable[[Recipe], list[str]]
    """The command line that plays it."""

    tally: Callable[[Run], Query] = hand_tally
    """A row a player, with `seat`, `name`, `wins`, `ties` and `losses`."""
    sources: Sequence[Source]
    other_measures: Sequence[Measure] = ()
    """Those in the report or its rounds that come from no source."""
    add_details: Callable[[Connection, Run, Summary], None] = lambda *_: None
    """Adds to a summary what is no plain measure: breakdowns, lists and notes."""
    untrusted_intervals: Callable[[Setup | Run], Mapping[int, str]] = lambda _: {}
    """A warning for each seat whose result turns on something too rare for these trials."""
    charts: Callable[[Connection, Run, Summary], list[Chart]]
    round_records: Callable[[Connection, Run, range], Iterator[Record]] = rounds.round_records

    opening_text: Callable[[Run], str]
    round_texts: Callable[[Connection, Run, range], Iterator[tuple[int, str]]]
    """The trial number and the paragraph of each round."""
    closing_text: Callable[[Run, Summary], str]

    @property
    def measures(self) -> dict[str, Measure]:
        counted = (measure for source in self.sources for measure in source.measures)
        return {measure.name: measure for measure in (*counted, *self.other_measures)}

    def check(self, setup: Setup) -> None:
        """Raise `InputError` unless the setup can be played."""
        check_sampling(setup)
        rules = self.rules.read(setup.rules)
        self.check_players(setup.players)
        for player in setup.players:
            check_source(player)
        if callable(self.deck):
            self.deck(setup.deck)
        elif list(setup.deck.cards) != (own := rules.dealt_from(self.deck)).cards:
            raise InputError(f"This game is played only with its own {own.source}.")
        else:
            seed_of(setup)

    def summarise(self, connection: Connection, run: Run) -> Summary:
        """The report's figures, as SQL aggregates over the stored cards."""
        summary = Summary(records(connection, self.tally(run)), {})
        subjects = {WHOLE_TABLE: summary.analysis} | {row["seat"]: row for row in summary.tally}
        for source in self.sources:
            for subject, figures in source.figures(connection, run).items():
                subjects[subject] |= figures
        self.add_details(connection, run, summary)
        return summary
