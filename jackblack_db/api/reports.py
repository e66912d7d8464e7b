"""A stored run's report, from the database alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NotRequired, TypedDict

from sqlalchemy import Connection

from jackblack_db.api.runs import reading_run, repeat_command
from jackblack_db.core.descriptions import run_record
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import check_choice, counted, printable, printable_lines
from jackblack_db.engine.registry import game_named
from jackblack_db.engine.wording import with_trial_headings
from jackblack_db.render.output import joined
from jackblack_db.render.text.json_text import json_document, json_with_list
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import RunRef

Rounds = bool | range | None
"""Which rounds to show: all, none, a range of round numbers, or all only if there is one trial."""

_ROUNDS_PER_PAGE = 60


class Report(TypedDict):
    """A report as plain data, equal to its JSON form."""

    run: Record
    tally: list[Record]
    analysis: Record
    notes: list[str]
    rounds: NotRequired[list[Record]]


def report(database: Database, run: RunRef = "latest", *, rounds: Rounds = None) -> Report:
    """The report as plain data. `rounds` is True for all, False for none, or a `range`."""
    with reading_run(database, run) as (connection, found):
        span = _span(found, rounds)
        data = _figures(connection, found)
        if span is not None:
            data["rounds"] = list(game_named(found.game).round_records(connection, found, span))
        return data


def render_report(
    database: Database,
    run: RunRef = "latest",
    *,
    rounds: Rounds = None,
    format: Literal["text", "json", "html"] = "text",
) -> Iterator[str]:
    """The report as pieces of text, streamed in flat memory however long the run."""
    check_choice("The format", format, _RENDERERS)
    with reading_run(database, run) as (connection, found):
        yield from _RENDERERS[format](connection, found, rounds)


def _span(run: Run, rounds: Rounds) -> range | None:
    if not isinstance(rounds, range):
        show_all = run.trials == 1 if rounds is None else rounds
        return range(1, run.rounds + 1) if show_all else None
    if rounds.step != 1 or not rounds or not 1 <= rounds.start <= run.rounds:
        raise InputError(
            f"Run {run.id} has {counted(run.rounds, 'round')}, so it cannot show rounds "
            f"{rounds.start} to {rounds.stop - 1}."
        )
    return range(rounds.start, min(rounds.stop, run.rounds + 1))


def _figures(connection: Connection, run: Run) -> Report:
    summary = game_named(run.game).summarise(connection, run)
    return Report(
        run=run_record(run),
        tally=summary.tally,
        analysis=summary.analysis,
        notes=list(summary.notes),
    )


def _as_text(connection: Connection, run: Run, rounds: Rounds) -> Iterator[str]:
    game, span = game_named(run.game), _span(run, rounds)
    # Another program may have stored any text, even a line break in a name.
    run = replace(run, players=[replace(p, name=printable(p.name)) for p in run.players])
    yield printable_lines(game.opening_text(run))
    if span is not None:
        texts = game.round_texts(connection, run, span)
        headed = with_trial_headings(run, texts, whole_run=len(span) == run.rounds)
        yield from map(printable_lines, joined(headed))
    summary = game.summarise(connection, run)
    tally = [row | {"name": printable(row["name"])} for row in summary.tally]
    yield printable_lines(game.closing_text(run, replace(summary, tally=tally)))


def _as_json(connection: Connection, run: Run, rounds: Rounds) -> Iterator[str]:
    span = _span(run, rounds)
    figures = dict(_figures(connection, run))
    if span is None:
        yield json_document(figures)
    else:
        shown = game_named(run.game).round_records(connection, run, span)
        yield from json_with_list(figures, "rounds", shown)


def _as_html(connection: Connection, run: Run, rounds: Rounds) -> Iterator[str]:
    from jackblack_db.render.pages.report_page import report_page

    game = game_named(run.game)
    span = range(1, min(run.rounds, _ROUNDS_PER_PAGE) + 1) if rounds is None else _span(run, rounds)
    summary = game.summarise(connection, run)
    charts = game.charts(connection, run, summary)
    shown = game.round_records(connection, run, span) if span else ()
    yield report_page(run, game, repeat_command(run), summary, charts, shown)


_RENDERERS = {"text": _as_text, "json": _as_json, "html": _as_html}
