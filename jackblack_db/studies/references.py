"""Choosing studies of any kind: by id, label or `latest`, as `sweep:3`, or by a filter."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.checks import is_reference
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.filters import RunFilter
from jackblack_db.core.installation import installed_games
from jackblack_db.core.runs import LATEST
from jackblack_db.core.text import check_choice, counted, quoted
from jackblack_db.engine.registry import BUILT_IN_GAMES
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.filtering import matching_ids
from jackblack_db.store.queries.history import stored_games
from jackblack_db.store.queries.lookup import (
    StudyRef,
    all_ids,
    as_id,
    find_id,
    id_by,
    id_named,
    label_owner,
    not_found,
    reference_text,
)
from jackblack_db.store.schema.families import FAMILIES, RUNS, Family

log = logging.getLogger(__name__)

Selection = Sequence[StudyRef] | RunFilter
"""Studies named one by one, or described by a filter."""

FAMILY_BY_NOUN = {family.noun: family for family in FAMILIES}


class StudyId(NamedTuple):
    """A study that has been found. Each kind numbers its own."""

    family: Family
    id: int

    def __str__(self) -> str:
        return f"{self.family.noun} {self.id}"

    @property
    def reference(self) -> str:
        return f"{self.family.noun}:{self.id}"


def find(connection: Connection, reference: StudyRef, *, to_change: bool = False) -> StudyId:
    """Find a study of any kind. A bare id or `latest` means a run.

    Kinds may share a label. The first is then taken with a warning, but never `to_change` it.
    """
    if not isinstance(reference, int | str):
        for family in FAMILIES:
            if study_id := id_by(family, "uid").value(connection, reference.uid):
                return StudyId(family, study_id)
        raise NotFoundError(f"The study with uid {reference.uid} is not in this database.")
    text = reference_text(reference)
    if text == LATEST or as_id(text) is not None:
        return StudyId(RUNS, find_id(connection, RUNS, text))
    chosen, *others = _meanings(connection, text)
    if others and to_change:
        advice = f"Give {_either([study.reference for study in (chosen, *others)])}"
        if is_reference(text):
            advice = f"First give {others[0].reference} another label than that"
        raise InputError(f"{quoted(text)} is ambiguous, so nothing was changed. {advice}.")
    for other in others:
        log.warning(
            "This is %s. A %s has the same name; for that, give %s.",
            chosen,
            other.family.noun,
            other.reference,
        )
    return chosen


def _meanings(connection: Connection, text: str) -> list[StudyId]:
    """Return each study that the text could mean. `sweep:3` means that sweep before any label."""
    found = []
    for family in FAMILIES:
        if study_id := label_owner(connection, text, family):
            found.append(StudyId(family, study_id))
    noun, colon, rest = text.partition(":")
    if colon and (named := FAMILY_BY_NOUN.get(noun)):
        if study_id := id_named(connection, named, rest.strip()):
            found.insert(0 if is_reference(text) else len(found), StudyId(named, study_id))
        elif not found:
            raise not_found(connection, named, rest.strip())
    if not found:
        kinds = _either(list(FAMILY_BY_NOUN))
        raise NotFoundError(f"There is no {kinds} {quoted(text)}. `jackblack-db list` lists them.")
    return list(dict.fromkeys(found))


def select(
    connection: Connection,
    selection: StudyRef | Selection,
    only: Family | None = None,
    *,
    to_change: bool = False,
) -> list[StudyId]:
    """Find the chosen studies, each once. With `only`, all are looked for in that one kind."""
    if isinstance(selection, RunFilter):
        families = [only] if only else families_of(selection)
        if to_change and not only and not families_of(selection, usual=()):
            _tell_of_other_kinds(connection, selection)
        return _passing(connection, families, selection)
    is_list = isinstance(selection, Sequence) and not isinstance(selection, str)
    references: Any = selection if is_list else [selection]
    if only:
        found = [StudyId(only, find_id(connection, only, one)) for one in references]
    else:
        found = [find(connection, one, to_change=to_change) for one in references]
    return list(dict.fromkeys(found))


def _passing(
    connection: Connection, families: Iterable[Family], wanted: RunFilter
) -> list[StudyId]:
    found = []
    for family in families:
        found += [StudyId(family, n) for n in filtered_ids(connection, family, wanted)]
    return found


def _tell_of_other_kinds(connection: Connection, wanted: RunFilter) -> None:
    """`list` shows every kind, so a user may expect the same filter to change them all."""
    # A condition in SQL may name a column that only runs have.
    with suppress(InputError):
        others = [family for family in FAMILIES if family is not RUNS]
        if found := _passing(connection, others, wanted):
            log.warning("Leaving %s. Without --kind, a filter chooses runs.", how_many(found))


def require(
    connection: Connection,
    selection: StudyRef | Selection,
    only: Family | None = None,
    *,
    to_change: bool = False,
) -> list[StudyId]:
    """Like `select`, but finding none is an error."""
    if not (found := select(connection, selection, only, to_change=to_change)):
        raise NotFoundError(f"{nothing_matches(selection)}. `jackblack-db list` lists them.")
    return found


def select_ids(database: Database, selection: Selection, family: Family) -> list[int]:
    with database.reading() as connection:
        return [study.id for study in select(connection, selection, family)]


def every_study(connection: Connection) -> Iterator[StudyId]:
    for family in FAMILIES:
        for study_id in all_ids(connection, family):
            yield StudyId(family, study_id)


def ids_by_family(studies: Iterable[StudyId]) -> dict[Family, list[int]]:
    ids: dict[Family, list[int]] = {}
    for study in studies:
        ids.setdefault(study.family, []).append(study.id)
    return ids


def families_of(wanted: RunFilter, usual: Sequence[Family] = (RUNS,)) -> Sequence[Family]:
    """Return the kinds that a filter names, or the `usual` ones if it names none."""
    nouns = set()
    for part in _parts(wanted):
        for noun in part.kinds:
            check_choice("--kind", noun, FAMILY_BY_NOUN)
            nouns.add(noun)
    return [family for family in FAMILIES if family.noun in nouns] or usual


def filtered_ids(connection: Connection, family: Family, wanted: RunFilter) -> list[int]:
    check_filter(connection, wanted)
    return matching_ids(connection, wanted, family)


def ids_of_every_kind(connection: Connection, wanted: RunFilter) -> dict[Family, list[int]]:
    """A condition in SQL may name a column that only some kinds have. The others do not match."""
    ids, errors = {}, []
    for family in families_of(wanted, FAMILIES):
        try:
            ids[family] = filtered_ids(connection, family, wanted)
        except InputError as error:
            if "no such column" not in str(error):
                raise
            errors.append(error)
    if not ids:
        raise errors[0]
    return ids


def check_filter(connection: Connection, wanted: RunFilter) -> None:
    """Refuse a game that is probably a slip, since it would just match nothing."""
    for part in _parts(wanted):
        if part.game is not None and part.game not in BUILT_IN_GAMES:
            known = dict.fromkeys([*BUILT_IN_GAMES, *installed_games(), *stored_games(connection)])
            check_choice("--game", part.game, known)


def nothing_matches(selection: StudyRef | Selection) -> str:
    families = families_of(selection) if isinstance(selection, RunFilter) else [RUNS]
    return f"No {_either([family.noun for family in families])} matches"


def how_many(studies: Iterable[StudyId]) -> str:
    """Count them by kind, as in "2 runs and 1 sweep"."""
    counts = [counted(len(ids), family.noun) for family, ids in ids_by_family(studies).items()]
    return _either(counts, "and")


def _parts(wanted: RunFilter) -> Iterator[RunFilter]:
    yield wanted
    for other in wanted.also:
        yield from _parts(other)


def _either(words: Sequence[str], conjunction: str = "or") -> str:
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last
