"""The front page's list of studies: searched, filtered, sorted and cut into pages."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import ceil, inf
from typing import Any, NamedTuple

from jackblack_db.core.filters import RunFilter
from jackblack_db.core.runs import Record
from jackblack_db.core.text import check_choice, normalised
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import stored_games
from jackblack_db.studies.listing import ListedStudy, results, rules_text, rules_that_differ
from jackblack_db.studies.references import FAMILY_BY_NOUN
from jackblack_db.studies.showings import strategy_text

_STUDIES_PER_PAGE = 100


def _by_figure(study: ListedStudy) -> tuple[str, str, float]:
    """The best comes first. A figure is ranked only among those of its game and objective."""
    if (best := study.best) is None:
        return study.game, "~", inf
    return study.game, best["objective"], _badness(best)


def _badness(row: Record) -> float:
    return float(row["value"] if row["better"] == "lower" else -row["value"])


_ORDERS: dict[str, Callable[[ListedStudy], Any] | None] = {
    "newest": None,
    "oldest": None,
    "best": _by_figure,
    "label": lambda study: (study.label is None, str(study.label).casefold()),
    "game": lambda study: study.game,
}


class Front(NamedTuple):
    """One page of the `studies` that were `asked` for, and the choices for its form."""

    asked: Mapping[str, str]
    studies: Sequence[ListedStudy]
    rules: Mapping[str, str]
    total: int
    page_no: int
    pages: int
    choices: Mapping[str, Sequence[str]]


def front(database: Database, asked: Mapping[str, str]) -> Front:
    """`asked` has the fields of the page's form, and `page`."""
    asked = {name: value.strip() for name, value in asked.items() if value.strip()}
    order = asked.get("sort", "newest")
    check_choice("The order", order, _ORDERS)
    wanted = RunFilter(
        game=asked.get("game"),
        tags=[asked["tag"]] if "tag" in asked else [],
        since=asked.get("since"),
        until=asked.get("until"),
        kinds=[asked["kind"]] if "kind" in asked else [],
    )
    words = normalised(asked.get("q", "")).casefold().split()
    studies = [study for study in results(database, wanted).studies if _has_all(study, words)]
    if words:
        for study in studies:
            study.sought = _best_named(study, words)
    if order == "oldest":
        studies.reverse()
    elif key := _ORDERS[order]:
        studies.sort(key=key)
    pages, page_no = max(ceil(len(studies) / _STUDIES_PER_PAGE), 1), 1
    with suppress(ValueError):
        page_no = min(max(int(asked.get("page", "1")), 1), pages)
    shown = studies[(page_no - 1) * _STUDIES_PER_PAGE :][:_STUDIES_PER_PAGE]
    differing = rules_that_differ(shown)
    rules = {study.reference: rules_text(study, differing[study.game]) for study in shown}
    with database.reading() as connection:
        games = stored_games(connection)
    choices = {"game": games, "kind": list(FAMILY_BY_NOUN), "sort": list(_ORDERS)}
    return Front(asked, shown, rules, len(studies), page_no, pages, choices)


def _best_named(study: ListedStudy, words: Sequence[str]) -> Record | None:
    """Someone who looks for a player or a strategy wants its figure, and not its rival's."""
    scored = [row for row in study.rows if isinstance(row["value"], float)]
    named = []
    for row in scored:
        text = f"{row['name']}={strategy_text(row['strategy'], row['strategy_hash'])}".casefold()
        if any(word in text for word in words):
            named.append(row)
    return min(named, key=_badness) if 0 < len(named) < len(scored) else None


def _has_all(study: ListedStudy, words: Sequence[str]) -> bool:
    """A word such as `run:3` or `target=21` must match whole, and any other may be a part."""
    if not words:
        return True
    whole = {study.reference}
    for name, values in study.rule_values.items():
        for value in values:
            whole |= {f"{name}={value}".casefold(), f"{name.replace('_', '-')}={value}".casefold()}
    parts = [study.kind, study.game, study.label, study.note, study.created_at, *study.tags]
    for name, strategies in study.players.items():
        parts += [name, *(f"{name}={strategy_text(*strategy)}" for strategy in strategies)]
    text = "\n".join(str(part) for part in parts if part).casefold()
    return all(word in whole or word in text for word in words)
