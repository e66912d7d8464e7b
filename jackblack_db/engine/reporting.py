"""How a game's stored runs are turned into figures, text and pages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.cards import Face, plain_face
from jackblack_db.core.pages import Plot
from jackblack_db.core.runs import Recipe, Record, Run, Setup
from jackblack_db.stats.intervals import Sums, estimate, why_no_interval
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import hand_tally, records
from jackblack_db.store.queries.samples import WHOLE_TABLE, Source, measures_of, sum_sample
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


def sorted_hand(hand: Record) -> list[list[Record]]:
    """The `piles` of a game in which people sort their hands."""
    return [sorted(hand["cards"], key=itemgetter("min_value"))]


class Terms(NamedTuple):
    """The words that a page uses for a game, and how it lays out the cards."""

    round: str = "Round"
    total: str = "total"
    tie: str = "tie"
    ties: str = "ties"
    """The plural of `tie`. It is empty in a game that has none."""
    about_cards: str = ""
    """What the cards shown are, if they are not the hands as they ended."""
    piles: Callable[[Any], Iterable[Sequence[Any]]] = lambda hand: [hand["cards"]]
    """A hand of `round_records` as it is laid out: its cards, in one pile or several."""
    remark: Callable[[Any], str] = lambda _round: ""
    """What a round's cards do not show, in a line above them."""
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


def add_intervals(connection: Connection, run: Run, summary: Summary, source: Source) -> None:
    """Give each player's row the source's measures with their intervals, and add a note on them."""
    reason = why_no_interval(run.trials, run.seed)
    sums = sum_sample(connection, source.sample(run))
    for row in summary.tally:
        for measure in source.measures:
            own = sums.get((row["seat"], measure), Sums())
            row |= measure.columns(estimate(own, None if reason else run.trials))
    summary.notes.append(
        f"There are no intervals: {reason}." if reason else "Brackets are 95% intervals."
    )


_MOST_NAMED = 3


def tally_text(tally: Iterable[Record], line: str, title: str = "FINAL TALLY") -> str:
    """A paragraph in which `line` is formatted with each player's row."""
    return f"{title}\n" + "".join(line.format_map(row) + "\n" for row in tally) + "\n"


def sentences(analysis: Record, sources: Iterable[Source]) -> str:
    """A line for each measure that has a sentence and a value."""
    measures = (measure for source in sources for measure in source.measures if measure.sentence)
    known = (measure for measure in measures if analysis[measure.name] is not None)
    return "".join(f"{m.sentence}: {m.shown(analysis[m.name])}.\n" for m in known)


def analysis_text(analysis: Record, sources: Iterable[Source]) -> str:
    return f"GAME ANALYSIS\n{sentences(analysis, sources)}"


def shares_text(title: str, counts: Mapping[str, int]) -> str:
    """A paragraph of counts, each with its share of them all."""
    total = sum(counts.values()) or 1
    lines = (f"{name}: {count} ({count / total:.2%}).\n" for name, count in counts.items())
    return f"\n{title}\n{''.join(lines)}"


def as_texts(
    records: Callable[[Connection, Run, range], Iterator[Record]], text: Callable[[Record], str]
) -> Callable[[Connection, Run, range], Iterator[tuple[int, str]]]:
    """A game's `round_texts`, made from its `round_records` and the text of one record."""
    return lambda *which: ((record["trial_no"], text(record)) for record in records(*which))


def with_trial_headings(
    run: Run, rounds: Iterable[tuple[int, str]], *, whole_run: bool
) -> Iterator[str]:
    """Open each trial with its number. A whole run also shows the trials that had no round."""
    last_opened = 0
    for trial_no, text in rounds:
        if trial_no != last_opened and run.trials > 1:
            yield from _headings(last_opened + 1 if whole_run else trial_no, trial_no)
            last_opened = trial_no
        yield text
    if whole_run and run.trials > 1:
        yield from _headings(last_opened + 1, run.trials)


def _headings(first: int, last: int) -> Iterator[str]:
    return (f"TRIAL {trial_no}\n\n" for trial_no in range(first, last + 1))


def most_wins(run: Run, tally: Sequence[Record], unit: str) -> str:
    """Who won most often, by how much, and what that shows. `unit` is what the tally counts."""
    first, *others = sorted(tally, key=_win_rate, reverse=True)
    if not _played(first):
        return f"No {unit} was played."
    if not first["wins"]:
        return f"Nobody won a {unit}."
    if not others or (run.trials == 1 and _played(first) == 1 and not others[0]["wins"]):
        return f"{first['name']} won {_share(first, unit)}."
    leaders = [row["name"] for row in tally if _win_rate(row) == _win_rate(first)]
    if len(leaders) > 1 and any(row["wins"] != first["wins"] for row in others[: len(leaders) - 1]):
        return f"{_listed(leaders)} won most often: {_win_rate(first):.2%} of their {unit}s."
    if len(leaders) > 1:
        return f"{_listed(leaders)} won the most {unit}s, with {first['wins']:,} each."
    return (
        f"{first['name']} won most often: {_share(first, unit)}, "
        f"against {others[0]['wins']:,} for {others[0]['name']}. {_caution(run)}"
    )


def best_figure(run: Run, leaders: Sequence[Record], measure: Measure, value: float) -> str:
    """Who leads by an objective other than the win rate. `leaders` are their rows of the tally."""
    first, best = leaders[0], f"the {measure.best_end} {measure.label}"
    if len(leaders) > 1:
        return f"{_listed([row['name'] for row in leaders])} share {best}: {measure.shown(value)}."
    figure = measure.cell_in(first) if measure.key("low") in first else measure.shown(value)
    return f"{first['name']} has {best}: {figure}. {_caution(run)}"


def _win_rate(row: Record) -> float:
    return float(row["wins"] / (_played(row) or 1))


def _played(row: Record) -> int:
    return int(row["wins"] + row["ties"] + row["losses"])


def _share(row: Record, unit: str) -> str:
    if (played := _played(row)) == 1:
        return f"the only {unit}"
    return f"{row['wins']:,} of {played:,} {unit}s ({row['wins'] / played:.2%})"


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{len(names)} players"
    return f"{', '.join(names[:-1])} and {names[-1]}"


def _caution(run: Run) -> str:
    if reason := why_no_interval(run.trials, run.seed):
        return f"That may be chance, and this run cannot test it: {reason}."
    return f"To see whether chance could explain that, run `jackblack-db compare {run.id}`."
