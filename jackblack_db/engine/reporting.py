"""How a game's stored runs are turned into figures, text and pages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.charts import Plot
from jackblack_db.core.faces import Face, plain_face
from jackblack_db.core.runs import Recipe, Record, Run, Setup
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import hand_tally, records
from jackblack_db.store.queries.samples import WHOLE_TABLE, Source, measures_of
from jackblack_db.store.schema.models import Query


@dataclass
class Summary:
    """The figures of a whole run: a row for each player, and the game's own analysis.

    A run's page opens with its leader, and goes on with the `answer`. An answer about wins must
    name the leader itself, and any other that does so sets `names_the_leader`.
    `left_off_page` names figures that say nothing in this run, such as the quantiles of one value,
    and `left_off_for_seat` those that say nothing of one player.
    """

    tally: list[Record]
    analysis: Record
    notes: list[str] = field(default_factory=list)
    answer: str = ""
    left_off_page: list[str] = field(default_factory=list)
    left_off_for_seat: dict[int, Sequence[str]] = field(default_factory=dict)
    names_the_leader: bool = False


class Breakdown(NamedTuple):
    """The two headings of a table of counts, and a function that names each of its cases."""

    heading: str
    counted: str = "count"
    named: Callable[[Any], str] = str


class Terms(NamedTuple):
    """The words that a page uses for a game, and how it lays out the cards."""

    round: str = "Round"
    total: str = "total"
    tie: str = "tie"
    ties: str = "ties"
    """The plural of `tie`. It is empty in a game that has none."""
    about_cards: str = ""
    """What the cards shown are, if they are not the hands as they ended."""
    sorts_hands: bool = False
    face: Callable[[Any], Face] = plain_face
    """How one card of `round_records` looks."""
    play_faces: Callable[[Any], list[Face]] = lambda _play: []
    """The cards of one of a round's `plays`."""
    breakdowns: Mapping[str, Breakdown] = {}
    """By their names in the analysis, or in a player's row of the tally."""


@dataclass(frozen=True, kw_only=True)
class Reporting:
    """A game's figures, as SQL aggregates over the stored cards, and their wording."""

    sources: Sequence[Source]
    """The counters and the measures made of them."""
    other_measures: Sequence[Measure] = ()
    """Measures in the report, or in its rounds, that come from no source."""
    tally: Callable[[Run], Query] = hand_tally
    """A row for each player, with `seat`, `name`, `wins`, `ties` and `losses`.

    The query is compiled once for many runs, so it may depend only on the id and the seats.
    """
    add_details: Callable[[Connection, Run, Summary], None] = lambda *_: None
    """Adds to a summary whatever is not a plain measure: breakdowns, lists and notes."""
    is_sampled_by_round: Callable[[Run], bool] = lambda _run: False
    """Whether the run's rounds are independent, and should take the place of its few trials."""
    untrusted_intervals: Callable[[Setup | Run | Recipe], Mapping[int, str]] = lambda _played: {}
    """The reason, by seat, if a `return` turns on something too rare for these trials.

    Such a return gets no interval, verdict or standing.
    """
    terms: Terms = field(default_factory=Terms)
    charts: Callable[[Connection, Run, Summary], list[Plot]]
    round_records: Callable[[Connection, Run, range], Iterator[Mapping[str, Any]]] = (
        rounds.round_records
    )
    opening_text: Callable[[Run], str]
    round_texts: Callable[[Connection, Run, range], Iterator[tuple[int, str]]]
    """The trial number and the paragraph of each round."""
    closing_text: Callable[[Run, Summary], str]
    has_fixed_text: bool = False
    """Whether a course lays down every line, so that the run's inputs may not be added."""

    @property
    def measures(self) -> dict[str, Measure]:
        return measures_of(self.sources) | {m.name: m for m in self.other_measures}

    def summarise(self, connection: Connection, run: Run) -> Summary:
        summary = Summary(records(connection, self.tally(run)), {})
        subjects = {WHOLE_TABLE: summary.analysis} | {row["seat"]: row for row in summary.tally}
        for source in self.sources:
            for subject, figures in source.figures(connection, run).items():
                subjects[subject] |= figures
        self.add_details(connection, run, summary)
        return summary
