"""A run's report as a page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from jackblack_db.core.charts import Chart
from jackblack_db.core.descriptions import describe_run
from jackblack_db.core.measures import Measure
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.game import Game, Summary, Terms
from jackblack_db.render.pages.html import page_html, shown, templates

# The charts and tables take well under the rest of the 2 MB that a page may have.
_BYTES_FOR_ROUNDS = 1_000_000
_MOST_ITEMS_LISTED = 500


class _Wording(NamedTuple):
    """Names and values as their measures declare them. Anything else is shown as it is."""

    measures: Mapping[str, Measure]

    def label(self, name: str) -> str:
        return self.measures[name].label if name in self.measures else name.replace("_", " ")

    def value(self, name: str, value: object) -> str:
        return self.measures[name].shown(value) if name in self.measures else shown(value)


def report_page(
    run: Run,
    game: Game,
    command: str,
    summary: Summary,
    charts: Sequence[Chart],
    rounds: Iterable[Record],
) -> str:
    words, terms = _Wording(game.measures), game.terms
    written = {"label": run.label, "tags": run.tags, "note": run.note}
    page = Page(
        title=f"{terms.title}, run {run.id}",
        facts={**written, "played": f"{run.created_at} UTC", **describe_run(run)},
        command=command,
        answer=summary.answer,
        sections=[_tally(summary.tally, words), _figures(summary.analysis, words)],
        notes=[
            *(
                _listed(words.label(k), v)
                for k, v in summary.analysis.items()
                if isinstance(v, list)
            ),
            *summary.notes,
        ],
        charts=charts,
        details=list(_breakdowns(summary.analysis, words)),
    )
    drawn = dict(_rounds_that_fit(run, terms, words, rounds))
    return page_html(page, "report.html", run=run, terms=terms, rounds=drawn)


def _tally(tally: Sequence[Record], words: _Wording) -> Section:
    rows = [[words.value(name, value) for name, value in row.items()] for row in tally]
    return Section("Tally", [words.label(name) for name in tally[0]], rows)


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


def _breakdowns(analysis: Record, words: _Wording) -> Iterator[Section]:
    for name, counts in analysis.items():
        if isinstance(counts, Mapping):
            yield Section(words.label(name).capitalize(), ["", "count"], list(counts.items()))


def _rounds_that_fit(
    run: Run, terms: Terms, words: _Wording, rounds: Iterable[Record]
) -> Iterator[tuple[int, Markup]]:
    template, room = templates().get_template("round.html"), _BYTES_FOR_ROUNDS
    for played in rounds:
        html = template.render(played=played, terms=terms, words=words, show_trial=run.trials > 1)
        room -= len(html.encode())
        if room < 0:
            return
        yield played["round_no"], Markup(html)
