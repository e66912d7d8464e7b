"""A tournament as a page."""

from dataclasses import replace
from functools import partial

from jackblack_db.core.charts import Plot, series_of
from jackblack_db.core.pages import Matrix, Page, Section, VerdictCell
from jackblack_db.core.paths import without_folders
from jackblack_db.core.runs import Record
from jackblack_db.core.text import capitalised
from jackblack_db.output.html import page_html
from jackblack_db.studies.tournaments.report import TournamentFormatter, place_of, what_it_did
from jackblack_db.studies.tournaments.results import TournamentResult

_WITH_PATHS = ("reason", "file", "code")


def tournament_page(result: TournamentResult) -> str:
    """Return a tournament as one self-contained HTML page."""
    return page_html(page_of_tournament(result))


def page_of_tournament(result: TournamentResult) -> Page:
    result = _for_the_class(result)
    shown, stored = TournamentFormatter(result), result.tournament
    faults = [[r["name"], what_it_did(r), r["reason"], place_of(r)] for r in shown.put_out]
    put_out = (
        [Section("Put out", ["name", "what it did", "reason", "where"], faults)] if faults else []
    )
    notes = [note for note in result.notes if note not in result.warnings]
    return Page(
        f"{shown.game.shown_name}, tournament {stored.id}"
        + (f": {stored.label}" if stored.label else ""),
        shown.inputs().facts | {"tags": list(stored.tags), "note": stored.note},
        answer=" ".join([shown.answer(), *result.warnings]),
        sections=[shown.standings()] if shown.ranked else [],
        notes=[*shown.key(), shown.describe(), *notes],
        charts=[_chart(shown)] if shown.ranked else [],
        matrix=_head_to_head(shown) if shown.has_rivals else None,
        details=[*put_out, *(shown.breakdowns() if shown.ranked else [])],
    )


def _for_the_class(result: TournamentResult) -> TournamentResult:
    """The page is handed out, so it does not say where the teacher keeps things."""
    stored, game = result.tournament, result.tournament.definition
    paths = [stored.deck_source, *(row["strategy"] for row in result.rows)]
    short = partial(without_folders, paths=[*paths, game.file] if game and game.file else paths)
    if game and game.file:
        game = replace(game, file=short(game.file))
    return replace(
        result,
        tournament=replace(stored, deck_source=short(stored.deck_source), definition=game),
        rows=[r | {key: r[key] and short(r[key]) for key in _WITH_PATHS} for r in result.rows],
        warnings=list(map(short, result.warnings)),
        notes=list(map(short, result.notes)),
    )


def _chart(shown: TournamentFormatter) -> Plot:
    main, rows = shown.main, shown.ranked
    series = series_of(main.label, rows, "name", main.name, main.key("low"), main.key("high"))
    if any(low is not None for low in series.low):
        series = replace(series, label=f"{main.label}, with its 95% interval")
    return Plot("intervals", capitalised(main.label), main.label, "", [series], main.is_percentage)


def _head_to_head(shown: TournamentFormatter) -> Matrix:
    rows, is_rate = shown.ranked, shown.main.is_percentage
    beats = {(row["name"], rival) for row in rows for rival in row["beats"] or ()}

    def cell(row: Record, rival: str) -> VerdictCell | str:
        if (value := row["head_to_head"][rival]) is None:
            return ""
        text = f"{100 * value:.1f}" if is_rate else shown.main.shown(value)
        if (row["name"], rival) in beats:
            return VerdictCell(text, "better")
        return VerdictCell(text, "worse") if (rival, row["name"]) in beats else text

    names = [row["name"] for row in rows]
    key = (
        f"The row's {shown.main.label}{' in %' if is_rate else ''}, at its tables with the column."
    )
    if rows[0]["beats"] is not None:
        key += " Bold is a clear win, and italic a clear loss. Chance could explain the rest."
    return Matrix("Head to head", key, names, [[cell(row, n) for n in names] for row in rows])
