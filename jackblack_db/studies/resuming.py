"""Starting a study that is saved as it is played, and picking it up again after a stop.

A study keeps the source of a user's game and strategies, but that source is never run. So the
user names them again, and they are recognised by their hashes.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.runs import Naming
from jackblack_db.core.text import printable, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import has_same_source, playable_game_of
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import Study, all_ids
from jackblack_db.store.rows import writer
from jackblack_db.store.schema.families import Family
from jackblack_db.studies.kinds import Kind

log = logging.getLogger(__name__)


class _Resumable(Study, Protocol):
    @property
    def precision(self) -> float | None: ...


R = TypeVar("R", bound=_Resumable)


class Wanted(NamedTuple):
    """What a repeated command asks for, of the inputs that every such study has.

    A `seed` of None matches any. A `precision` is compared in place of the number of `trials`.
    """

    game: Game
    seed: int | None
    trials: int
    precision: float | None

    def is_met_by(self, study: _Resumable) -> bool:
        is_as_long = study.trials == self.trials
        if self.precision:
            is_as_long = study.precision == self.precision
        return is_as_long and study.game == self.game.name and self.seed in (None, study.seed)


def check_storable(database: Database, family: Family, naming: Naming) -> None:
    """Find out that the result cannot be stored before any pilot is played, and not after."""
    if database.check_writable(create=True):
        with database.reading() as connection:
            writer.refuse_taken_label(connection, naming.label, family)


def first_match(
    database: Database,
    kind: Kind[R],
    wanted: Wanted,
    has_same_terms: Callable[[R], bool],
    edit_since: Callable[[R], InputError | None] = lambda _study: None,
) -> R:
    """Find the newest study that plays what is wanted, with the same code.

    `edit_since` gives the error for a strategy that has changed, which is raised if none matches.
    """
    family, refusal = kind.family, None
    with database.reading() as connection:
        for study_id in reversed(all_ids(connection, family)):
            study = kind.load(connection, study_id)
            if not (wanted.is_met_by(study) and has_same_terms(study)):
                continue
            if not has_same_source(wanted.game, study):
                refusal = refusal or _changed_game(family, wanted.game)
            elif (refusal := edit_since(study)) is None:
                return study
    raise refusal or NotFoundError(
        f"No stored {family.noun} has these inputs. Leave out --resume to start one."
    )


def game_to_resume(family: Family, study: Study, given: Sequence[Game]) -> Game:
    """Return the game that can play the study, which must not have changed since."""
    name = f"{family.noun} {study.id}"
    if others := [game.name for game in given if game.name != study.game]:
        raise InputError(f"{name.capitalize()} is of the game {study.game}, not {others[0]}.")
    if (game := playable_game_of(study, given)) is None:
        file = study.definition and study.definition.file
        raise InputError(
            f"Stored code is never run. To play {name}, name the file of the game "
            f"{quoted(study.game)} again{f' ({printable(file)})' if file else ''}, or install it."
        )
    if not has_same_source(game, study):
        raise _changed_game(family, game)
    return game


def changed_strategy(family: Family, name: str, stored_in: str, files: Sequence[str]) -> InputError:
    see = f": see {printable(', '.join(files))}" if files else ""
    return InputError(
        f"The strategy {quoted(name)}{'' if files else ', or a file that it uses,'} has changed "
        f"since the {family.noun} began, or had no part in it{see}. "
        f"The sources as they were played are in {stored_in}."
    )


def _changed_game(family: Family, game: Game) -> InputError:
    return InputError(
        f"The game {game.name} has changed since the {family.noun} began. "
        f"Its source as it was played is in {family.games.name}."
    )


def warn_that_it_is_finished(family: Family, study: Study) -> None:
    noun = family.noun.capitalize()
    log.warning("%s %d is finished already, so nothing is played.", noun, study.id)


@contextmanager
def offering_to_resume(
    saved: str, command: Callable[[], str], unless: tuple[type[Exception], ...]
) -> Iterator[None]:
    """If play stops, say how to go on, `unless` resuming would fail with the same error."""
    try:
        yield
    except unless:
        raise
    except BaseException:
        log.warning("Stopped. To go on from the %s that were saved, run: %s", saved, command())
        raise
