"""Finding a run, and saying how to repeat it."""

import shlex
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import Connection

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import DamagedError, InputError, NotFoundError
from jackblack_db.core.runs import (
    FEWEST_FINGERPRINT_DIGITS,
    SHORT_FINGERPRINT,
    Player,
    Run,
    has_source,
    modules_of,
    recipe_of,
    setting,
)
from jackblack_db.engine.counting import STRATEGY
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named, game_of
from jackblack_db.engine.user_code import files_changed_on_disk, is_own
from jackblack_db.engine.user_sources import changes_on_disk
from jackblack_db.store.file.database import DEFAULT_PATH, IN_MEMORY, Database
from jackblack_db.store.queries.lookup import RunRef, find_deck
from jackblack_db.store.rows.writer import load_deck
from jackblack_db.store.schema.families import RUNS
from jackblack_db.studies.editing import Changes, edit_and_load
from jackblack_db.studies.kinds import kind_of, reading
from jackblack_db.studies.references import Selection, select_ids
from jackblack_db.studies.runs.damage import intact_run


def get_run(database: Database, run: RunRef = "latest") -> Run:
    """Everything that determined a run, but for its deck's cards."""
    with database.reading() as connection:
        return intact_run(connection, run)


def select_runs(database: Database, selection: Selection) -> list[int]:
    """The ids of the chosen runs."""
    return select_ids(database, selection, RUNS)


def stored_deck(database: Database, fingerprint: str) -> Deck:
    """The stored or shipped deck whose fingerprint starts with these 8 or more digits."""
    try:
        with database.reading() as connection:
            deck_id, source = find_deck(connection, fingerprint)
            deck = load_deck(connection, deck_id, source)
    except NotFoundError as error:
        if shipped := _shipped_deck(fingerprint, map(game_named, BUILT_IN_GAMES)):
            return shipped
        raise NotFoundError(
            f"{error}\nIf you were sent this command, ask for its database too. Or ask for the "
            "file that `jackblack-db deck export RUN` writes, and put its name in place of "
            "--stored-deck and the fingerprint."
        ) from None
    if not deck.fingerprint.startswith(fingerprint.lower()):
        raise DamagedError(f"deck {deck_id}", "its cards do not match its fingerprint")
    return deck


def repeat_command(run: Run, database: Database | None = None) -> str:
    """The shell command that plays the run again."""
    return shell_command(game_of(run).repeat_arguments(recipe_of(run)), database)


def repeat_needs(run: Run, database: Database | None = None) -> list[str]:
    """What someone who is sent the repeat command needs besides, a sentence for each thing."""
    game = game_of(run)
    needs = [
        f"It may give another result now: {fault}" for fault in game.rules.faults_in(run.rules)
    ]
    has_deck_file = run.game in BUILT_IN_GAMES and game.check_deck
    if has_deck_file and not _shipped_deck(run.deck_fingerprint, [game]):
        needs.append(
            "Someone else needs this database, which holds the deck. Or send them the file that "
            f"`deck export {run.id}` writes, to name in place of "
            f"`--stored-deck {run.deck_fingerprint[:SHORT_FINGERPRINT]}`."
        )
    elif _db_option(database):
        needs.append("Someone else can leave out --db, which only says where the new run goes.")
    if run.definition and run.definition.file:
        game_file = Path(run.definition.file)
        changed = changes_on_disk(game_file, run.definition.source, run.definition.modules)
        needed = f"It needs the game's file, which `show {run.id} --source` prints."
        needs.append(_about_changes(changed, run) if changed and game_file.is_file() else needed)
    elif run.game not in BUILT_IN_GAMES:
        needs.append(f"It needs the game {run.game} to be installed.")
    for player in filter(has_source, run.players):
        if (name := str(setting(player, "strategy"))).endswith("()"):
            needs.append(
                f"It needs a file in place of {player.name}'s Python function {name}, which "
                f"`show {run.id} --source` prints. `verify {run.id}` replays the run without one."
            )
            continue
        if is_own(name) and Path(name).is_file() and (changed := files_changed_on_disk(player)):
            needs.append(_about_changes(changed, run))
            continue
        if not is_own(name) and Path(name).is_file() and not _reads_as_played(game, player):
            needs.append(
                f"{name} is not read now as it was played, so the command cannot repeat it. "
                f"`show {run.id} --source` prints what was played."
            )
            continue
        beside = f" with {', '.join(modules_of(player))} beside it" if modules_of(player) else ""
        needs.append(
            f"It needs {player.name}'s strategy {setting(player, 'strategy')}{beside}, which "
            f"`show {run.id} --source` prints."
        )
    return needs


def _reads_as_played(game: Game, player: Player) -> bool:
    """Read a chart or a plan again. It is data, so nothing is run."""
    try:
        again = game.counting.traits[STRATEGY](player, setting(player, "strategy"))
    except InputError:
        return False
    return all(setting(again, key) == setting(player, key) for key in ("source", "modules"))


def _about_changes(files: Sequence[str], run: Run) -> str:
    return (
        f"{', '.join(files)} {'has' if len(files) == 1 else 'have'} changed since, so it would "
        f"now give another result. `show {run.id} --source` prints what was played."
    )


def edit_runs(
    database: Database,
    runs: Selection,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> list[Run]:
    """Like `edit`, for runs alone."""
    return edit_and_load(database, runs, Changes(label, note, add_tags, remove_tags), RUNS)


def reading_run(database: Database, run: RunRef) -> AbstractContextManager[tuple[Connection, Run]]:
    return reading(database, kind_of(RUNS), run)


def shell_command(arguments: Sequence[str], database: Database | None) -> str:
    return shlex.join(["jackblack-db", *arguments, *_db_option(database)])


def _db_option(database: Database | None) -> list[str]:
    """The words that name the database in a command, or none for the default one."""
    path = DEFAULT_PATH if database is None or database.is_throwaway else database.path
    name = f"./{path}" if str(path) == IN_MEMORY else str(path)
    return [] if path == DEFAULT_PATH else ["--db", name]


def _shipped_deck(fingerprint: str, games: Iterable[Game]) -> Deck | None:
    """A default deck file with this fingerprint. Everybody has those."""
    if len(fingerprint) < FEWEST_FINGERPRINT_DIGITS:
        return None
    decks = (game.deck_for(game.rules()) for game in games if game.check_deck)
    return next((deck for deck in decks if deck.fingerprint.startswith(fingerprint.lower())), None)
