"""`deck`: make, check and export deck files."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, emit_records, say, tell
from jackblack_db.cli.options import command_group, example
from jackblack_db.core.limits import MAX_CARDS
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import whole_number
from jackblack_db.render.output import refuse_existing

app = command_group("deck", "Make, check and export JackBlack deck files.", "deck new --size 40")


@app.command(epilog=example("deck new --size 200 --mix 2:1:1 --seed 7 --output new.deck"))
def new(
    size: Annotated[int, Option(metavar="N", help="The number of cards.")] = 300,
    mix: Annotated[
        str, Option(metavar="N:W:S", help="The proportions of numbers, words and symbols.")
    ] = "2:1:1",
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed makes the same deck.")
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Make a random deck file."""
    shares = [
        whole_number("Each share of --mix", share.strip(), 0, MAX_CARDS)
        for share in mix.replace(",", ":").split(":")
    ]
    chosen = seed_or_new(seed)
    _write(api.new_deck(size, shares, chosen), output, force)
    if seed is None:
        tell(f"Made with --seed {chosen}.")


@app.command(epilog=example("deck show my.deck"))
def show(
    file: Annotated[Path, Argument(metavar="FILE", help="A deck file.")],
    format: options.Format = "table",
) -> None:
    """Check a deck file, and show its make-up."""
    deck = api.read_deck(file)
    emit_records(api.deck_make_up(deck), format)
    if format == "table":
        say(f"\nFingerprint: {deck.fingerprint}")


@app.command(epilog=example("deck export latest --output played.deck"))
def export(
    run: options.RunArgument,
    output: options.Output = None,
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Write a run's stored deck as a deck file."""
    database = api.open(db)
    _write(api.stored_deck(database, api.get_run(database, run).deck_fingerprint), output, force)


def _write(deck: api.Deck, output: Path | None, force: bool) -> None:
    if output is not None and not force:
        refuse_existing(output)
    emit(api.deck_lines(deck), output)
