"""The site's own pages: the list of studies, and their reports, comparisons and histories."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote, urlencode

from jackblack_db.browse.front import front
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import RunFilter
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Run, run_title
from jackblack_db.core.text import counted, is_whole_number, quoted
from jackblack_db.engine.registry import game_of
from jackblack_db.output.html import page_html
from jackblack_db.store.file.database import Database
from jackblack_db.store.schema.families import RUNS
from jackblack_db.studies.compare.comparing import compare
from jackblack_db.studies.history import history
from jackblack_db.studies.kinds import kind_of
from jackblack_db.studies.listing import ListedStudy, listed_studies
from jackblack_db.studies.references import StudyId, find, ids_by_family, require
from jackblack_db.studies.runs.finding import reading_run
from jackblack_db.studies.runs.page import report_html
from jackblack_db.studies.runs.reporting import ROUNDS_PER_PAGE, run_page
from jackblack_db.studies.showings import strategy_text

DATABASE = "jackblack"
"""The name under which Datasette has the tables."""

# A seat that splits has one row in the usual view, for all of its hands.
_VIEWS_OF_HANDS = {"blackjack": "blackjack_hands"}

Links = dict[str, str]
"""Addresses by their texts."""


class Site(NamedTuple):
    """What the templates add to a page: groups of `links`, and a run's `report` and `hands`."""

    links: Mapping[str, Links] = {}
    report: str = ""
    hands: str = ""
    tables: str = f"/{DATABASE}"
    rounds_per_page: int = ROUNDS_PER_PAGE


def view_of_hands(game: str) -> str:
    return _VIEWS_OF_HANDS.get(game, "hand_details")


def rows_address(table: str, **filters: object) -> str:
    return f"/{DATABASE}/{table}?{urlencode(filters)}"


def history_address(name: str, game: str) -> str:
    return f"/history?{urlencode({'of': name, 'game': game})}"


def _report_address(reference: str) -> str:
    return f"/report/{quote(reference, safe=':')}"


def front_html(database: Database, asked: Mapping[str, str]) -> str:
    found = front(database, asked)
    return page_html(
        Page("Studies"),
        "front.html",
        site=Site(),
        front=found,
        page_address=lambda number: f"/?{urlencode({**found.asked, 'page': number})}",
        history_address=history_address,
        strategy_text=strategy_text,
    )


def study_html(database: Database, reference: str, first_round: str | None) -> str:
    with database.reading() as connection:
        study = find(connection, reference)
        [listed] = listed_studies(connection, {study.family: [study.id]}, None).studies
    links = {"History of": _history_links([listed]), "Rows": _row_links(study, listed.game)}
    if study.family is RUNS:
        return _run_html(database, study, links, first_round)
    return page_html(kind_of(study.family).result(database, study.id).page(), site=Site(links))


def _run_html(
    database: Database, study: StudyId, links: Mapping[str, Links], first_round: str | None
) -> str:
    """Later pages have only rounds, since a large run's figures take a while to add up."""
    address = _report_address(study.reference)
    figures = run_page(database, study.id) if first_round is None else None
    with reading_run(database, study.id) as (connection, run):
        game, first = game_of(run), _checked_round(run, first_round)
        if figures is None:
            links = {"Back to": {"the figures": address}, **links}
        site = Site(links, address, rows_address(view_of_hands(run.game), run_id=run.id))
        span = range(first, min(first + ROUNDS_PER_PAGE, run.rounds + 1))
        rounds = game.report.round_records(connection, run, span) if span else ()
        page = figures or Page(run_title(run, game.shown_name))
        return report_html(page, run, game, rounds, site)


def _checked_round(run: Run, text: str | None) -> int:
    if text is None:
        return 1
    if not (is_whole_number(text) and 1 <= int(text) <= run.rounds):
        raise InputError(
            f"Run {run.id} has {counted(run.rounds, 'round')}, and no round {quoted(text)}."
        )
    return int(text)


def _row_links(study: StudyId, game: str) -> Links:
    own = {study.family.key: study.id}
    links = {"results": rows_address("results", kind=study.family.noun, id=study.id)}
    views = {"all figures": f"{study.family.noun}_results"}
    if study.family is RUNS:
        views = {"trials": "trial_results", "rounds": "rounds", "hands": view_of_hands(game)}
        views["cards"] = "draw_details"
    return links | {text: rows_address(view, **own) for text, view in views.items()}


def _history_links(studies: Sequence[ListedStudy]) -> Links:
    links = {}
    for study in studies:
        for row in study.rows:
            if row["strategy_hash"]:
                links[row["strategy"]] = history_address(row["strategy"], study.game)
    return links


def comparison_html(database: Database, references: Sequence[str]) -> str:
    if len(set(references)) < 2:
        raise InputError("Tick two or more studies to compare.")
    with database.reading() as connection:
        studies = require(connection, references)
        listed = listed_studies(connection, ids_by_family(studies), None).studies
    links = {
        "Reports": {study.reference: _report_address(study.reference) for study in studies},
        "History of": _history_links(listed),
    }
    return page_html(compare(database, references, diff=True).page(), site=Site(links))


def oldest_first(database: Database, references: Sequence[str]) -> str:
    """Return the address that compares the ticked studies with the oldest of them."""
    with database.reading() as connection:
        ids = ids_by_family(require(connection, references)) if references else {}
        listed = listed_studies(connection, ids, None).studies
    chosen = [("of", study.reference) for study in reversed(listed)]
    return f"/compare?{urlencode(chosen, safe=':')}"


def history_html(database: Database, name: str, game: str | None) -> str:
    found = history(database, name, RunFilter(game=game or None))
    reports = {}
    for row in found.rows:
        for reference in row["studies"][-1:]:
            reports[f"version {row['version']} ({reference})"] = _report_address(reference)
    return page_html(found.page(), site=Site({"Reports": reports}))


def error_html(title: str, message: str) -> str:
    return page_html(Page(title, answer=message), site=Site({"Back to": {"all studies": "/"}}))
