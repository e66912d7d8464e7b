"""A run's report as a page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from jackblack_db.core.charts import Plot
from jackblack_db.core.descriptions import describe_run
from jackblack_db.core.measures import Measure
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.answers import most_wins
from jackblack_db.engine.game import Game
from jackblack_db.engine.reporting import Breakdown, Summary, Terms
from jackblack_db.render.pages.html import page_html
from jackblack_db.render.pages.layout import shown
from jackblack_db.render.pages.round_cards import DrawnRounds

_MOST_ITEMS_LISTED = 500
_MOST_COLUMNS = 12


class _Wording(NamedTuple):
    """Names and values as their measures declare them. Anything else is shown as it is."""

    measures: Mapping[str, Measure]

    def label(self, name: str) -> str:
        return self.measures[name].label if name in self.measures else name.replace("_", " ")

    def in_round(self, name: str) -> str:
        """A measure's label speaks of the whole run, so a round uses its name, less the unit."""
        return name.removesuffix("_cents").replace("_", " ")

    def value(self, name: str, value: object) -> str:
        return self.measures[name].shown(value) if name in self.measures else shown(value)


def figures_page(run: Run, game: Game, summary: Summary, charts: Sequence[Plot]) -> Page:
    """A report's answer, tables and charts."""
    words, terms = _Wording(game.report.measures), game.report.terms
    written = {"label": run.label, "tags": run.tags, "note": run.note}
    lists = {name: items for name, items in summary.analysis.items() if isinstance(items, list)}
    return Page(
        title=f"{game.shown_name}, run {run.id}" + (f": {run.label}" if run.label else ""),
        answer=summary.answer or most_wins(run, summary.tally, terms.round.lower()),
        facts={**written, "played": f"{run.created_at} UTC", **describe_run(run)},
        sections=[_tally(summary.tally, words), _figures(summary.analysis, words)],
        notes=[*summary.notes, *(_listed(words.label(k), items) for k, items in lists.items())],
        charts=charts,
        details=[
            *_breakdowns(summary.analysis, words, terms),
            *_players_tables(summary.tally, words, terms),
        ],
    )


def report_html(page: Page, run: Run, game: Game, rounds: Iterable[Mapping[str, Any]]) -> str:
    drawn = DrawnRounds(
        rounds, game.report.terms, words=_Wording(game.report.measures), show_trial=run.trials > 1
    )
    return page_html(page, "report.html", run=run, terms=game.report.terms, rounds=drawn)


def _tally(tally: Sequence[Record], words: _Wording) -> Section:
    """A row a player, or a column a player if there are many figures."""
    table = _table("Tally", tally, words)
    if len(table.columns) <= _MOST_COLUMNS:
        return table
    by_label = {label: cells for label, *cells in zip(table.columns, *table.rows, strict=True)}
    names = by_label.pop("name")
    return Section("Tally", ["figure", *names], [[k, *cells] for k, cells in by_label.items()])


def _players_tables(tally: Sequence[Record], words: _Wording, terms: Terms) -> Iterator[Section]:
    for row in tally:
        for name, rows in row.items():
            if isinstance(rows, list):
                table = _table(f"{row['name']}, {words.label(name)}", rows, words)
                named = terms.breakdowns.get(name, Breakdown(name)).named
                cases = (named(next(iter(record.values()))) for record in rows)
                renamed = [
                    [case, *rest] for case, (_, *rest) in zip(cases, table.rows, strict=True)
                ]
                yield table._replace(rows=renamed)


def _table(title: str, records: Sequence[Record], words: _Wording) -> Section:
    """Their single figures, of which some records may have more than others."""
    names = {k: None for row in records for k, value in row.items() if not isinstance(value, list)}
    rows = [[words.value(name, row.get(name)) for name in names] for row in records]
    return Section(title, list(map(words.label, names)), rows)


def _figures(analysis: Record, words: _Wording) -> Section:
    rows = [
        (words.label(name), words.value(name, value))
        for name, value in analysis.items()
        if not isinstance(value, Mapping | list)
    ]
    return Section("Analysis", ["figure", "value"], rows)


def _listed(label: str, items: list[str]) -> str:
    more = len(items) - _MOST_ITEMS_LISTED
    listed = ", ".join(items[:_MOST_ITEMS_LISTED]) or "none"
    return f"{label.capitalize()}: {listed}{f' and {more:,} more' if more > 0 else ''}."


def _breakdowns(analysis: Record, words: _Wording, terms: Terms) -> Iterator[Section]:
    for name, counts in analysis.items():
        if isinstance(counts, Mapping):
            label = words.label(name)
            heading, counted, named = terms.breakdowns.get(name, Breakdown(label))
            rows = [(named(case), count) for case, count in counts.items()]
            yield Section(label.capitalize(), [heading, counted], rows)
