"""`sweep`: try a range of max hits on the same shuffles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from typer import Option, Typer

import jackblack_db as api
from jackblack_db.cli import options, table_inputs
from jackblack_db.cli.console import progress_bar, tell
from jackblack_db.cli.options import example
from jackblack_db.cli.playing import tell_saved
from jackblack_db.cli.sweeps import print_sweep
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.extras import require_extra
from jackblack_db.core.text import normalised, parse_range, quoted
from jackblack_db.games.jackblack.rules import HIGHEST_MAX_HIT

app = Typer()


@app.command(epilog=example("sweep --vary Dealer=20-30 --trials 50 --seed 1", "sweep --resume 1"))
def sweep(
    deck_file: table_inputs.DeckFile = None,
    players_file: table_inputs.PlayersFile = None,
    vary: Annotated[
        list[str] | None,
        Option(metavar="NAME=A-B", help="A player's max hits to try; repeat it for a grid."),
    ] = None,
    player: table_inputs.Players = None,
    stored_deck: table_inputs.StoredDeck = None,
    trials: options.Trials = 1_000,
    seed: options.Seed = None,
    symbols: table_inputs.SymbolsRule = "mixed",
    last_round: table_inputs.LastRoundRule = "finish",
    jobs: Annotated[int | None, Option(metavar="N", help="Cores to use; else all.")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Finish a stopped sweep.")] = False,
    strict: table_inputs.Strict = False,
    format: options.FormatOrPage = "table",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Play a range of max hits on the same shuffles.

    To finish a stopped sweep, repeat its command with --resume, or give --resume alone for the
    newest unfinished sweep, or --resume and a sweep's id.
    """
    if format == "html":
        require_extra("html")
    database = api.open(db)
    ranges = _parse_vary(vary or ())
    resumed: int | str | None = None
    if resume and not ranges:
        resumed = deck_file or _newest_unfinished(database)
    else:
        deck, players = table_inputs.read_table(
            deck_file,
            players_file,
            player,
            stored_deck=stored_deck,
            db=db,
            strict=strict,
            notify=tell,
        )
        setup = api.jackblack_setup(deck, players, symbols=symbols, last_round=last_round)
        setup = replace(setup, seed=seed, trials=trials)
        if resume:
            resumed = api.matching_sweep(database, setup, ranges)
    with progress_bar("Sweeping") as bar:
        if resumed is None:
            result = api.sweep(
                database, setup, ranges, jobs=jobs, scheduler=scheduler, progress=bar
            )
        else:
            result = api.resume_sweep(
                database, resumed, jobs=jobs, scheduler=scheduler, progress=bar
            )
    tell_saved(f"sweep {result.sweep.id}", database)
    print_sweep(result, format, output)


def _parse_vary(texts: Sequence[str]) -> dict[str, range]:
    ranges = {}
    for text in texts:
        name, equals, values = normalised(text).rpartition("=")
        if not equals:
            raise InputError(f"--vary takes NAME=A-B, such as Mary=15-30, not {quoted(text)}.")
        if name.strip() in ranges:
            raise InputError(f"--vary names {quoted(name)} twice.")
        ranges[name.strip()] = parse_range("--vary", values, 1, HIGHEST_MAX_HIT)
    return ranges


def _newest_unfinished(database: "api.Database") -> int:
    for row in api.sweeps(database):
        if row["finished"] < row["points"]:
            return int(row["id"])
    raise NotFoundError("No sweep is unfinished. `jackblack-db sweeps` lists them.")
