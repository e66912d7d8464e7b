"""A run's report as a page: its figures, and its rounds drawn as cards."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from operator import attrgetter, itemgetter
from typing import NamedTuple

from markupsafe import Markup

from jackblack_db.core.cards import Face
from jackblack_db.core.pages import FigureCell, Page, Plot, Section
from jackblack_db.core.runs import Run, run_title
from jackblack_db.engine.game import Game
from jackblack_db.engine.inputs import run_inputs
from jackblack_db.engine.reporting import Breakdown, Summary, Terms, best_figure, most_wins
from jackblack_db.output.html import cell_text, page_html, templates
from jackblack_db.output.tables import Row
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.studies.runs.standings import Standing

_MOST_ITEMS_LISTED = 500
_MOST_COLUMNS = 12
_MOST_PLAYERS_ACROSS = 2
_FIGURES_PER_TABLE = 5
# A page may have 2 MB, and its charts and tables take well under half of that.
_BYTES_FOR_ROUNDS = 1_000_000


class _FigureFormatter(NamedTuple):
    """Labels and formats a figure as its measure says. One with no measure is shown as it is."""

    measures: Mapping[str, Measure]
    terms: Terms
    left_out: Collection[str] = ()

    def shown_names(self, records: Sequence[Row]) -> list[str]:
        """The figures that some record has. The ends of an interval go with their figure."""
        names = {
            name: None
            for row in records
            for name, value in row.items()
            if not isinstance(value, Mapping | list | None)
        }
        hidden = {*self.left_out, *(() if self.terms.ties else ("ties",))}
        for measure in self.measures.values():
            hidden |= {measure.key("low"), measure.key("high")}
        return [name for name in names if name not in hidden]

    def with_interval(self, name: str, row: Row) -> FigureCell | str:
        text, measure = self.value(name, row.get(name)), self.measures.get(name)
        if measure is None:
            return text
        ends = row.get(measure.key("low")), row.get(measure.key("high"))
        if row.get(name) is None or None in ends:
            return FigureCell(text)
        low, high = (measure.shown(end).rstrip("%") for end in ends)
        return FigureCell(text, f"({low} to {high})")

    def label(self, name: str) -> str:
        if name == "ties":
            return self.terms.ties
        return self.measures[name].label if name in self.measures else name.replace("_", " ")

    def round_label(self, name: str) -> str:
        """Label a round's figure by its name, since a measure's label speaks of the whole run."""
        return name.removesuffix("_cents").replace("_", " ")

    def value(self, name: str, value: object) -> str:
        return self.measures[name].shown(value) if name in self.measures else cell_text(value)


class _RenderedRounds:
    """The HTML of as many rounds as fit in a page, by round number, and the key to their cards."""

    def __init__(self, rounds: Iterable[Row], run: Run, game: Game, site: object) -> None:
        self.html: dict[int, Markup] = {}
        self._terms = game.report.terms
        self._examples: dict[str, tuple[int, Face]] = {}
        template, room = templates().get_template("round.html"), _BYTES_FOR_ROUNDS
        context = {
            "terms": self._terms,
            "formatter": _FigureFormatter(game.report.measures, self._terms),
            "grouped_faces": self._grouped_faces,
            "round_figures": _round_figures,
            "show_trial": run.trials > 1,
            "site": site,
        }
        for played in rounds:
            html = template.render(context, played=played)
            room -= len(html.encode())
            # One who pages through a run must get past any round, however long.
            if room < 0 and (self.html or not site):
                break
            self.html[played["round_no"]] = Markup(html)

    @property
    def key(self) -> list[Face]:
        """An example of each kind of card that needs explaining, lowest value first."""
        return [face for _, face in sorted(self._examples.values(), key=itemgetter(0))]

    def _grouped_faces(self, hand: Row) -> Iterator[tuple[str, list[Face]]]:
        """Group each pile's faces by caption, and keep the first with each meaning for the key."""
        for cards in self._terms.piles(hand):
            faces = list(map(self._terms.face, cards))
            for card, face in zip(cards, faces, strict=True):
                if face.meaning:
                    self._examples.setdefault(face.meaning, (card["min_value"], face))
            for caption, group in groupby(faces, attrgetter("group")):
                yield caption, list(group)


def _round_figures(played: Row) -> dict[str, object]:
    """The numbers in a round's heading. "Shuffled after 9" makes a bare "shuffled" needless."""
    figures: dict[str, object] = {}
    for name, value in played.items():
        if name not in ("round_no", "trial_no") and value and isinstance(value, int | float):
            figures.pop(name.removesuffix("_after"), None)
            figures[name] = value
    return figures


def figures_page(
    run: Run, game: Game, summary: Summary, standings: Sequence[Standing], charts: Sequence[Plot]
) -> Page:
    """Return a report's answer, tables and charts, which is everything but its rounds."""
    terms = game.report.terms
    formatter = _FigureFormatter(game.report.measures, terms, summary.left_off_page)
    naming = {"label": run.label, "tags": run.tags, "note": run.note}
    lists = {name: items for name, items in summary.analysis.items() if isinstance(items, list)}
    analysis = _analysis_section(summary.analysis, formatter)
    return Page(
        title=run_title(run, game.shown_name),
        answer=_answer(run, game, summary, standings),
        facts={**naming, "played": f"{run.created_at} UTC", **run_inputs(run).facts},
        sections=[
            *_tally_sections(_shown_tally(summary), formatter),
            *([analysis] if analysis.rows else []),
        ],
        notes=[
            *summary.notes,
            *(_list_note(formatter.label(k), items) for k, items in lists.items()),
        ],
        # A line or a histogram of one point shows nothing that the tables do not.
        charts=[chart for chart in charts if any(len(series.x) > 1 for series in chart.series)],
        details=[
            *_breakdown_sections(summary.analysis, formatter, terms),
            *_player_sections(summary.tally, formatter, terms),
        ],
    )


def _answer(run: Run, game: Game, summary: Summary, standings: Sequence[Standing]) -> str:
    """Open with the leader by the run's objective, and go on with what the game has to say."""
    measure = game.objective.measure_for(run.players)
    if measure == WIN_RATE:
        # Only the game knows whether its tally counts rounds, so it may word its own leader.
        lead = most_wins(run, summary.tally, game.report.terms.round.lower())
        if summary.answer.endswith(f" {lead}"):
            return f"{lead} {summary.answer.removesuffix(f' {lead}')}"
        return summary.answer or lead
    values = {standing.seat: standing.value for standing in standings if standing.is_leader}
    leaders = [row for row in summary.tally if row["seat"] in values]
    if summary.names_the_leader or not leaders:
        return summary.answer
    lead = best_figure(run, leaders, measure, values[leaders[0]["seat"]] or 0)
    return f"{lead} {summary.answer}".strip()


def _shown_tally(summary: Summary) -> list[Row]:
    tally: list[Row] = []
    for row in summary.tally:
        tally.append(row | dict.fromkeys(summary.left_off_for_seat.get(row["seat"], ())))
    return tally


def report_html(page: Page, run: Run, game: Game, rounds: Iterable[Row], site: object) -> str:
    """`site` has the links that `browse` adds."""
    rendered, terms = _RenderedRounds(rounds, run, game, site), game.report.terms
    return page_html(page, "report.html", run=run, terms=terms, rounds=rendered, site=site)


def _tally_sections(tally: Sequence[Row], formatter: _FigureFormatter) -> Iterator[Section]:
    """Give each player a row. Too many figures go down the page, or into several tables."""
    table = _records_section("Tally", tally, formatter)
    if len(table.columns) <= _MOST_COLUMNS:
        yield table
        return
    by_label = {label: cells for label, *cells in zip(table.columns, *table.rows, strict=True)}
    names = by_label.pop("name")
    if len(names) <= _MOST_PLAYERS_ACROSS:
        yield Section("Tally", ["figure", *names], [[k, *cells] for k, cells in by_label.items()])
        return
    labels = list(by_label)
    size = ceil(len(labels) / ceil(len(labels) / _FIGURES_PER_TABLE))
    for start in range(0, len(labels), size):
        part = labels[start : start + size]
        rows = list(zip(names, *(by_label[label] for label in part), strict=True))
        yield Section("Tally, continued" if start else "Tally", ["name", *part], rows)


def _player_sections(
    tally: Sequence[Row], formatter: _FigureFormatter, terms: Terms
) -> Iterator[Section]:
    """Yield a table for each list in a player's row, such as a counter's returns by true count."""
    for player in tally:
        for name, records in player.items():
            if not records or not isinstance(records, list):
                continue
            title = f"{player['name']}, {formatter.label(name)}"
            section = _records_section(title, records, formatter)
            # A record's first value says which case it is about, and the game has words for that.
            name_case = terms.breakdowns.get(name, Breakdown(name)).named
            cases = (name_case(next(iter(record.values()))) for record in records)
            rows = [[case, *rest] for case, (_, *rest) in zip(cases, section.rows, strict=True)]
            yield section._replace(rows=rows)


def _records_section(title: str, records: Sequence[Row], formatter: _FigureFormatter) -> Section:
    names = formatter.shown_names(records)
    rows = [[formatter.with_interval(name, row) for name in names] for row in records]
    return Section(title, list(map(formatter.label, names)), rows)


def _analysis_section(analysis: Row, formatter: _FigureFormatter) -> Section:
    names = formatter.shown_names([analysis])
    rows = [(formatter.label(name), formatter.with_interval(name, analysis)) for name in names]
    return Section("Analysis", ["figure", "value"], rows)


def _list_note(label: str, items: list[str]) -> str:
    more = len(items) - _MOST_ITEMS_LISTED
    listed = ", ".join(items[:_MOST_ITEMS_LISTED]) or "none"
    return f"{label.capitalize()}: {listed}{f' and {more:,} more' if more > 0 else ''}."


def _breakdown_sections(
    analysis: Row, formatter: _FigureFormatter, terms: Terms
) -> Iterator[Section]:
    for name, counts in analysis.items():
        if isinstance(counts, Mapping):
            label = formatter.label(name)
            heading, counted, named = terms.breakdowns.get(name, Breakdown(label))
            rows = [(named(case), count) for case, count in counts.items()]
            yield Section(label.capitalize(), [heading, counted], rows)
