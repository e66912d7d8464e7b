"""The exact figures that stand beside a sweep's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.errors import UnknownRuleError
from jackblack_db.core.runs import Record, Setup
from jackblack_db.store.schema.families import owned_rows
from jackblack_db.store.schema.sweep_models import SweepExactRow
from jackblack_db.studies.sweeps.grid import Experiment, Sweep
from jackblack_db.studies.sweeps.objective import Cell


class ExactFigures(NamedTuple):
    """Those of each cell that has any, `notes` on them, and any solver's `refusals`."""

    by_cell: Mapping[Cell, Mapping[str, float]]
    notes: list[str]
    refusals: list[str]


def exact_figures(connection: Connection, sweep: Sweep, experiment: Experiment) -> ExactFigures:
    """A report runs no user's code, so it has only what was stored of their game's figures."""
    if not sweep.definition:
        return _solved(experiment, [n for n in sweep.finished if not sweep.grid.at[n].own_players])
    by_cell: dict[Cell, dict[str, float]] = defaultdict(dict)
    for row in connection.execute(owned_rows(SweepExactRow.__table__, sweep.id)):
        by_cell[row.point_no, row.seat][row.measure] = row.value
    return ExactFigures(by_cell, [], [])


def exact_rows(experiment: Experiment) -> list[Record]:
    """Work out the rows of `sweep_exact`, for a sweep that is about to start."""
    if not experiment.game.definition:
        return []
    return [
        {"point_no": point_no, "seat": seat, "measure": measure, "value": value}
        for (point_no, seat), own in _solved(experiment, experiment.grid.at).by_cell.items()
        for measure, value in own.items()
    ]


def _solved(experiment: Experiment, points: Iterable[int]) -> ExactFigures:
    """With rotating seats, a player's exact figure is the mean over the rotations."""
    # The setups that share a deck and rules are solved together, which is much quicker.
    tables: defaultdict[object, list[tuple[int, int, Setup]]] = defaultdict(list)
    for point_no in points:
        point, seatings = experiment.grid.at[point_no], enumerate(experiment.setups_at(point_no))
        tables[point.deck_fingerprint, *point.rules.items()] += [(point_no, *s) for s in seatings]
    found, notes, refusals = defaultdict(list), [], []
    for table in tables.values():
        try:
            figures, note = experiment.counting.exact([setup for *_, setup in table])
        except UnknownRuleError as error:
            refusals.append(str(error))
            continue
        notes.append(note)
        for (point_no, rotation, _), by_seat in zip(table, figures, strict=False):
            for seat, own in enumerate(by_seat):
                found[point_no, (seat + rotation) % experiment.seats_at(point_no) + 1].append(own)
    means: dict[Cell, Mapping[str, float]] = {
        cell: {
            name: fmean(own[name] for own in rotations)
            for name in set(rotations[0]).intersection(*rotations)
        }
        for cell, rotations in found.items()
        if len(rotations) == len(experiment.setups_at(cell[0]))
    }
    notes = list(filter(None, dict.fromkeys(notes)))
    return ExactFigures(means, notes, list(dict.fromkeys(refusals)))
