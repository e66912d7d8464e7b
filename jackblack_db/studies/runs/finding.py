"""Finding, describing, editing and deleting runs."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import checked_label, checked_note, checked_tags
from jackblack_db.core.descriptions import (
    FEWEST_FINGERPRINT_DIGITS,
    SHORT_FINGERPRINT,
)
from jackblack_db.core.errors import DamagedError, InputError, NotFoundError
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.installation import installed_games
from jackblack_db.core.limits import MAX_SEED, check_range
from jackblack_db.core.notebooks import notebook_html
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Player, Run, has_source, modules_of, recipe_of, setting
from jackblack_db.core.text import check_choice, quoted
from jackblack_db.engine.counting import STRATEGY
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named, game_of
from jackblack_db.engine.user_code import files_changed_on_disk, is_own
from jackblack_db.engine.user_sources import changes_on_disk
from jackblack_db.store.file.database import DEFAULT_PATH, IN_MEMORY, Database
from jackblack_db.store.queries.filtering import matching_ids
from jackblack_db.store.queries.history import RunList, list_runs, stored_games
from jackblack_db.store.queries.lookup import RunRef, find_deck, find_run, find_run_id
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.decks import load_deck
from jackblack_db.store.schema.families import Family
from jackblack_db.studies.runs.damage import blaming_damage, intact_run
from jackblack_db.studies.runs.main_results import with_main_results

Selection = Sequence[RunRef] | RunFilter
"""Runs named one by one, or described by a filter."""


def runs(
    database: Database,
    wanted: RunFilter = EVERY_RUN,
    *,
    sort: str | None = None,
    descending: bool = False,
    limit: int | None = None,
) -> RunList:
    """A row for each run that passes the filter, newest first unless `sort` names a column."""
    if limit is not None:
        check_range("--limit", limit, 1, MAX_SEED)
    with database.reading() as connection:
        _check_filter(connection, wanted)
        found = list_runs(connection, wanted, sort or "id", descending or not sort, limit)
        return found._replace(rows=with_main_results(connection, found.rows))


def get_run(database: Database, run: RunRef = "latest") -> Run:
    """Everything that determined a run, but for its deck's cards."""
    with database.reading() as connection:
        return intact_run(connection, run)


def select_runs(database: Database, selection: Selection) -> list[int]:
    """The ids of the chosen runs."""
    with database.reading() as connection:
        return selected_ids(connection, selection)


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


def edit(
    database: Database,
    run: RunRef,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> Run:
    """Change a run's label, note or tags. None leaves a label or note alone; "" removes it."""
    [edited] = edit_runs(
        database, [run], label=label, note=note, add_tags=add_tags, remove_tags=remove_tags
    )
    return edited


def edit_runs(
    database: Database,
    runs: Selection,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> list[Run]:
    """Like `edit`, for all of these runs or none."""
    label = label and checked_label(label)
    note = note and checked_note(note)
    add_tags, remove_tags = checked_tags(add_tags), checked_tags(remove_tags)
    with database.writing() as connection:
        found = [find_run(connection, run_id) for run_id in required_ids(connection, runs)]
        if label and len(found) > 1:
            raise InputError(f"A label names one run, and {len(found):,} are chosen. Use a tag.")
        if absent := [tag for tag in remove_tags if not any(tag in run.tags for run in found)]:
            lack = "None of these runs has the" if len(found) > 1 else f"Run {found[0].id} has no"
            raise InputError(f"{lack} tag {quoted(absent[0])}.")
        for run in found:
            if label is not None and label != run.label:
                writer.refuse_taken_label(connection, label)
                writer.update_run(connection, run.id, label=label or None)
            if note is not None:
                writer.update_run(connection, run.id, note=note or None)
            writer.remove_tags(connection, run.id, remove_tags)
            writer.insert_tags(connection, run.id, add_tags)
        return [find_run(connection, run.id) for run in found]


def delete(database: Database, runs: Sequence[RunRef]) -> list[int]:
    """Delete all of these runs or none, and any deck left unused. Returns their ids."""
    with database.writing(deleting=True) as connection:
        run_ids = selected_ids(connection, runs)
        for run_id in run_ids:
            writer.delete_whole(connection, run_id)
        writer.drop_unused_decks(connection)
    return run_ids


@contextmanager
def reading_run(database: Database, run: RunRef) -> Iterator[tuple[Connection, Run]]:
    with database.reading() as connection:
        found = intact_run(connection, run)
        with blaming_damage(connection, found.id):
            yield connection, found


def selected_ids(connection: Connection, selection: Selection) -> list[int]:
    if isinstance(selection, RunFilter):
        _check_filter(connection, selection)
        return matching_ids(connection, selection)
    return list(dict.fromkeys(find_run_id(connection, reference) for reference in selection))


def required_ids(connection: Connection, selection: Selection) -> list[int]:
    if not (run_ids := selected_ids(connection, selection)):
        raise NotFoundError("No run matches. `jackblack-db runs` lists them.")
    return run_ids


def shell_command(arguments: Sequence[str], database: Database | None) -> str:
    return shlex.join(["jackblack-db", *arguments, *_db_option(database)])


def _db_option(database: Database | None) -> list[str]:
    """The words that name the database in a command, or none for the default one."""
    path = DEFAULT_PATH if database is None or database.is_throwaway else database.path
    name = f"./{path}" if str(path) == IN_MEMORY else str(path)
    return [] if path == DEFAULT_PATH else ["--db", name]


def check_game_name(connection: Connection, name: str) -> None:
    """Refuse a name that is probably a slip, since it would just match nothing."""
    if name not in BUILT_IN_GAMES:
        known = dict.fromkeys([*BUILT_IN_GAMES, *installed_games(), *stored_games(connection)])
        check_choice("--game", name, known)


def ids_of_listed(
    connection: Connection, family: Family, wanted: RunFilter, game: str | None, tags: Iterable[str]
) -> list[int]:
    """The ids of the sweeps or tournaments that pass the filter and have that game and tags."""
    wanted = RunFilter(game, checked_tags(tags), also=[wanted])
    _check_filter(connection, wanted)
    return matching_ids(connection, wanted, family)


def _check_filter(connection: Connection, wanted: RunFilter) -> None:
    if wanted.game is not None:
        check_game_name(connection, wanted.game)
    for other in wanted.also:
        _check_filter(connection, other)


def _shipped_deck(fingerprint: str, games: Iterable[Game]) -> Deck | None:
    """A default deck file with this fingerprint. Everybody has those."""
    if len(fingerprint) < FEWEST_FINGERPRINT_DIGITS:
        return None
    decks = (game.deck_for(game.rules()) for game in games if game.check_deck)
    return next((deck for deck in decks if deck.fingerprint.startswith(fingerprint.lower())), None)


@notebook_html.register
def _run_list_html(found: RunList) -> str:
    from jackblack_db.output.notebook import notebook_fragment
    from jackblack_db.studies.runs.listing import run_table

    rows, columns, _ = run_table(found.rows, None)
    table = Section("", columns, [[row[name] for name in columns] for row in rows])
    return notebook_fragment(Page("Runs", sections=[table]))
