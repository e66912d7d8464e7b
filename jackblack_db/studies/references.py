"""Finding out whether a name on the command line is that of a run, a sweep or a tournament."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.runs import LATEST
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import as_id, find_run_id
from jackblack_db.store.rows.naming import find_id
from jackblack_db.store.schema.families import FAMILIES, RUNS, Family

log = logging.getLogger(__name__)

_BY_NOUN = {family.noun: family for family in FAMILIES}


def identify(database: Database, references: Sequence[str]) -> tuple[str, list[int]]:
    """Return "run", "sweep" or "tournament", and the ids, which must all be of that kind.

    A label may be of any kind. An id or `latest` means a run, unless it is written as `sweep:3`.
    """
    with database.reading() as connection:
        found = [_identify(connection, reference) for reference in references]
    nouns = list(dict.fromkeys(family.noun for family, _ in found))
    if len(nouns) > 1:
        raise InputError(
            f"A {nouns[0]} cannot be compared with a {nouns[1]}. Name only runs, only sweeps "
            "(by label, or as sweep:3) or only tournaments."
        )
    return nouns[0], list(dict.fromkeys(owner_id for _, owner_id in found))


def _identify(connection: Connection, reference: str) -> tuple[Family, int]:
    owners = {}
    for family in FAMILIES:
        with suppress(NotFoundError):
            owners[family] = find_id(connection, family, reference)
    noun, colon, rest = reference.partition(":")
    if not owners and colon and noun in _BY_NOUN:
        return _BY_NOUN[noun], find_id(connection, _BY_NOUN[noun], rest)
    is_label = reference.strip() != LATEST and as_id(reference.strip()) is None
    if is_label and owners:
        chosen, *others = owners
        for other in others:
            log.warning(
                "This is the %s. A %s has the same label; for that, give %s.",
                chosen.noun,
                other.noun,
                f"{other.noun}:{owners[other]}",
            )
        return chosen, owners[chosen]
    try:
        return RUNS, find_run_id(connection, reference)
    except NotFoundError as error:
        hints = [f"For the {family.noun}, give {family.noun}:{reference}." for family in owners]
        raise NotFoundError(" ".join([str(error), *hints])) from None
