"""`sweeps`, for those that are stored."""

from collections.abc import Sequence
from typing import Annotated

from typer import Context

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.collections import (
    Operations,
    collection_group,
    database_of,
    one_of,
)
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.study_outlets import SweepOutlet
from jackblack_db.core.runs import Record


def _show_list(rows: Sequence[Record], outlet: Outlet) -> None:
    from jackblack_db.studies.sweeps.listing import sweep_list_lines

    outlet.text(sweep_list_lines(rows))


app = collection_group(
    "sweep",
    _show_list,
    lambda: Operations(api.sweeps, api.edit_sweep, api.select_sweeps, api.delete_sweeps),
)


@app.command(epilog=example("sweeps show latest", "sweeps show 1 --commands"))
@grouping
def show(
    context: Context,
    sweep: Annotated[str, one_of("sweep")],
    outlet: SweepOutlet,
    db: options.Db = None,
) -> None:
    """Print a sweep's results again."""
    result = api.sweep_report(database_of(context, db), sweep)
    outlet.show_sweep(result)
