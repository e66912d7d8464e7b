"""Storing and finding tournaments."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sqlalchemy import Connection, bindparam, exists, func, insert, select, update

from jackblack_db.core.errors import DamagedError, InputError, StorageError
from jackblack_db.core.runs import Naming, Player, Record, stored_fields
from jackblack_db.core.text import quoted
from jackblack_db.engine.registry import check_stored_rules, game_of, is_unknown
from jackblack_db.store.queries.lookup import StudyRef, find_id, stored_definition, tags_of
from jackblack_db.store.rows.writer import (
    clear_tables,
    insert_definition,
    insert_tags,
    load_deck,
    provenance,
    refuse_taken_label,
    store_standings,
)
from jackblack_db.store.schema.families import FIELD_TABLES, TOURNAMENTS
from jackblack_db.store.schema.models import DeckRow
from jackblack_db.store.schema.sweep_models import (
    TournamentEntrantRow,
    TournamentRow,
    TournamentSeatRow,
    TournamentStandingRow,
)
from jackblack_db.studies.sweeps.figures import Counts
from jackblack_db.studies.tournaments.scores import TableCounts, counts_by_seat
from jackblack_db.studies.tournaments.tournament import (
    RANKED,
    Contest,
    Entrant,
    Fault,
    LineUp,
    Tournament,
)

TALLY = ("wins", "ties", "losses")
COUNT_COLUMNS = (*TALLY, "by_block")
_FAULT_COLUMNS = ("status", "reason", "trial_no", "file", "line_no", "line")


def insert_tournament(connection: Connection, contest: Contest, naming: Naming) -> int:
    refuse_taken_label(connection, naming.label, TOURNAMENTS)
    header = provenance(connection, contest.setup_of(contest.tables[0]))
    header |= {"game": contest.game.name, "label": naming.label, "note": naming.note}
    header |= {
        key: getattr(contest, key)
        for key in ("seats", "house", "blocks", "precision", "time_limit")
    }
    tournament_id = connection.execute(insert(TournamentRow), header).lastrowid
    insert_definition(connection, TOURNAMENTS, tournament_id, contest.game.definition)
    insert_tags(connection, TOURNAMENTS, tournament_id, naming.tags)
    _insert_field(connection, tournament_id, contest, {})
    return tournament_id


def replace_field(connection: Connection, stored: Tournament, contest: Contest) -> None:
    """Store new tables after an entrant is put out. One played already keeps its counts."""
    require_unchanged(connection, stored)
    kept = {}
    if (stored.trials, stored.blocks) == (contest.trials, contest.blocks):
        for row in connection.execute(select(TournamentSeatRow).filter_by(tournament_id=stored.id)):
            counts = {column: getattr(row, column) for column in COUNT_COLUMNS}
            kept[stored.tables[row.table_no - 1], row.seat] = counts
    clear_tables(connection, FIELD_TABLES, stored.id)
    own_row = update(TournamentRow).filter_by(id=stored.id)
    connection.execute(own_row.values(trials=contest.trials, blocks=contest.blocks))
    _insert_field(connection, stored.id, contest, kept)


def save_counts(
    connection: Connection, stored: Tournament, contest: Contest, finished: Mapping[int, Counts]
) -> None:
    require_unchanged(connection, stored)
    numbers = entrant_numbers(contest.entrants)
    rows = [
        {"entrant": numbers[name], "table": table_no, **columns}
        for table_no, counts in finished.items()
        for name, columns in count_columns(contest, table_no, counts)
    ]
    place: Record = {"entrant_no": bindparam("entrant"), "table_no": bindparam("table")}
    if rows:
        connection.execute(
            update(TournamentSeatRow).filter_by(tournament_id=stored.id, **place), rows
        )


def count_columns(contest: Contest, table_no: int, counts: Counts) -> Iterator[tuple[str, Record]]:
    """Yield each entrant of a finished table, with what `tournament_seats` keeps of its counts."""
    by_seat = np.swapaxes(counts_by_seat(contest, counts), 1, 2).tolist()
    for name, own in zip(contest.tables[table_no - 1], by_seat, strict=True):
        named = dict(zip(contest.game.counting.counters, own, strict=True))
        by_block = json.dumps(named, separators=(",", ":"))
        yield name, {**{counter: sum(named[counter]) for counter in TALLY}, "by_block": by_block}


def save_standings(connection: Connection, stored: Tournament, rows: Sequence[Record]) -> None:
    """Mark it as finished. Another process that plays it may have done so already."""
    require_unchanged(connection, stored)
    store_standings(connection, TOURNAMENTS, stored.id, rows)


def require_unchanged(connection: Connection, stored: Tournament) -> None:
    """Its tables follow from its survivors, so with other survivors our counts would not fit."""
    found = select(TournamentRow.trials, TournamentEntrantRow.name).join(TournamentEntrantRow)
    found = found.where(TournamentRow.uid == stored.uid, TournamentEntrantRow.status == RANKED)
    expected = {(stored.trials, e.name) for e in stored.entrants if e.fault is None}
    if set(map(tuple, connection.execute(found))) != expected:
        raise StorageError(
            f"Tournament {stored.id} was deleted or changed while it was being played."
        )


def entrant_numbers(entrants: Sequence[Entrant]) -> dict[str, int]:
    return {entrant.name: number for number, entrant in enumerate(entrants, 1)}


def find_tournament(connection: Connection, reference: StudyRef) -> Tournament:
    tournament_id = find_id(connection, TOURNAMENTS, reference)
    header = select(TournamentRow.__table__, DeckRow.fingerprint.label("deck_fingerprint"))
    header = header.outerjoin(DeckRow).where(TournamentRow.id == tournament_id)
    has_standings = exists().where(TournamentStandingRow.tournament_id == tournament_id)
    try:
        columns = connection.execute(header).one()._asdict()
        columns |= {"rules": dict(columns["rules"]), "house": list(map(str, columns["house"]))}
        entrants = _entrants(connection, tournament_id)
        tables, played = _tables(connection, tournament_id, entrants, columns["seats"])
        return Tournament(
            **columns,
            tags=tags_of(connection, TOURNAMENTS, tournament_id),
            is_finished=bool(connection.scalar(select(has_standings))),
            entrants=list(entrants.values()),
            tables=tables,
            played=played,
            definition=stored_definition(connection, TOURNAMENTS, tournament_id),
        )
    except (LookupError, TypeError, ValueError):
        cause = "its rules, entrants or tables cannot be read"
        raise DamagedError(f"tournament {tournament_id}", cause) from None


def stored_contest(connection: Connection, stored: Tournament) -> Contest:
    """Return the tournament as a contest, without the code of any user's game or strategy."""
    if is_unknown(stored):
        raise InputError(
            f"Tournament {stored.id} is of {quoted(stored.game)}, which this release does not "
            "know. The view tournament_results has its figures."
        )
    game = game_of(stored)
    check_stored_rules(game, stored.rules)
    same = ("seats", "house", "seed", "trials", "precision", "time_limit", "entrants", "tables")
    return Contest(
        game=game,
        deck=load_deck(connection, stored.deck_id, stored.deck_source),
        rules=stored.rules,
        **{name: getattr(stored, name) for name in same},
    )


def table_counts_of(
    connection: Connection, stored: Tournament, contest: Contest, name: str
) -> TableCounts:
    """Read one entrant's counts. Those of a large field would not fit in memory together."""
    own = {"tournament_id": stored.id, "entrant_no": entrant_numbers(stored.entrants)[name]}
    rows = select(TournamentSeatRow.table_no, TournamentSeatRow.by_block).filter_by(**own)
    tables, texts = zip(*connection.execute(rows.order_by("table_no")), strict=True)
    counters = contest.game.counting.counters
    try:
        by_counter = [[named[c] for c in counters] for named in map(json.loads, texts)]
        counts = np.array(by_counter, np.int64).reshape(len(tables), len(counters), stored.blocks)
    except (LookupError, OverflowError, TypeError, ValueError):
        raise DamagedError(f"tournament {stored.id}", "its counts cannot be read") from None
    return TableCounts(tables, np.swapaxes(counts, 1, 2))


def tallies_of(
    connection: Connection, stored: Tournament, goal: str | None
) -> dict[tuple[int, int], Record]:
    """Return the wins, ties and losses by table and seat, and the mean of any `goal` counter."""
    row = TournamentSeatRow
    columns = [getattr(row, name) for name in ("table_no", "seat", *TALLY)]
    if goal:
        blocks = func.json_each(row.by_block, f"$.{goal}").table_valued("value")
        total = select(func.total(blocks.c.value)).scalar_subquery()
        columns.append((total / (row.wins + row.ties + row.losses)).label("goal"))
    rows = connection.execute(select(*columns).where(row.tournament_id == stored.id))
    return {(found.table_no, found.seat): found._asdict() for found in rows}


def _insert_field(
    connection: Connection,
    tournament_id: int,
    contest: Contest,
    counts: Mapping[tuple[LineUp, int], Record],
) -> None:
    """Store the entrants and their seats, with any `counts` that a line-up and seat has already."""
    numbers, unplayed = entrant_numbers(contest.entrants), dict.fromkeys(COUNT_COLUMNS)
    seats = [
        {"entrant_no": numbers[name], "table_no": table_no, "seat": seat}
        | counts.get((line_up, seat), unplayed)
        for table_no, line_up in enumerate(contest.tables, 1)
        for seat, name in enumerate(line_up, 1)
    ]
    entrants = [{"entrant_no": numbers[e.name], **_entrant_row(e)} for e in contest.entrants]
    for model, rows in ((TournamentEntrantRow, entrants), (TournamentSeatRow, seats)):
        connection.execute(insert(model).values(tournament_id=tournament_id), rows)


def _entrant_row(entrant: Entrant) -> Record:
    fault = entrant.fault
    return {
        **stored_fields(entrant.player),
        "behind_best": entrant.behind_best,
        "is_repeatable": entrant.is_repeatable,
        **{column: getattr(fault, column, None) for column in _FAULT_COLUMNS},
        "status": fault.status if fault else RANKED,
        "failed_at": {"table": fault.table, "seed": fault.seed} if fault and fault.table else None,
    }


def _entrants(connection: Connection, tournament_id: int) -> dict[int, Entrant]:
    rows = select(TournamentEntrantRow).filter_by(tournament_id=tournament_id)
    found = {
        row.entrant_no: _entrant(row) for row in connection.execute(rows.order_by("entrant_no"))
    }
    if list(entrant_numbers(list(found.values())).values()) != list(found):
        raise ValueError("Entrants are missing, or share a name.")
    return found


def _entrant(row: Any) -> Entrant:
    player = Player(row.name, row.max_hit, None if row.settings is None else dict(row.settings))
    entrant = Entrant(player, None, row.behind_best, row.is_repeatable)
    if row.status == RANKED:
        return entrant
    fault = Fault(*(getattr(row, column) for column in _FAULT_COLUMNS))
    if row.failed_at:
        fault = fault._replace(table=tuple(row.failed_at["table"]), seed=row.failed_at["seed"])
    return replace(entrant, fault=fault)


def _tables(
    connection: Connection, tournament_id: int, entrants: Mapping[int, Entrant], seats: int
) -> tuple[list[LineUp], list[int]]:
    """Return every table's line-up, and the numbers of those that have been played."""
    row = TournamentSeatRow
    rows = select(row.table_no, row.seat, row.entrant_no, row.wins.is_not(None))
    names: defaultdict[int, dict[int, str]] = defaultdict(dict)
    unplayed = set()
    for table_no, seat, entrant_no, is_played in connection.execute(
        rows.filter_by(tournament_id=tournament_id)
    ):
        names[table_no][seat] = entrants[entrant_no].name
        if not is_played:
            unplayed.add(table_no)
    numbers, places = range(1, len(names) + 1), range(1, seats + 1)
    tables = [tuple(names[table_no][seat] for seat in places) for table_no in numbers]
    return tables, [table_no for table_no in numbers if table_no not in unplayed]
