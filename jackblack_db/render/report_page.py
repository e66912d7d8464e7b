"""A run's report as a page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from markupsafe import Markup

from jackblack_db.core.charts import Chart
from jackblack_db.core.describing import describe_run
from jackblack_db.core.runs import Record, Run
from jackblack_db.games.protocol import Summary, Terms
from jackblack_db.render.html import Page, page_html, templates
from jackblack_db.render.numbers import heading, shown
from jackblack_db.render.tables import Section

# The charts and tables take well under the rest of the 2 MB that a page may have.
_BYTES_FOR_ROUNDS = 1_000_000
_MOST_ITEMS_LISTED = 500


def report_page(
    run: Run,
    terms: Terms,
    command: str,
    summary: Summary,
    charts: Sequence[Chart],
    rounds: Iterable[Record],
) -> str:
    written = {"label": run.label, "tags": run.tags, "note": run.note}
    page = Page(
        title=f"{terms.title}, run {run.id}",
        facts={**written, "played": f"{run.created_at} UTC", **describe_run(run)},
        command=command,
        sections=[_tally(summary.tally), _figures(summary.analysis)],
        notes=[
            *(_listed(k, v) for k, v in summary.analysis.items() if isinstance(v, list)),
            *summary.notes,
        ],
        charts=charts,
        details=list(_breakdowns(summary.analysis)),
    )
    drawn = dict(_rounds_that_fit(run, terms, rounds))
    return page_html(page, "report.html", run=run, terms=terms, rounds=drawn)


def _tally(tally: Sequence[Record]) -> Section:
    rows = [[shown(name, value) for name, value in row.items()] for row in tally]
    return Section("Tally", [heading(name) for name in tally[0]], rows)


def _figures(analysis: Record) -> Section:
    rows = [
        (heading(name), shown(name, value))
        for name, value in analysis.items()
        if not isinstance(value, Mapping | list)
    ]
    return Section("Analysis", ["figure", "value"], rows)


def _listed(name: str, items: list[str]) -> str:
    more = len(items) - _MOST_ITEMS_LISTED
    listed = ", ".join(items[:_MOST_ITEMS_LISTED]) or "none"
    return f"{heading(name).capitalize()}: {listed}{f' and {more:,} more' if more > 0 else ''}."


def _breakdowns(analysis: Record) -> Iterator[Section]:
    for name, counts in analysis.items():
        if isinstance(counts, Mapping):
            yield Section(heading(name).capitalize(), ["", "count"], list(counts.items()))


def _rounds_that_fit(
    run: Run, terms: Terms, rounds: Iterable[Record]
) -> Iterator[tuple[int, Markup]]:
    template, room = templates().get_template("round.html"), _BYTES_FOR_ROUNDS
    for played in rounds:
        html = template.render(played=played, terms=terms, show_trial=run.trials > 1)
        room -= len(html.encode())
        if room < 0:
            return
        yield played["round_no"], Markup(html)
