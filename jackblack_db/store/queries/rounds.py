"""Streaming a run's rounds back out, with their hands and cards."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, and_, select

from jackblack_db.core.errors import DamagedError
from jackblack_db.core.runs import Record, Run
from jackblack_db.store.file.connection import stream
from jackblack_db.store.queries.aggregates import card_of_draw
from jackblack_db.store.rows.writer import CARD_COLUMNS
from jackblack_db.store.schema.models import CardRow, DrawRow, HandRow, Query, RoundRow, TrialRow

Shown = TypeVar("Shown")
StoredHand = tuple[int, int | None, int | None, str | None, list[Shown]]
"""A hand's seat, total, whether it busted, outcome and cards."""


def in_rounds(model: Any, run: Run, span: range) -> ColumnElement[bool]:
    """Return the condition that a row of the model's table is in these rounds of the run."""
    return and_(model.run_id == run.id, model.round_no.between(span.start, span.stop - 1))


def trial_span(connection: Connection, run: Run, trial_no: int) -> range:
    """Return the numbers of a trial's rounds. The range may be empty."""
    trial = select(TrialRow.first_round, TrialRow.round_count)
    found = connection.execute(trial.filter_by(run_id=run.id, trial_no=trial_no)).first()
    if found is None:
        raise damaged(run)
    return range(found.first_round, found.first_round + found.round_count)


def draws_in(run: Run, span: range, *columns: Any) -> Query:
    """Select `columns` for each draw of these rounds, in key order."""
    query = select(*columns).select_from(DrawRow).where(in_rounds(DrawRow, run, span))
    return query.order_by(DrawRow.round_no, DrawRow.seat, DrawRow.position)


def read_rounds(
    connection: Connection, run: Run, span: range, cards: Iterator[Shown]
) -> Iterator[tuple[int, int, list[StoredHand[Shown]]]]:
    """Yield each round's number, its trial's number and its hands.

    `cards` must have one item for each row of `draws_in`. The three streams are all in key order,
    so they are merged here, which is far quicker than joining them in SQL.
    """
    rounds = select(RoundRow.round_no, RoundRow.trial_no).where(in_rounds(RoundRow, run, span))
    hands = select(
        HandRow.round_no,
        HandRow.seat,
        HandRow.total,
        HandRow.busted,
        HandRow.outcome,
        HandRow.card_count,
    ).where(in_rounds(HandRow, run, span))
    seats = len(run.players)
    hands_by_round = groupby(
        stream(connection, hands.order_by(HandRow.round_no, HandRow.seat)), itemgetter(0)
    )
    for round_no, trial_no in stream(connection, rounds.order_by(RoundRow.round_no)):
        hands_round_no, rows = next(hands_by_round, (None, ()))
        found = []
        for _, seat, total, busted, outcome, card_count in rows:
            held = list(islice(cards, card_count))
            if len(held) < card_count:
                raise damaged(run)
            found.append((seat, total, busted, outcome, held))
        if hands_round_no != round_no or seat > seats:
            raise damaged(run)
        yield round_no, trial_no, found
    leftover_cards = list(islice(cards, 1))
    if leftover_cards:
        raise damaged(run)


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    """Yield the rounds as plain data, in the shape that every game's JSON report shares."""
    names = run.names
    query = draws_in(run, span, DrawRow.card_no, *CARD_COLUMNS, DrawRow.value)
    keys = query.selected_columns.keys()
    rows = stream(connection, query.outerjoin(CardRow, card_of_draw(run)))
    drawn = (dict(zip(keys, row, strict=True)) for row in rows)
    for round_no, trial_no, hands in read_rounds(connection, run, span, drawn):
        yield {
            "round_no": round_no,
            "trial_no": trial_no,
            "hands": [
                {
                    "seat": seat,
                    "name": names[seat],
                    "total": total,
                    "busted": None if busted is None else bool(busted),
                    "outcome": outcome,
                    "cards": cards,
                }
                for seat, total, busted, outcome, cards in hands
            ],
        }


def own_rows(connection: Connection, model: Any, run: Run, span: range) -> Iterator[list[Record]]:
    """Yield each round's rows in a game's own table, without `run_id` and `round_no`."""
    _, round_column, *others = model.__table__.c
    query = select(round_column, *others).where(in_rounds(model, run, span))
    names = [column.name for column in others]
    groups = groupby(
        stream(connection, query.order_by(*model.__table__.primary_key)), itemgetter(0)
    )
    next_round_no, rows = next(groups, (None, iter(())))
    for round_no in span:
        if round_no == next_round_no:
            yield [dict(zip(names, row[1:], strict=True)) for row in rows]
            next_round_no, rows = next(groups, (None, iter(())))
        else:
            yield []


class StoredRounds:
    """Reads a run's rows round by round, for a replay. The query must select `round_no` first."""

    def __init__(self, connection: Connection, run: Run, model: Any, query: Query) -> None:
        ordered = query.where(model.run_id == run.id).order_by(*model.__table__.primary_key)
        self._rounds = groupby(stream(connection, ordered), itemgetter(0))
        trials = select(TrialRow.trial_no, TrialRow.first_round, TrialRow.round_count)
        self._trials = stream(
            connection, trials.filter_by(run_id=run.id).order_by(TrialRow.trial_no)
        )
        # These describe the trial and the round that were read last.
        self._trial_no = self._first_round = self._round_count = self._round_no = 0
        self._rows: list[Any] = []

    def rows_at(self, trial_no: int, round_in_trial: int) -> list[Any]:
        """Return that round's rows, without `round_no`. Rounds must be asked for in order."""
        while self._trial_no < trial_no and (trial := next(self._trials, None)):
            self._trial_no, self._first_round, self._round_count = trial
        if self._trial_no != trial_no or round_in_trial > self._round_count:
            return []
        round_no = self._first_round + round_in_trial - 1
        while self._round_no < round_no and (found := next(self._rounds, None)):
            self._round_no, rows = found
            self._rows = [row[1:] for row in rows]
        return self._rows if self._round_no == round_no else []


def paired(
    run: Run, shared: Iterable[Record], own: list[Record]
) -> Iterator[tuple[Record, Record]]:
    """Pair each hand or card with its row of a game's own table. Unequal numbers mean damage."""
    try:
        yield from zip(shared, own, strict=True)
    except ValueError:
        raise damaged(run) from None


def damaged(run: Run) -> DamagedError:
    return DamagedError(f"run {run.id}", "its rows do not fit together")
