"""`compare`."""

from typing import Annotated, Literal

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.filters import Filters, Runs
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.study_outlets import show_result
from jackblack_db.core.errors import InputError

app = Commands()


@app.command(
    epilog=example(
        "compare 1 2 --measure win_rate", "compare 1", "compare --by max-hit --of Dealer"
    )
)
@grouping
def compare(
    runs: Runs = None,
    *,
    filters: Filters,
    measures: Annotated[
        list[str] | None,
        Option("--measure", metavar="NAME", help="Test only this figure; may be repeated."),
    ] = None,
    by: Annotated[
        Literal["player", "max-hit", "seat", "deck"] | None,
        Option(help="Pool the runs into a leaderboard instead."),
    ] = None,
    of: Annotated[
        str | None, Option(metavar="NAME", help="With --by, pool only this player's hands.")
    ] = None,
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """Compare runs, sweeps or one run's players, with 95% intervals.

    Name a sweep or a tournament by its label, or as sweep:ID or tournament:ID.
    """
    options.at_most_one(by=by, measure=measures)
    if of is not None and by is None:
        raise InputError("--of chooses whose hands are pooled, so it needs --by.")
    chosen = filters.selection(runs, may_be_all=by is not None)
    names = [name for given in measures or () for name in given.split(",")]
    if runs:
        from jackblack_db.studies.references import identify

        noun, ids = identify(api.open(db), runs)
        if noun != "run":
            from jackblack_db.cli.experiments import compare_experiments

            if by:
                raise InputError(f"--by pools runs, not {noun}s.")
            compare_experiments(api.open(db), noun, ids, names, outlet)
            return
    if by is None:
        show_result(outlet, api.compare(api.open(db), chosen, measures=names))
    else:
        show_result(outlet, api.leaderboard(api.open(db), by, chosen, of=of))
