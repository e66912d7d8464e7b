"""What `report`, `show` and `compare` do when they are given sweeps or tournaments."""

from collections.abc import Sequence
from typing import Any

import jackblack_db as api
from jackblack_db.cli.console import emit, say
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.study_outlets import SweepOutlet, TournamentOutlet, show_result
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.output.json_text import json_document
from jackblack_db.output.tables import field_lines
from jackblack_db.studies.compare.side_by_side import (
    TournamentComparison,
)
from jackblack_db.studies.tournaments.report import TournamentFormatter


def report_experiment(database: api.Database, noun: str, owner_id: int, **outlet: Any) -> None:
    if noun == "sweep":
        SweepOutlet(**outlet).show_sweep(api.sweep_report(database, owner_id))
    else:
        TournamentOutlet(**outlet).show_tournament(api.tournament_report(database, owner_id))


def show_experiment(database: api.Database, noun: str, owner_id: int, *, as_json: bool) -> None:
    """Print what determined it, as `show` does for a run."""
    warn_of_unused(["--source"], f"for a {noun}")
    stored: api.Sweep | api.Tournament
    if noun == "sweep":
        stored = api.get_sweep(database, owner_id)
        inputs = {"vary": " ".join(stored.grid.describe()), **stored.inputs().facts}
    else:
        result = api.tournament_report(database, owner_id)
        stored = result.tournament
        inputs = TournamentFormatter(result).inputs().facts
    names = ("uid", "game", "created_at", "version", "label", "tags", "note", "seed", "trials")
    fields = {"kind": noun, "id": owner_id} | {name: getattr(stored, name) for name in names}
    if as_json:
        emit([json_document(fields | {"inputs": inputs})])
        return
    emit(field_lines(fields | inputs | {"game": stored.game}))
    say(f"\nFor its results: report {noun}:{owner_id}")


def compare_experiments(
    database: api.Database,
    noun: str,
    ids: Sequence[int],
    measures: Sequence[str],
    outlet: PageOutlet,
) -> None:
    if len(ids) == 1:
        # Its own report compares its points or its entrants.
        warn_of_unused(["--measure"], f"for one {noun}")
        report_experiment(database, noun, ids[0], **vars(outlet))
    elif noun == "sweep":
        found = api.compare_sweeps(database, ids, measures=measures)
        show_result(outlet, found)
    else:
        warn_of_unused(["--measure"], "for tournaments")
        results = [api.tournament_report(database, owner_id) for owner_id in ids]
        if len({result.tournament.game for result in results}) > 1:
            raise InputError("These tournaments are of different games, so cannot be compared.")
        show_result(outlet, TournamentComparison(results))
