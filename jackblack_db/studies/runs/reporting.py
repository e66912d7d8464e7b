"""A stored run's report, from the database alone."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, Literal, NotRequired, TypedDict

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Record, Run, run_record, shown_by
from jackblack_db.core.text import check_choice, counted, printable, printable_lines
from jackblack_db.engine.inputs import run_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.reporting import with_trial_headings
from jackblack_db.output.files import joined
from jackblack_db.output.layout import wrapped
from jackblack_db.output.result import Result
from jackblack_db.output.tables import WIDTH, json_document, json_with_list
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import RunRef, find_run, run_with_uid
from jackblack_db.store.queries.rounds import trial_span
from jackblack_db.studies.runs.damage import intact_run
from jackblack_db.studies.runs.finding import reading_run, repeat_command, repeat_needs
from jackblack_db.studies.runs.standings import standings_of, stored_standings

Rounds = bool | range | None
"""Which rounds to show: all, none, a range of round numbers, or all only if there is one trial."""

ROUNDS_PER_PAGE = 60


class Report(TypedDict):
    """A report as plain data, equal to its JSON form."""

    run: Record
    tally: list[Record]
    analysis: Record
    notes: list[str]
    rounds: NotRequired[list[Record]]


class ReportResult(dict[str, Any], Result):
    """A `Report` that a notebook can show, which a TypedDict cannot have the methods for."""

    _database: Database

    def records(self) -> list[Record]:
        """The tally, with a row for each player."""
        return [{"run_id": self["run"]["id"], **row} for row in self["tally"]]

    def page(self) -> Page:
        return _page_by_uid(self._database, self["run"]["uid"])

    def __repr__(self) -> str:
        return f"<Report of run {self['run']['id']}: {', '.join(self)}>"

    def __str__(self) -> str:
        """`print` shows all the data, as it does for any dictionary."""
        return repr(dict(self))

    def _repr_html_(self) -> str | None:
        return _notebook_html(self._database, self["run"]["uid"])


def get_run(database: Database, run: RunRef = "latest") -> Run:
    """Everything that determined a run, but for its deck's cards."""
    with database.reading() as connection:
        return with_report(database, intact_run(connection, run))


def with_report(database: Database, run: Run) -> Run:
    """Let a notebook show the run as its report."""
    return shown_by(run, partial(_notebook_html, database, run.uid))


def _notebook_html(database: Database, uid: str) -> str | None:
    """The charts need the run's cards, so there is no HTML once it has been deleted."""
    from jackblack_db.output.html import notebook_fragment

    with suppress(NotFoundError):
        return notebook_fragment(_page_by_uid(database, uid))
    return None


def _page_by_uid(database: Database, uid: str) -> Page:
    with database.reading() as connection:
        if (run_id := run_with_uid(connection, uid)) is None:
            raise NotFoundError("That run has been deleted.")
        return _page(database, connection, find_run(connection, run_id))


def report(
    database: Database, run: RunRef = "latest", *, rounds: Rounds = None, trial: int | None = None
) -> ReportResult:
    """The report as a dictionary with the keys of `Report`.

    `rounds` is True for all, False for none, or a `range`. `trial` picks that trial's rounds
    instead. The figures always cover the whole run.
    """
    with reading_run(database, run) as (connection, found):
        span = _span(found, _chosen(connection, found, rounds, trial))
        data = ReportResult(_figures(connection, found))
        data._database = database
        if span is not None:
            data["rounds"] = list(
                map(dict, game_of(found).report.round_records(connection, found, span))
            )
        return data


def render_report(
    database: Database,
    run: RunRef = "latest",
    *,
    rounds: Rounds = None,
    trial: int | None = None,
    format: Literal["text", "json", "html"] = "text",
) -> Iterator[str]:
    """The report as pieces of text, streamed in flat memory however long the run."""
    check_choice("The format", format, ("text", "json", "html"))
    with reading_run(database, run) as (connection, found):
        chosen = _chosen(connection, found, rounds, trial)
        span = _span(found, chosen)
        if format == "text":
            whole_run = trial is None and len(span or ()) == found.rounds
            yield from _as_text(connection, found, span, whole_run=whole_run)
        elif format == "json":
            yield from _as_json(connection, found, span)
        else:
            first = range(1, min(found.rounds, ROUNDS_PER_PAGE) + 1)
            yield _as_html(database, connection, found, first if chosen is None else span)


def run_page(database: Database, run: RunRef = "latest") -> Page:
    """A run's answer, tables and charts as a `Page`, such as `write_charts` takes."""
    with reading_run(database, run) as (connection, found):
        return _page(database, connection, found)


def _chosen(connection: Connection, run: Run, rounds: Rounds, trial: int | None) -> Rounds:
    """Check the choice of rounds, and turn a trial into the range of its rounds."""
    if trial is not None:
        if rounds is False or isinstance(rounds, range):
            raise InputError("Choose either a trial or the rounds to show, not both.")
        if type(trial) is not int or not 1 <= trial <= run.trials:
            raise InputError(
                f"Run {run.id} has {counted(run.trials, 'trial')}, so it has no trial {trial!r}."
            )
        return trial_span(connection, run, trial)
    if not isinstance(rounds, range):
        return rounds
    if rounds.step != 1 or not rounds or not 1 <= rounds.start <= run.rounds:
        raise InputError(
            f"Run {run.id} has {counted(run.rounds, 'round')}, so it cannot show rounds "
            f"{rounds.start} to {rounds.stop - 1}."
        )
    return range(rounds.start, min(rounds.stop, run.rounds + 1))


def _span(run: Run, chosen: Rounds) -> range | None:
    """The numbers of the rounds to show, or None for a report without rounds."""
    if isinstance(chosen, range):
        return chosen
    show_all = run.trials == 1 if chosen is None else chosen
    return range(1, run.rounds + 1) if show_all else None


def _figures(connection: Connection, run: Run) -> Report:
    summary = game_of(run).report.summarise(connection, run)
    return Report(
        run=run_record(run),
        tally=summary.tally,
        analysis=summary.analysis,
        notes=list(summary.notes),
    )


def _as_text(
    connection: Connection, run: Run, span: range | None, *, whole_run: bool
) -> Iterator[str]:
    game = game_of(run)
    # Another program may have stored any text, even a line break in a name.
    run = replace(run, players=[replace(p, name=printable(p.name)) for p in run.players])
    yield printable_lines(game.report.opening_text(run))
    if span is not None:
        texts = game.report.round_texts(connection, run, span)
        headed = with_trial_headings(run, texts, whole_run=whole_run)
        yield from map(printable_lines, joined(headed))
    summary = game.report.summarise(connection, run)
    tally = [row | {"name": printable(row["name"])} for row in summary.tally]
    yield printable_lines(game.report.closing_text(run, replace(summary, tally=tally)))
    if not game.report.has_fixed_text:
        yield _inputs_text(run)


def _inputs_text(run: Run) -> str:
    """The label is left out, since renaming a run must not change its report."""
    inputs = run_inputs(run)
    sample = {name: inputs.sample[name] for name in ("game", "seed", "trials")}
    lines = (wrapped(printable(text), WIDTH) for text in inputs._replace(sample=sample).sentences)
    return "\n" + "".join(f"{line}\n" for line in chain(*lines))


def _as_json(connection: Connection, run: Run, span: range | None) -> Iterator[str]:
    figures = dict(_figures(connection, run))
    if span is None:
        yield json_document(figures)
    else:
        shown = game_of(run).report.round_records(connection, run, span)
        yield from json_with_list(figures, "rounds", shown)


def _as_html(database: Database, connection: Connection, run: Run, span: range | None) -> str:
    from jackblack_db.studies.runs.page import report_html

    game, page = game_of(run), _page(database, connection, run)
    rounds = game.report.round_records(connection, run, span) if span else ()
    return report_html(page, run, game, rounds, site=None)


def _page(database: Database, connection: Connection, run: Run) -> Page:
    from jackblack_db.studies.runs.page import figures_page

    game = game_of(run)
    summary = game.report.summarise(connection, run)
    standings = stored_standings(connection, [run.id])[run.id] or standings_of(connection, run)
    charts = game.report.charts(connection, run, summary)
    page = figures_page(run, game, summary, standings, charts)
    return replace(
        page, command=repeat_command(run, database), command_needs=repeat_needs(run, database)
    )
